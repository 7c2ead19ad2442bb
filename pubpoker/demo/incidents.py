"""The weeks that do not go to plan.

Today is in week 8, so weeks 1 to 3 are past their deadlines and week 4's is this Sunday.
"""

from collections.abc import Callable
from dataclasses import replace

from leagues.models import Game
from leagues.rules.weeks import DAY
from leagues.services.corrections import correct_game
from leagues.services.reports import report_mistake
from leagues.services.weeks import ask_for_extension, mark_rest
from pubpoker.demo.clock import at
from pubpoker.demo.identity import name_cut_short, name_cut_short_and_merged
from pubpoker.demo.nights import Nights

THIS_WEEK = 8

Incident = Callable[[Nights, int], object]
"""What happens in a week, in place of its result being sent on the night."""


def nothing_sent(nights: Nights, week: int) -> None:
    """The calendar decides whether that leaves the week due, nearly due or void."""


def shared_place(nights: Nights, week: int) -> None:
    finishes = nights.play(week)
    finishes[3] = replace(finishes[3], place=3)
    nights.send(week, finishes)


def unnamed_player(nights: Nights, week: int) -> None:
    finishes = nights.play(week)
    finishes[-2] = replace(finishes[-2], player=None)
    nights.send(week, finishes)


def sent_late(nights: Nights, week: int) -> None:
    nights.send(week, days_after=37)


def rest(note: str) -> Incident:
    def incident(nights: Nights, week: int) -> None:
        with at(nights.date_of(week), 12):
            weeks = nights.season.weeks.filter(number=week)
            mark_rest(weeks, actor=nights.pub.organiser, note=note)

    return incident


def more_time_wanted(nights: Nights, week: int) -> None:
    with at(nights.date_of(THIS_WEEK - 1), 18):
        ask_for_extension(
            nights.season.weeks.get(number=week),
            actor=nights.pub.organiser,
            reason="Our stand-in ran that night, and has the sheet with her on holiday.",
        )


def corrected(nights: Nights, week: int) -> None:
    game = nights.send(week)
    with at(game.played_on + DAY, 9):
        _swap_second_and_third(nights, week, game)


def corrected_too_late(nights: Nights, week: int) -> None:
    game = nights.send(week)
    with at(nights.date_of(THIS_WEEK - 1), 19):
        _swap_second_and_third(nights, week, game)


def reported(nights: Nights, week: int) -> None:
    game = nights.send(week)
    with at(game.played_on + DAY, 13):
        report_mistake(
            nights.season,
            game=game,
            address="demo",
            message="I think the last two are the wrong way round. I was still in at the break.",
            contact="a.player@example.com",
        )


def _swap_second_and_third(nights: Nights, week: int, game: Game) -> None:
    first, second, third, *others = game.result.finishes
    finishes = [first, replace(third, place=2), replace(second, place=3), *others]
    correct_game(
        game,
        nights.entry(week, finishes),
        actor=nights.pub.organiser,
        version=game.version,
        reason="Second and third were the wrong way round.",
    )


SCRIPTS: list[dict[int, Incident]] = [
    {
        2: shared_place,
        3: name_cut_short_and_merged,
        4: name_cut_short,
        5: corrected,
        6: reported,
        7: nothing_sent,
        8: nothing_sent,
    },
    {3: unnamed_player, 4: nothing_sent, 8: nothing_sent},
    {2: rest("Beer festival"), 4: more_time_wanted},
    {2: nothing_sent, 5: shared_place},
    {1: sent_late},
    {1: corrected_too_late, 6: unnamed_player},
    {1: nothing_sent, 2: rest("Closed for a refit"), 3: rest("Closed for a refit")},
]
"""For each of the first leagues, by week. The first two are the demo organiser's."""
