"""The demo's accounts."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.crypto import get_random_string

from pubpoker.accounts.models import User
from pubpoker.accounts.services import add_staff, update_account

DOMAIN = "example.com"
# A generated id has no vowels, so an account with one of these proves that the demo made it.
OFFICE_ID = "demooffice"
ORGANISER_ID = "demoleague"
MANAGER_ID = "demoregion"


@dataclass(frozen=True)
class DemoAccounts:
    office: User
    organiser: User


def create_accounts() -> DemoAccounts:
    office = User.objects.create_user(f"office@{DOMAIN}", id=OFFICE_ID, name="Hazel Thornton")
    return DemoAccounts(
        add_staff(office.email, actor=None, invite=False),
        User.objects.create_user(f"organiser@{DOMAIN}", id=ORGANISER_ID, name="Sam Whitaker"),
    )


def accounts_by_role() -> dict[str, User]:
    roles = {"Head office": OFFICE_ID, "Region": MANAGER_ID, "Organiser": ORGANISER_ID}
    users = User.objects.in_bulk(roles.values())
    return {role: users[pk] for role, pk in roles.items() if pk in users}


def reset_password(user: User) -> str:
    """Easy to type on a phone."""
    password = "-".join(get_random_string(4, "abcdefghjkmnpqrstuvwxyz") for _ in range(3))
    update_account(user, name=user.name, password=password)
    return password


def real_accounts() -> QuerySet[User]:
    return User.objects.filter(is_stand_in=False).exclude(email__endswith=f"@{DOMAIN}")
