"""Short ways to write a game and to read what a book makes of it."""

from datetime import date, timedelta

from scoring.results import Finish, Result
from scoring.scheme import Submission

FRIDAY = date(2026, 1, 2)


def friday(week):
    return FRIDAY + timedelta(weeks=week)


def match(order, by=None, played_on=FRIDAY, **details):
    """`order` is winner first. The winner took everyone out, except as `by` says."""
    collectors = dict.fromkeys(order[1:], order[0]) | (by or {})
    finishes = (
        Finish(player, place, knocked_out_by=collectors.get(player))
        for place, player in enumerate(order, 1)
    )
    return Result(played_on, tuple(finishes), **details)


def house_game(starters, stacks, hands=None, drawn=(), played_on=FRIDAY, **details):
    """`stacks` are the chips of the first few `starters`. The rest went out."""
    chips, hands = dict(zip(starters, stacks, strict=False)), hands or {}
    finishes = (
        Finish(p, None, chips=chips.get(p), hands=tuple(hands.get(p, ())), won_draw=p in drawn)
        for p in starters
    )
    return Result(played_on, tuple(finishes), **details)


def scored(book, *results):
    return book.score_season([book.arrange(each) for each in results])


def points(book, *results):
    """Those of the last game."""
    return [score.points for score in scored(book, *results).games[-1].scores]


def faults(book, result, same_day=()):
    names = [str(finish.player) for finish in result.finishes]
    return book.check(Submission(book.arrange(result), names, list(map(book.arrange, same_day))))


def errors(book, result, same_day=()):
    return [each.code for each in faults(book, result, same_day) if not each.is_warning]


def warnings(book, result, same_day=()):
    return [each.code for each in faults(book, result, same_day) if each.is_warning]
