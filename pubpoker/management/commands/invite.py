from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from pubpoker.accounts.credentials import recover_account
from pubpoker.accounts.invitations import LIFETIME, invitation_link
from pubpoker.accounts.models import User
from pubpoker.accounts.services import add_staff
from pubpoker.management.arguments import email_address
from pubpoker.management.database import migrate


class Command(BaseCommand):
    help = "Make an address head office, and print a link that signs it in."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", type=email_address)
        parser.add_argument(
            "--lost-phone",
            action="store_true",
            help="recover any account, with the powers that it has: end its sessions, its tokens "
            "and its two-factor sign-in",
        )

    def handle(self, *, email: str, lost_phone: bool, **options: Any) -> None:
        migrate()
        if not lost_phone:
            user, outcome = add_staff(email, actor=None, invite=False), "is head office"
        elif found := User.objects.filter(email=email.strip().lower()).first():
            recover_account(found)
            user, outcome = found, "is signed out everywhere, with no tokens or second factor"
        else:
            raise CommandError(f"No account has the address {email}.")
        self.stdout.write(
            f"{user.email} {outcome}. While the site is running, open this link to sign in. "
            f"It works once, within {LIFETIME.days} days."
        )
        self.stdout.write(invitation_link(user))
