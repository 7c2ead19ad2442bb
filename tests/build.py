"""Short ways to say what a test needs."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

from leagues.models import Player
from leagues.office.services.places import add_venue
from leagues.queries.seasons import standings
from leagues.rules.games import Entry
from leagues.services import calendar, league_admin, roster
from pubpoker.shared.problems import Override
from scoring.results import Finish, Result

MONDAY = date(2027, 1, 4)
TUESDAY = date(2027, 1, 5)
NAMES = [
    "Ada Quill",
    "Bram Oakes",
    "Cleo Marsh",
    "Dave Smith",
    "Esme Vance",
    "Finn Ridley",
    "Gita Rao",
    "Hugo Bell",
    "Isla Munro",
    "Jude Okoro",
    "Kasia Lis",
]


def london(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/London")).astimezone(UTC)


def pub_league(name, region, office, **fields):
    venue = add_venue(actor=office, name=name, region=region)
    return league_admin.add_league(actor=office, name=name, rules="pub", venue=venue, **fields)


def own_season(name, rules, organiser, **fields):
    """2026 in a league that its organiser governs, with the eleven `NAMES` on its roster."""
    league = league_admin.add_league(actor=organiser, name=name, rules=rules, **fields)
    league.memberships.get_or_create(user=organiser)
    add_players(league, organiser, NAMES)
    return calendar.start_season(league, actor=organiser, starts_on=date(2026, 1, 1))


def roster_of(season):
    """Its league's players, Ada first."""
    return list(Player.objects.filter(roster_entries__league=season.league))


def add_players(league, actor, names):
    return roster.add_newcomers(league, names, actor=actor)


def entry(order, played_on=TUESDAY, places=None):
    """A result from players, winner first. None is someone unnamed."""
    places = places or range(1, len(order) + 1)
    ids = [player.pk if player else None for player in order]
    return Entry(Result(played_on, tuple(map(Finish, ids, places))))


def override(*codes, reason="The pub was flooded"):
    return Override(frozenset(codes), reason)


def table(season):
    return [(row.rank, row.player.name, row.points) for row in standings(season)]
