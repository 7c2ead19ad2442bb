"""The steps and looks that tests of the services share."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from itertools import groupby

import pytest

from leagues.entry.services import drafts
from leagues.models import Draft
from leagues.rules.games import Entry
from leagues.services import games
from leagues.sheets.proposal import Line, Proposal, ProposedGame
from pubpoker.outbox.models import Mail
from pubpoker.shared.problems import NO_OVERRIDE, Refused
from tests.build import TUESDAY, entry, london, override

DEADLINE = london("2027-02-08 00:00")
"""Week 1's, in the shared season."""
TICK = timedelta(microseconds=1)
SET_ASIDE = override("deadline_passed")
HISTORY = override("history", reason="From the old spreadsheet")


@contextmanager
def refused(*codes):
    with pytest.raises(Refused) as caught:
        yield caught
    assert caught.value.codes == list(codes)


def tuesday(number):
    return TUESDAY + timedelta(weeks=number - 1)


def week(season, number=1):
    return season.weeks.get(number=number)


def send(season, order, actor, played_on=TUESDAY, override=NO_OVERRIDE):
    return games.publish_game(season, entry(order, played_on), actor=actor, override=override).game


def publish(season, result, actor, **options):
    return games.publish_game(season, Entry(result), actor=actor, **options).game


def with_points(order, points, places=None):
    """A result from history that kept its own points."""
    result = entry(order, places=places or [None] * len(order)).result
    finishes = (
        replace(finish, given_points=None if given is None else Decimal(given))
        for finish, given in zip(result.finishes, points, strict=True)
    )
    return Entry(replace(result, finishes=tuple(finishes)))


def typed(*names, played_on=TUESDAY):
    lines = (Line(name, place, f"Row {place}") for place, name in enumerate(names, 1))
    return ProposedGame(played_on, tuple(lines))


def draft_of(season, actor, *proposed, played_on=None, **options):
    return drafts.save_draft(
        season, Proposal(proposed), actor=actor, way=Draft.Way.PASTE, played_on=played_on, **options
    )


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def statements(queries):
    """How many were run, counting the consecutive batches of one bulk write as one."""
    keys = [
        query["sql"].partition("(")[0] if query["sql"].startswith("INSERT") else index
        for index, query in enumerate(queries)
    ]
    return len(list(groupby(keys)))


def mail():
    """The templates of everything that has been queued, other than invitations."""
    queued = Mail.objects.exclude(template="invitation").order_by("id")
    return list(queued.values_list("template", flat=True))
