from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from leagues.conduct.services import record_sanction
from leagues.links import stand_in_path
from leagues.live.models import Tournament
from leagues.models import Alias, Draft, Game, League, Player
from leagues.privacy.services.erasure import erase_player
from leagues.services.games import publish_game
from leagues.services.organisers import remove_organiser
from leagues.standins.services import invite_stand_in, revoke_stand_in
from pubpoker.audit.models import AuditEntry
from pubpoker.shared.problems import Refused
from tests.api import faults
from tests.build import TUESDAY, entry, table
from tests.leagues.live.tables import FRIDAY, FRIDAY_EVENING, dollar_season, draw, play_out
from tests.pages import codes_of, notices_of, text_of


@pytest.fixture
def jo(season, players, owner):
    owner.name = "Sam"
    owner.save()
    return invite_stand_in(season.league, actor=owner, name="Jo", night=TUESDAY)


@pytest.fixture
def phone(jo, browse):
    client = browse()
    client.get(stand_in_path(jo))
    return client


def paste(client, season, text, **more):
    address = reverse("enter", args=[season.pk], query={"way": "paste"})
    return client.post(address, {"text": text, **more}, follow=True)


def publish(client, preview, **more):
    sent = {"seen": preview.context["seen"], "adult": "on", **more}
    return client.post(preview.context["draft"].get_absolute_url(), sent, follow=True)


def is_shut_out(client, season):
    return client.get(reverse("enter", args=[season.pk])).status_code in (302, 403, 404)


def test_they_enter_the_night_with_a_newcomer_and_are_named(phone, season, owner, browse):
    publish(phone, paste(phone, season, "Ada Quill\nZed Newman\nBram Oakes"))
    game = Game.objects.get()
    assert (game.played_on, game.status, len(table(season))) == (TUESDAY, "published", 3)
    host = browse(owner)
    assert "by Jo, standing in for Sam" in text_of(host.get(game.get_absolute_url()))
    trail = text_of(host.get(reverse("league-audit", args=[season.league_id])))
    assert "Jo, standing in for Sam published" in trail


def test_they_run_it_live_to_the_end(phone, jo, season, players):
    sent = {"action_id": "a", "players": [players[0].pk], "newcomers": "Zed Newman", "adult": "on"}
    assert phone.post(reverse("start-tournament", args=[season.pk]), sent, follow=True).context
    tournament = play_out(Tournament.objects.get(), jo.account)
    publish(phone, phone.post(reverse("preview-tournament", args=[tournament.pk]), follow=True))
    assert Game.objects.get().versions.get().actor == jo.account


def test_they_enter_a_house_night_of_a_members_league(house, owner, browse, clock):
    clock(FRIDAY_EVENING)
    phone = browse()
    assert phone.get(house.get_absolute_url()).status_code == 404
    phone.get(stand_in_path(invite_stand_in(house.league, actor=owner, name="Jo", night=FRIDAY)))
    clock("2026-01-31 14:00")
    page = phone.get(reverse("enter", args=[house.pk]), follow=True)
    assert page.context["summary"].night.played_on == FRIDAY
    assert phone.get(house.get_absolute_url()).status_code == 200


def test_opening_the_link_writes_nothing_and_it_still_works(jo, browse, season):
    with CaptureQueriesContext(connection) as queries:
        browse().get(stand_in_path(jo))
    assert {each["sql"].split()[0] for each in queries} <= {"SELECT", "SAVEPOINT", "RELEASE"}
    phone = browse()
    assert reverse("start-tournament", args=[season.pk]) in phone.get(stand_in_path(jo)).text
    assert not is_shut_out(phone, season)


def test_no_other_date_gets_in_by_the_form_the_text_or_the_service(phone, jo, season, players):
    paste(phone, season, "Ada Quill\nBram Oakes", played_on="2027-01-04")
    assert Draft.objects.get().played_on == TUESDAY
    dated = "Date,Player,Place\n2027-01-04,Ada Quill,1\n2027-01-04,Bram Oakes,2"
    assert "other_night" in codes_of(paste(phone, season, dated))
    with pytest.raises(Refused, match="Your link is for"):
        publish_game(season, entry(players[:3], date(2027, 1, 4)), actor=jo.account)


def test_they_cannot_run_the_next_days_game_or_start_one(phone, season, players, owner, clock):
    clock("2027-01-06 20:00")
    assert phone.get(draw(season, owner).get_absolute_url()).status_code == 302
    sent = {"action_id": "a", "players": [each.pk for each in players]}
    page = phone.post(reverse("start-tournament", args=[season.pk]), sent)
    assert codes_of(page) == {"other_night"}
    assert "Tue 5 Jan" in page.context["form"].non_field_errors()[0]
    assert Tournament.objects.count() == 1


def test_they_cannot_open_the_hosts_draft_or_another_league(phone, season, owner, browse, house):
    draft = paste(browse(owner), season, "Ada Quill\nBram Oakes", played_on=TUESDAY).context
    assert phone.get(draft["draft"].get_absolute_url()).status_code == 302
    assert is_shut_out(phone, house)


def test_they_learn_who_cannot_play_tonight_but_not_for_how_long(
    phone, season, players, owner, clock
):
    ban = {"kind": "suspension", "grounds": "X", "ends_on": date(2027, 2, 1)}
    record_sanction(season.league, players[0], actor=owner, **ban)
    clock("2027-01-07 12:00")
    page = phone.get(reverse("enter", args=[season.pk]))
    assert page.context["tapping"]["keptOut"] == {players[0].pk: [TUESDAY]}


def test_their_answers_about_names_are_not_remembered(phone, season, players):
    preview = paste(phone, season, "Ada Quil\nBram Oakes")
    assert "remembered" not in text_of(preview)
    publish(phone, preview, **{"who:ada quil": players[0].pk})
    assert (Game.objects.count(), Alias.objects.count()) == (1, 0)


def test_it_ends_two_days_after_the_night(phone, jo, season, clock):
    clock("2027-01-07 23:59")
    assert not is_shut_out(phone, season)
    clock("2027-01-08 00:00")
    assert is_shut_out(phone, season)
    assert phone.get(stand_in_path(jo)).status_code == 410


def test_revoking_it_shuts_an_open_browser_out_of_a_members_league(phone, jo, season, owner):
    League.objects.update(visibility="members")
    for _ in range(2):
        revoke_stand_in(jo, actor=owner)
    assert is_shut_out(phone, season)
    assert phone.get(season.get_absolute_url()).status_code == 404
    assert AuditEntry.objects.filter(action="stand_in.revoked").count() == 1


def test_it_ends_when_its_maker_stops_organising(phone, season, owner, office):
    remove_organiser(season.league, owner, actor=office)
    assert is_shut_out(phone, season)


def test_a_forged_link_is_not_found(jo, browse):
    assert browse().get(reverse("stand-in", args=[f"{jo.pk}.guess"])).status_code == 404


def test_someone_signed_in_stands_in_but_an_organiser_stays_themselves(
    jo, season, owner, outsider, browse
):
    for user, author in ((outsider, jo.account), (owner, owner)):
        client = browse(user)
        client.get(stand_in_path(jo))
        preview = paste(client, season, "Ada Quill\nBram Oakes", played_on=TUESDAY)
        assert preview.context["draft"].author == author
        assert client.get(reverse("account")).context["user"] == user


def test_their_account_cannot_be_signed_in_to(jo, browse):
    assert browse(jo.account).get(reverse("account")).status_code == 302


def test_erasing_a_player_who_stood_in_erases_that_name(season, players, owner):
    stand_in = invite_stand_in(season.league, actor=owner, name="Ada Quill", night=TUESDAY)
    erase_player(Player.objects.get(name="Ada Quill"), actor=owner)
    stand_in.account.refresh_from_db()
    assert "Quill" not in stand_in.account.name


def test_the_api_makes_lists_and_ends_links(season, as_owner, browse):
    path = f"leagues/{season.league_id}/stand-ins/"
    made = as_owner.post(path, name="Jo", night="2027-01-12")
    assert made["name"] == "Jo, standing in for the host"
    early = browse().get(made["url"])
    assert notices_of(early) == ["info"]
    assert reverse("start-tournament", args=[season.pk]) not in early.text
    assert as_owner.rows(path) == [made]
    refusal = as_owner.post(path, 400, name="Jo", night="2026-12-29")
    assert faults(refusal) == [("outside_season", "night")]
    as_owner.delete(f"stand-ins/{made['id']}/")
    assert as_owner.rows(path) == []


@pytest.mark.parametrize(
    ("visibility", "money", "given"),
    [("public", "public", True), ("members", "public", False), ("public", "members", False)],
)
def test_they_get_the_lasting_tv_link_only_if_it_shows_nothing_private(
    owner, browse, visibility, money, given
):
    season, phone = dollar_season(owner, visibility), browse()
    League.objects.update(money_visibility=money)
    game = draw(season, owner, 3)
    jo = invite_stand_in(season.league, actor=owner, name="Jo", night=season.today)
    phone.get(stand_in_path(jo))
    pages = [reverse(name, args=[game.pk]) for name in ("tournament", "tournament-state")]
    assert [game.pk in phone.get(each).text for each in pages] == [True, True]
    assert any(game.code in phone.get(each).text for each in pages) is given
    assert game.tv_path in browse(owner).get(pages[0]).text


def test_looking_at_next_weeks_link_does_not_shut_them_out_of_tonights_game(
    phone, season, owner, clock
):
    game = reverse("tournament", args=[draw(season, owner, 3).pk])
    later = invite_stand_in(season.league, actor=owner, name="Jo", night=date(2027, 1, 12))
    phone.get(stand_in_path(later))
    assert phone.get(game).status_code == 200
    clock("2027-01-12 19:00")
    phone.get(stand_in_path(later))
    assert not is_shut_out(phone, season)
