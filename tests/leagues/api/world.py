"""A league and a club in which every route has something to act on."""

from datetime import date

from django.test import Client

from leagues.entry.services import drafts
from leagues.models import Draft
from leagues.office.services.places import add_region, add_venue
from leagues.office.services.rounds import open_round
from leagues.rules.games import Entry
from leagues.services import calendar, corrections, games, reports, weeks
from leagues.setup.services import add_member
from pubpoker.accounts.services import add_staff, let_in
from pubpoker.accounts.sessions import sign_ins
from scoring.results import Finish, Result
from tests.build import entry, pub_league, roster_of
from tests.leagues.sheets import readings


def build_api_world(fixture, game):
    """Ids by name, on the Tuesday of week 6, when only week 1's deadline has passed."""
    office, owner, region, league, season, players = map(
        fixture, ("office", "owner", "region", "league", "season", "players")
    )
    fixture("as_owner")
    fixture("clock")("2027-02-09 23:00")
    week = {each.number: each for each in season.weeks.all()}
    weeks.mark_rest([week[4]], actor=owner)
    pasted = readings.read("Ada Quill\nBram Oakes", today=season.today)
    spare_league = pub_league("The Plough", region, office, status="paused")
    rows = {
        "region": region,
        "league": league,
        "season": season,
        "player": players[0],
        "rival": players[1],
        "owner": owner,
        "game": games.publish_game(season, entry(players, date(2027, 1, 12)), actor=owner).game,
        "correction": corrections.withdraw_game(
            game, actor=owner, version=1, reason="Never played"
        ),
        "extension": weeks.ask_for_extension(week[3], actor=owner, reason="Away")[0],
        "asked_week": week[3],
        "rest_week": week[4],
        "week": week[5],
        "report": reports.report_mistake(season, address="192.0.2.1", message="I came second"),
        "draft": drafts.save_draft(
            season, pasted, actor=owner, way=Draft.Way.PASTE, played_on=date(2027, 2, 9)
        ),
        "colleague": add_staff("colleague@example.com", actor=office),
        "spare_region": add_region(actor=office, name="South"),
        "spare_venue": add_venue(actor=office, name="The Anchor", region=region),
        "spare_league": spare_league,
        "spare_round": open_round(actor=office, name="Autumn", starts_on=date(2027, 9, 6))[0],
        "spare_season": calendar.start_season(league, actor=office, starts_on=date(2027, 3, 29)),
    }
    token = owner.auth_token_set.get().token_key
    Client().force_login(owner)
    secrets = {"token": token, "session": sign_ins(owner)[0].id}
    return secrets | {name: row.pk for name, row in rows.items()}


def build_club(fixture):
    """A home game that the owner governs."""
    house, owner, office = map(fixture, ("house", "owner", "office"))
    stacks = [9000, 4000, 2000, None, None, None]
    finishes = [
        Finish(player.pk, None, chips=chips)
        for player, chips in zip(roster_of(house), stacks, strict=False)
    ]
    result = Entry(Result(date(2026, 1, 30), tuple(finishes)))
    return {
        "club": house.league_id,
        "club_season": house.pk,
        "night": games.publish_game(house, result, actor=owner).game.night_id,
        "member": add_member(house.league, "member@example.com", actor=owner)[0].pk,
        "admitted": let_in("admitted@example.com", actor=office)[0].pk,
    }
