"""Short ways to say how a House game ended."""

from datetime import date

from leagues.rules.games import Entry
from leagues.services import games
from scoring.results import Finish, Result

FRIDAY = date(2026, 11, 27)
ROYAL = "As Ks Qs Js Ts"


def play(season, actor, players, stacks, *, hands=None, on=FRIDAY):
    """The first players survive with `stacks`. `hands` maps a player to their one winning hand."""
    chips, hands = dict(zip(players, stacks, strict=False)), hands or {}
    finishes = tuple(
        Finish(each.pk, None, chips=chips.get(each), hands=(hands[each],) if each in hands else ())
        for each in players
    )
    return games.publish_game(season, Entry(Result(on, finishes)), actor=actor).game
