"""What the database holds to, even against code that goes round the services."""

import pytest
from django.db import IntegrityError, transaction

from leagues.models import Game, League, Placing, Round, Season, Week
from leagues.services import corrections, weeks
from tests.build import MONDAY
from tests.leagues.steps import DEADLINE, fresh, week


def copy(row, **changes):
    twin = fresh(row)
    twin.pk, twin._state.adding = "copy" if isinstance(row.pk, str) else None, True
    for name, value in changes.items():
        setattr(twin, name, value)
    twin.save()


def rejected(write, *args, **kwargs):
    with pytest.raises(IntegrityError), transaction.atomic():
        write(*args, **kwargs)


def test_a_week_holds_one_game_beside_any_that_were_set_aside(game):
    rejected(copy, game)
    rejected(copy, game, status="held")
    for status in ("late", "withdrawn", "late"):
        Game.objects.create(season=game.season, week=game.week, played_on=MONDAY, status=status)
    assert game.week.games.count() == 4


def test_nothing_that_is_one_of_a_kind_can_be_stored_twice(game, season, league, owner, clock):
    extension, _ = weeks.ask_for_extension(week(season, 2), actor=owner, reason="Ill")
    clock(DEADLINE)
    rejected(copy, corrections.withdraw_game(game, actor=owner, version=1, reason="Wrong pub"))
    rejected(copy, extension)
    rejected(copy, game.placings.first(), position=9)
    rejected(copy, game.placings.first(), entry=None)
    rejected(copy, game.versions.get())
    rejected(copy, season.standings.first())
    rejected(copy, week(season), number=13)
    rejected(copy, week(season), starts_on=season.ends_on)
    rejected(copy, season, round=None)
    rejected(copy, season, starts_on=season.ends_on)
    rejected(copy, season.round)
    rejected(copy, season.region, name="NORTH")
    rejected(copy, league, name="THE CROWN")
    rejected(copy, league.roster.first())
    rejected(copy, league.memberships.get())


def test_no_row_can_contradict_itself(game, owner):
    rejected(Placing.objects.update, place=0)
    rejected(League.objects.update, qualifying_places=0)
    rejected(Round.objects.update, ends_on=MONDAY)
    rejected(Season.objects.update, ends_on="2027-01-03")
    rejected(Season.objects.update, region=None)
    rejected(Week.objects.update, opens_at=DEADLINE)
    rejected(Week.objects.update, outcome="pending")
    rejected(Week.objects.update, outcome="void")
    rejected(Week.objects.update, extension_waiting=True)
    rejected(copy, owner, email="Loud@example.com")
