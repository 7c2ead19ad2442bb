from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from pubpoker.accounts.services import account_for, add_staff, issue_token
from pubpoker.management.arguments import email_address
from pubpoker.management.database import migrate


class Command(BaseCommand):
    help = "Print a new API token, good until revoked, making the account if there is none."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", type=email_address)
        parser.add_argument("--admin", action="store_true", help="make the account head office")

    def handle(self, *, email: str, admin: bool, **options: Any) -> None:
        migrate()
        user = add_staff(email, actor=None, invite=False) if admin else account_for(email)
        self.stdout.write(issue_token(user, actor=None))
