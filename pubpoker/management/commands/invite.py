from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from pubpoker.accounts.invitations import LIFETIME, invitation_link
from pubpoker.accounts.services import add_staff
from pubpoker.management.arguments import email_address
from pubpoker.management.database import migrate


class Command(BaseCommand):
    help = "Make an address head office, and print a link that signs it in."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", type=email_address)

    def handle(self, *, email: str, **options: Any) -> None:
        migrate()
        user = add_staff(email, actor=None, invite=False)
        self.stdout.write(
            f"{user.email} is head office. While the site is running, open this link to sign in. "
            f"It works once, within {LIFETIME.days} days."
        )
        self.stdout.write(invitation_link(user))
