"""A league in which one of everything has happened, with an address for each of its pages."""

from dataclasses import dataclass
from datetime import date

from django.urls import reverse
from knox.models import AuthToken

from leagues import models
from leagues.entry.services import drafts
from leagues.rules.games import Entry
from leagues.services import corrections, games, reports, weeks
from leagues.setup.services import add_member, make_secret_link, set_parameters
from pubpoker.accounts.invitations import invitation_link
from pubpoker.accounts.models import User
from scoring.results import Finish, Result
from tests.access import SECRET, audience_of
from tests.build import entry, own_season, roster_of
from tests.inventory import leagues
from tests.leagues.sheets import readings


@dataclass
class World:
    addresses: dict[str, str]
    """An address that works for each named page."""


def _a_house_night(owner):
    season = own_season("Last Fridays", "house", owner)
    stacks = [9000, 4000, 2000, None, None, None]
    finishes = [
        Finish(player.pk, None, chips=chips, hands=("As Ks Qs Js Ts",) * (chips == 4000))
        for player, chips in zip(roster_of(season), stacks, strict=False)
    ]
    result = Result(date(2026, 1, 30), tuple(finishes))
    game = games.publish_game(season, Entry(result), actor=owner).game
    set_parameters(season.league, {"hand_bonus": 2}, actor=owner)
    return season, game


def build_world(season, players, owner, office, clock):
    league = season.league
    models.Player.objects.update(born_on=date(1971, 3, 9), email="private@example.com")
    game = games.publish_game(season, entry(players), actor=owner).game
    corrections.correct_game(game, entry(players[::-1]), actor=owner, version=1, reason=SECRET)
    clock("2027-02-24 20:00")
    week = {week.number: week for week in season.weeks.all()}
    late = games.publish_game(season, entry(players, date(2027, 1, 12)), actor=owner).game
    request = corrections.correct_game(game, entry(players), actor=owner, version=2, reason=SECRET)
    weeks.ask_for_extension(week[5], actor=owner, reason=SECRET)
    weeks.mark_rest([week[6]], actor=owner, note="Quiz night")
    report = reports.report_mistake(season, address="192.0.2.1", message=SECRET, game=game)
    draft = drafts.save_draft(
        season,
        readings.read("Dave Smtih\nAda Quill\nZed Newman", today=season.today),
        actor=owner,
        way=models.Draft.Way.PASTE,
        played_on=date(2027, 2, 23),
    )
    token, _ = AuthToken.objects.create(owner)
    invited = User.objects.create_user("invited@example.com")

    house, house_game = _a_house_night(owner)
    member, _ = add_member(house.league, "member@example.com", actor=owner)
    secret = make_secret_link(house.league, actor=owner)[0].secret

    arguments = {
        (house.league_id,): "edit-rules upload-rules league-members make-secret-link "
        "revoke-secret-link delete-own-league",
        (house.league_id, member.pk): "remove-member",
        (house.league_id, secret): "secret-link",
        (house.pk,): "enter-night rescore-season",
        (house_game.night_id,): "night",
        (house_game.pk,): "correct-night-game",
        (owner.pk,): "shut-out",
        (league.pk,): "league manage-league league-settings league-status delete-league "
        "league-audit league-reports start-season roster add-player league-rules download-rules",
        (league.pk, owner.pk): "remove-organiser",
        (league.pk, players[0].pk): "edit-player put-on-roster take-off-roster set-guest",
        (season.pk,): "season report enter move-season rename-season delete-season",
        (week[7].pk,): "week ask-for-time",
        (week[6].pk,): "cancel-rest",
        (game.pk,): "game correct withdraw",
        (draft.pk,): "preview discard-draft",
        (players[0].pk,): "player",
        (season.region_id,): "edit-region delete-region",
        (league.venue_id,): "edit-venue add-league delete-venue",
        (season.round_id,): "round edit-round fill-round delete-round",
        (token.token_key,): "revoke-token",
        (office.pk,): "remove-staff",
        (invitation_link(invited).split("/")[-2],): "welcome",
        ("0", "spent"): "account_reset_password_from_key",
    }
    chosen = {
        f"?week={week[7].pk}": "rest extend",
        f"?week={week[5].pk}": "refuse-time",
        f"?week={week[3].pk}": "leave-void",
        f"?game={late.pk}": "reinstate",
        f"?request={request.pk}": "approve-corrections refuse-corrections",
        f"?season={season.pk}": "note-shortfall",
        f"?report={report.pk}": "resolve-reports",
    }
    args_of = {name: args for args, names in arguments.items() for name in names.split()}
    query_of = {name: query for query, names in chosen.items() for name in names.split()}
    return World(
        {
            name: reverse(name, args=args_of.get(name)) + query_of.get(name, "")
            for name in audience_of(leagues)
        }
    )
