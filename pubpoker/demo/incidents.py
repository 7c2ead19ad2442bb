"""The weeks that do not go to plan.

Today is in week 8, so weeks 1 to 3 are past their deadlines and week 4's is this Sunday.
"""

from collections.abc import Callable
from dataclasses import replace

from leagues.identity.services.merges import merge_players
from leagues.models import Game, Player
from leagues.queries.players import sole_league
from leagues.rules.weeks import DAY
from leagues.services import roster
from leagues.services.corrections import correct_game
from leagues.services.reports import report_mistake
from leagues.services.weeks import ask_for_extension, mark_rest
from pubpoker.demo.simulation import PubSeason, at

THIS_WEEK = 8
Incident = Callable[[PubSeason, int], object]
"""What happens in a week, in place of its result being sent on the night."""


def duplicate_player(pub_season: PubSeason, week: int) -> tuple[Player, Player]:
    """A regular goes down as "Ada Q", and is taken for someone new. Returns both."""
    pub, finishes = pub_season.pub, pub_season.play(week)
    regulars = {each.player.pk: each.player for each in pub.crowd.regulars}
    player = next(
        regular
        for each in finishes
        if (regular := regulars.get(each.player or ""))
        and sole_league(regular)
        and not regular.duplicates.exists()
    )
    first_name, surname = player.name.split(maxsplit=1)
    with at(pub_season.date_of(week), 22):
        names = [f"{first_name} {surname[0]}"]
        [duplicate] = roster.add_newcomers(pub.league, names, actor=pub.organiser)
    pub_season.send(
        week,
        [replace(f, player=duplicate.pk) if f.player == player.pk else f for f in finishes],
    )
    return player, duplicate


def merged_duplicate(pub_season: PubSeason, week: int) -> None:
    player, duplicate = duplicate_player(pub_season, week)
    with at(pub_season.date_of(week) + DAY, 10):
        merge_players(player, duplicate, actor=pub_season.pub.organiser)


def nothing_sent(pub_season: PubSeason, week: int) -> None:
    """The calendar decides whether that leaves the week due, nearly due or void."""


def shared_place(pub_season: PubSeason, week: int) -> None:
    finishes = pub_season.play(week)
    finishes[3] = replace(finishes[3], place=3)
    pub_season.send(week, finishes)


def unnamed_player(pub_season: PubSeason, week: int) -> None:
    finishes = pub_season.play(week)
    finishes[-2] = replace(finishes[-2], player=None)
    pub_season.send(week, finishes)


def sent_late(pub_season: PubSeason, week: int) -> None:
    pub_season.send(week, days_after=37)


def only(players: int) -> Incident:
    return lambda pub_season, week: pub_season.send(week, pub_season.play(week)[:players])


def rest(note: str) -> Incident:
    def incident(pub_season: PubSeason, week: int) -> None:
        with at(pub_season.date_of(week), 12):
            weeks = pub_season.season.weeks.filter(number=week)
            mark_rest(weeks, actor=pub_season.pub.organiser, note=note)

    return incident


def extension_requested(pub_season: PubSeason, week: int) -> None:
    with at(pub_season.date_of(THIS_WEEK - 1), 18):
        ask_for_extension(
            pub_season.season.weeks.get(number=week),
            actor=pub_season.pub.organiser,
            reason="Our stand-in ran that night, and has the sheet with her on holiday.",
        )


def corrected(pub_season: PubSeason, week: int) -> None:
    game = pub_season.send(week)
    with at(game.played_on + DAY, 9):
        _swap_second_and_third(pub_season, week, game)


def corrected_too_late(pub_season: PubSeason, week: int) -> None:
    game = pub_season.send(week)
    with at(pub_season.date_of(THIS_WEEK - 1), 19):
        _swap_second_and_third(pub_season, week, game)


def reported(pub_season: PubSeason, week: int) -> None:
    game = pub_season.send(week)
    with at(game.played_on + DAY, 13):
        report_mistake(
            pub_season.season,
            game=game,
            address="demo",
            message="I think the last two are the wrong way round. I was still in at the break.",
            contact="a.player@example.com",
        )


def _swap_second_and_third(pub_season: PubSeason, week: int, game: Game) -> None:
    first, second, third, *others = game.result.finishes
    finishes = [first, replace(third, place=2), replace(second, place=3), *others]
    correct_game(
        game,
        pub_season.entry(week, finishes),
        actor=pub_season.pub.organiser,
        version=game.version,
        reason="Second and third were the wrong way round.",
    )


INCIDENTS: list[dict[int, Incident]] = [
    {
        2: shared_place,
        3: merged_duplicate,
        4: duplicate_player,
        5: corrected,
        6: reported,
        7: nothing_sent,
        8: nothing_sent,
    },
    {3: unnamed_player, 4: nothing_sent, 8: nothing_sent},
    {2: rest("Beer festival"), 4: extension_requested},
    {2: nothing_sent, 5: shared_place},
    {1: sent_late},
    {1: corrected_too_late, 6: unnamed_player},
    {1: nothing_sent, 2: rest("Closed for a refit"), 3: rest("Closed for a refit")},
    {2: only(11), 3: only(5), 4: only(3), **dict.fromkeys(range(5, THIS_WEEK + 1), nothing_sent)},
]
"""For each of the first leagues, by week. The first two are the demo organiser's."""
