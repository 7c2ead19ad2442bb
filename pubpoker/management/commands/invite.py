from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from pubpoker.accounts.invitations import LIFETIME, invitation_link
from pubpoker.accounts.services import add_staff, turn_off_two_factor
from pubpoker.management.arguments import email_address
from pubpoker.management.database import migrate


class Command(BaseCommand):
    help = "Make an address head office, and print a link that signs it in."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", type=email_address)
        parser.add_argument(
            "--lost-phone", action="store_true", help="also turn off their two-factor sign-in"
        )

    def handle(self, *, email: str, lost_phone: bool, **options: Any) -> None:
        migrate()
        user = add_staff(email, actor=None, invite=False)
        if lost_phone:
            turn_off_two_factor(user)
        self.stdout.write(
            f"{user.email} is head office. While the site is running, open this link to sign in. "
            f"It works once, within {LIFETIME.days} days."
        )
        self.stdout.write(invitation_link(user))
