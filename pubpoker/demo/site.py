"""The demo as a whole."""

from random import Random

from django.db import connection, transaction

from finals.services.sweep import sweep_offers
from leagues.models import League, Region
from leagues.services.sweep import sweep_weeks
from pubpoker.accounts.models import User
from pubpoker.demo import casa, finals, house, identity, live, nation, office, own_scheme, pubs
from pubpoker.demo.accounts import OFFICE_ID, make_cast
from pubpoker.outbox.models import Mail

PUBS_WITH_STORIES = 9


@transaction.atomic
def make_up(pub_leagues: int) -> None:
    cast = make_cast()
    random = Random("pub poker")  # noqa: S311 - the same people each time, and nothing secret
    crowds = pubs.make_up(cast, random, min(pub_leagues, PUBS_WITH_STORIES))
    nation.make_up(pub_leagues - len(crowds), Random("the nation"))  # noqa: S311
    finals.make_up(cast.office, crowds, random)
    identity.make_up(crowds[0])
    for club in (house, casa, own_scheme):
        # A source of its own, so that a club is the same however many pubs there are.
        club.make_up(cast, Random(club.__name__))  # noqa: S311
    office.make_up(cast, crowds[0])
    live.make_up(cast, random)
    sweep_weeks()
    sweep_offers()
    # Nothing is sent before the commit, so weeks of made-up mail end here.
    Mail.objects.all().delete()
    office.refuse_an_invitation()


def is_empty() -> bool:
    """Works before any migration has run."""
    tables = connection.introspection.table_names()
    return not any(
        model._meta.db_table in tables and model._default_manager.exists()
        for model in (User, Region, League)
    )


def exists() -> bool:
    return User.objects.filter(pk=OFFICE_ID).exists()
