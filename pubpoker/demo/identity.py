"""Nicknames, namesakes, and players who were entered twice."""

from dataclasses import replace

from leagues.identity.services.aliases import add_alias
from leagues.identity.services.distinct import mark_distinct
from leagues.identity.services.merges import merge_players
from leagues.models import Player
from leagues.queries.players import sole_league
from leagues.rules.weeks import DAY
from leagues.services import roster
from pubpoker.demo.clock import at
from pubpoker.demo.nights import Nights, Pub


def name_cut_short(nights: Nights, week: int) -> tuple[Player, Player]:
    """A regular goes down as "Ada Q", and is taken for someone new. Returns both."""
    pub, finishes = nights.pub, nights.play(week)
    regulars = {habit.player.pk: habit.player for habit in pub.crowd.regulars}
    player = next(
        regular
        for each in finishes
        if (regular := regulars.get(each.player or ""))
        and sole_league(regular)
        and not regular.duplicates.exists()
    )
    first_name, surname = player.name.split(maxsplit=1)
    with at(nights.date_of(week), 22):
        names = [f"{first_name} {surname[0]}"]
        [duplicate] = roster.add_newcomers(pub.league, names, actor=pub.organiser)
    nights.send(
        week,
        [replace(f, player=duplicate.pk) if f.player == player.pk else f for f in finishes],
    )
    return player, duplicate


def name_cut_short_and_merged(nights: Nights, week: int) -> None:
    player, duplicate = name_cut_short(nights, week)
    with at(nights.date_of(week) + DAY, 10):
        merge_players(player, duplicate, actor=nights.pub.organiser)


def make_up(main: Pub) -> None:
    nicknamed = main.crowd.regulars[0].player
    entry = main.league.roster.get(player=nicknamed)
    add_alias(entry, f"Big {nicknamed.name[:3]}", actor=main.organiser)

    original = main.crowd.occasionals[-1].player
    [namesake] = roster.add_newcomers(main.league, [original.name], actor=main.organiser)
    for player, note in ((original, "senior"), (namesake, "junior")):
        roster.set_note(main.league.roster.get(player=player), note, actor=main.organiser)
    mark_distinct(original, namesake, actor=main.organiser)
