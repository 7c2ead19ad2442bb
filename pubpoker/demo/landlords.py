"""A pub's private contact, and a landlord who wants to join."""

from leagues.models import League
from leagues.office.services.applications import apply_to_join
from leagues.office.services.contacts import change_contact
from pubpoker.accounts.models import User
from pubpoker.demo.accounts import DOMAIN


def add_landlords(office: User, league: League) -> None:
    if league.venue:
        change_contact(
            league.venue,
            actor=office,
            name="Maureen Tapp",
            phone="01632 960142",
            email=f"maureen@{DOMAIN}",
            notes="Ring before noon. The back room holds four tables.",
        )
    apply_to_join(
        pub="The Lamplighter",
        town="Otley",
        address="4 Kirkgate",
        plays_on=2,
        name="Dev Cooper",
        email=f"lamplighter@{DOMAIN}",
        phone="01632 960377",
        message="Wednesdays are quiet, and we can seat about thirty.",
    )
