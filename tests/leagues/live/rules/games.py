"""Games of numbered players, with no database."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from leagues.live.rules.actions import Knockout, Out
from leagues.live.rules.applying import apply
from leagues.live.rules.play import deal
from leagues.live.rules.seating import tables_of
from leagues.live.rules.turn import Turn
from pubpoker.problems import Refused
from scoring.books import open_book

EIGHT = datetime(2027, 1, 5, 20, tzinfo=UTC)


def minute(count):
    return EIGHT + timedelta(minutes=count)


def game(rules, entrants, random=None):
    book, players = open_book(rules), tuple(f"p{n}" for n in range(1, entrants + 1))
    return deal(players, book.format, book.features, now=EIGHT, random=random or Random(1))


def do(play, *actions, at=0, random=None):
    for action in actions:
        play = apply(play, action, Turn(minute(at), random or Random(2), {}))
    return play


def out(*players, by=None, **more):
    return Knockout(tuple(Out(each, by) for each in players), **more)


def refusal(play, action, at=0):
    with pytest.raises(Refused) as refused:
        do(play, action, at=at)
    return refused.value.codes


def sizes(play):
    return sorted(map(len, tables_of(play.seats)), reverse=True)
