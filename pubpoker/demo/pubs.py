"""Pub leagues: a finished round loaded as history, and a round under way."""

from datetime import date, time
from random import Random

from django.utils import timezone
from django.utils.text import slugify

from leagues.models import Company, League, Region, Round, Venue
from leagues.office.services.places import add_region, add_venue, set_venue_picture
from leagues.office.services.rounds import open_round
from leagues.rules.games import HISTORY
from leagues.rules.weeks import DAY, WEEK, monday_of, season_end
from leagues.services import league_admin, roster, weeks
from leagues.services.games import publish_games
from leagues.services.organisers import add_organiser
from pubpoker.accounts.models import User
from pubpoker.accounts.services import update_account
from pubpoker.demo import names, places
from pubpoker.demo.accounts import DOMAIN, DemoAccounts
from pubpoker.demo.incidents import INCIDENTS, THIS_WEEK
from pubpoker.demo.simulation import Crowd, DemoPub, PubSeason, at
from pubpoker.shared.phrases import months
from pubpoker.shared.problems import Override
from scoring.pub import SCHEME

WEEKS = SCHEME.defaults.weekly.weeks
MONDAY, TUESDAY, WEDNESDAY, THURSDAY, SUNDAY = 0, 1, 2, 3, 6
YEARS_OPEN = 3
PUBS_WITH_PICTURES = 2
LATE_PUB = 4
"""It still owes the finished round's last result, so its seats wait."""
HISTORY_OVERRIDE = Override(frozenset({HISTORY}), "Copied from the old spreadsheet")


def create_pubs(accounts: DemoAccounts, random: Random, count: int) -> list[DemoPub]:
    today = timezone.localdate()
    starts_on = monday_of(today) - (THIS_WEEK - 1) * WEEK
    with at(starts_on - YEARS_OPEN * 52 * WEEK, 9):
        pubs = _open_pubs(accounts, random, count)
    with at(starts_on, 10):
        finished = _open_round(starts_on - WEEKS * WEEK, accounts.office)
        for index, pub in enumerate(pubs):
            pub_season = _season_in(pub, finished)
            if index == LATE_PUB:
                _load_history(pub_season, accounts.office, last_week=WEEKS - 1)
                _extend_last_week(pub_season, accounts.office, monday_of(today) + 2 * WEEK - DAY)
            else:
                _load_history(pub_season, accounts.office, last_week=WEEKS)
    with at(starts_on, 11):
        current = _open_round(starts_on, accounts.office)
    for index, pub in enumerate(pubs):
        pub_season = _season_in(pub, current)
        incidents = INCIDENTS[index] if index < len(INCIDENTS) else {}
        for week in range(1, THIS_WEEK + 1):
            if pub_season.date_of(week) < today:
                incidents.get(week, PubSeason.send)(pub_season, week)
    return pubs


def _open_pubs(accounts: DemoAccounts, random: Random, count: int) -> list[DemoPub]:
    """The second league is the first pub's B league, and every other has a pub to itself."""
    regions = {
        name: add_region(actor=accounts.office, name=name)
        for name in dict.fromkeys(names.TOWNS.values())
    }
    venue = _add_venue(0, regions, accounts.office, random)
    league = _add_league(venue, venue.name, TUESDAY, accounts.office)
    pubs = [_add_people(league, accounts.organiser.email, accounts.office, random, regulars=22)]
    if count > 1:
        pubs.append(_b_league(pubs[0], venue, accounts.office))
    for number in range(1, count - 1):
        venue = _add_venue(number, regions, accounts.office, random)
        night = random.choice([MONDAY, TUESDAY, WEDNESDAY, THURSDAY, SUNDAY])
        league = _add_league(venue, venue.name, night, accounts.office)
        [name] = names.people(1, random)
        email = f"{slugify(name)}{number}@{DOMAIN}"
        regulars = random.randint(9, 18)
        pubs.append(_add_people(league, email, accounts.office, random, regulars=regulars))
        update_account(pubs[-1].organiser, name=name)
    return pubs


def _add_venue(number: int, regions: dict[str, Region], office: User, random: Random) -> Venue:
    town = list(names.TOWNS)[number % len(names.TOWNS)]
    venue = add_venue(
        actor=office,
        name=names.PUBS[number % len(names.PUBS)],
        region=regions[names.TOWNS[town]],
        town=town,
        address=f"{random.randint(1, 120)} {random.choice(names.STREETS)}",
        **places.whereabouts(number, town),
    )
    if number < PUBS_WITH_PICTURES:
        set_venue_picture(venue, actor=office, picture=places.pub_front(venue.name, number))
    return venue


def _add_league(venue: Venue, name: str, night: int, office: User) -> League:
    return league_admin.add_league(
        actor=office,
        name=name,
        rules=SCHEME.key,
        venue=venue,
        plays_on=night,
        starts_at=time(19, 30),
    )


def _add_people(
    league: League, email: str, office: User, random: Random, *, regulars: int
) -> DemoPub:
    organiser, _ = add_organiser(league, email, actor=office)
    everyone = names.people(regulars + random.randint(6, 12), random)
    players = roster.add_newcomers(league, everyone, actor=organiser)
    return DemoPub(league, organiser, Crowd(random, players[:regulars], players[regulars:]))


def _b_league(main: DemoPub, venue: Venue, office: User) -> DemoPub:
    """A second night for some of the same people."""
    league = _add_league(venue, f"{venue.name} B", THURSDAY, office)
    add_organiser(league, main.organiser.email, actor=office)
    players = [each.player for each in main.crowd.occasionals[:4] + main.crowd.regulars[::2]]
    for player in players:
        roster.put_on_roster(league, player, actor=main.organiser)
    return DemoPub(league, main.organiser, Crowd(main.crowd.random, players[:10], players[10:]))


def _open_round(starts_on: date, office: User) -> Round:
    name = months(starts_on, season_end(starts_on, Company.current().weekly))
    return open_round(actor=office, name=name, starts_on=starts_on)[0]


def _season_in(pub: DemoPub, round_: Round) -> PubSeason:
    return PubSeason(pub, pub.league.seasons.get(round=round_))


def _load_history(pub_season: PubSeason, office: User, *, last_week: int) -> None:
    # A week that was overdue before the site began is a rest unless history fills it.
    night_off = pub_season.pub.crowd.random.choice([None, 2, 4, 5, 7])
    entries = [pub_season.entry(week) for week in range(1, last_week + 1) if week != night_off]
    publish_games(pub_season.season, entries, actor=office, override=HISTORY_OVERRIDE)


def _extend_last_week(pub_season: PubSeason, office: User, due_on: date) -> None:
    week = pub_season.season.weeks.get(number=WEEKS)
    reason = "The last night's sheet was packed away for the refit."
    weeks.ask_for_extension(week, actor=pub_season.pub.organiser, reason=reason)
    weeks.extend_deadline([week], actor=office, due_on=due_on)
