"""Creates the whole demo, and detects an earlier one."""
# ruff: noqa: S311 - fixed seeds give the same people each time, and nothing is secret

from random import Random

from django.db import connection, transaction

from finals.services.sweep import sweep_offers
from leagues.models import League, Region
from leagues.office.queries.duplicates import find_duplicates
from leagues.services.sweep import sweep_weeks
from pubpoker.accounts.models import User
from pubpoker.demo import (
    bulk_pubs,
    casa,
    checkin,
    clubs,
    dollars,
    extras,
    finals,
    house,
    landlords,
    pubs,
)
from pubpoker.demo.accounts import OFFICE_ID, create_accounts
from pubpoker.outbox.models import Mail

DETAILED_PUBS = 9


@transaction.atomic
def create_demo(pub_leagues: int) -> None:
    accounts = create_accounts()
    extras.introduce_company(accounts)
    random = Random("pub poker")
    detailed = pubs.create_pubs(accounts, random, min(pub_leagues, DETAILED_PUBS))
    bulk_pubs.create_bulk_pubs(pub_leagues - len(detailed), Random("the nation"))
    finals.create_championships(accounts.office, detailed, random)
    extras.add_namesakes(detailed[0])
    # Each has a seed of its own, so that a club is the same however many pubs there are.
    house.create_house_club(accounts, Random("pubpoker.demo.house"))
    casa.create_casa_club(accounts, Random("pubpoker.demo.casa"))
    clubs.create_custom_league(accounts, Random("pubpoker.demo.own_scheme"))
    dollars.create_dollar_league(accounts, Random("pubpoker.demo.dollars"))
    extras.add_office_examples(accounts, detailed[0])
    landlords.add_landlords(accounts.office, detailed[0].league)
    extras.add_regional_manager(accounts.office, detailed[0])
    extras.add_duplicate(detailed)
    checkin.open_check_in_at(extras.start_live_game(accounts, random), accounts.organiser)
    sweep_weeks()
    sweep_offers()
    find_duplicates()
    # Nothing is sent before the commit, so weeks of made-up mail end here.
    Mail.objects.all().delete()
    extras.add_failed_mail()


def is_empty() -> bool:
    """Works before any migration has run."""
    tables = connection.introspection.table_names()
    return not any(
        model._meta.db_table in tables and model._default_manager.exists()
        for model in (User, Region, League)
    )


def exists() -> bool:
    return User.objects.filter(pk=OFFICE_ID).exists()
