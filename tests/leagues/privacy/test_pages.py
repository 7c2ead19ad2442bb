import re
from importlib import import_module
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.db.models import TextField
from django.test import Client
from django.urls import reverse

from leagues.identity.services import merges
from leagues.models import Draft, Player
from leagues.player_links import claim_link, claim_token
from leagues.privacy.services import claims
from leagues.privacy.services.claims import DEAD_LINK
from leagues.privacy.services.erasure import erase_player
from leagues.references import FREE_TEXT
from leagues.services import corrections, reports, roster, weeks
from pubpoker.accounts.models import User
from pubpoker.accounts.services import account_for
from pubpoker.accounts.templatetags.invitations import way_in
from pubpoker.outbox.delivery import deliver_waiting
from pubpoker.outbox.services import queue_mail
from tests.build import add_players, entry, table
from tests.files import sheets_of
from tests.finals.services.circuit import Circuit
from tests.leagues.clubs.club import Club, friday
from tests.leagues.steps import draft_of, fresh, refused, send, tuesday, typed, week
from tests.pages import codes_of, notices_of, text_of


@pytest.fixture
def ada(players, owner):
    return roster.change_player(players[0], actor=owner, email="quill@example.com", phone="07700 9")


def path_in(letter, start):
    return re.search(rf"/{start}/\S+", letter.body)[0]


def letters_to(address, mailoutbox):
    deliver_waiting()
    return [each for each in mailoutbox if each.to == [address]]


@pytest.fixture
def link(ada, owner, browse):
    made = browse(owner).post(reverse("make-claim-link", args=[ada.pk]), follow=True)
    return urlsplit(made.context["claim_link"]).path


def confirm(client, path):
    """Claim the page, and set up the new account."""
    welcome = client.post(path)["Location"]
    return client.post(welcome, {"name": "Ada"})["Location"]


def test_a_player_with_no_account_claims_their_page_by_a_link(ada, link, owner, browse, mailoutbox):
    data, phone = reverse("player-data", args=[ada.pk]), browse()
    assert "Are you Ada Quill?" in text_of(phone.get(link))
    phone.post(link, {"email": "Ada@example.com"})
    (letter,) = letters_to("ada@example.com", mailoutbox)
    assert "It will belong to ada@example.com" in text_of(browse().get(path_in(letter, "claim")))
    assert fresh(ada).account is None

    assert confirm(phone, path_in(letter, "claim")) == data
    phone.post(data, {"name": "Ada Q"})
    assert (fresh(ada).name, fresh(ada).searchable) == ("Ada Q", False)
    assert browse(owner).get(data).status_code == 404
    for spent in (link, path_in(letter, "claim")):
        assert DEAD_LINK.detail in text_of(browse().post(spent, follow=True))


def test_a_mistyped_address_locks_nobody_out_and_gets_no_results(
    season, players, ada, link, owner, browse, mailoutbox, clock
):
    data, phone = reverse("player-data", args=[ada.pk]), browse()
    roster.change_player(ada, actor=owner, wants_results=True)
    asked = phone.post(link, {"email": "adq@example.com"}, follow=True)
    assert (notices_of(asked), asked.wsgi_request.path) == (["info"], link)
    assert 'name="email"' in asked.text
    assert "adq@example.com has asked for it" in text_of(browse(owner).get(data))
    send(season, players, owner)
    clock("2027-01-06 08:00")
    (astray,) = letters_to("adq@example.com", mailoutbox)
    assert "Quill" not in astray.subject + astray.body

    phone.post(link, {"email": "ada@example.com"})
    assert DEAD_LINK.detail in text_of(browse().post(path_in(astray, "claim"), follow=True))
    assert confirm(phone, path_in(*letters_to("ada@example.com", mailoutbox), "claim")) == data
    assert not User.objects.filter(email="adq@example.com").exists()


def test_confirming_a_claim_does_not_open_an_account_that_is_in_use(
    ada, link, outsider, browse, mailoutbox
):
    browse(outsider)
    phone = browse()
    phone.post(link, {"email": outsider.email})
    done = phone.post(path_in(letters_to(outsider.email, mailoutbox)[-1], "claim"), follow=True)
    assert (fresh(ada).account, done.resolver_match.url_name) == (outsider, "account_login")


def test_a_claim_link_cannot_be_used_to_flood_strangers(link, browse, mailoutbox):
    for number in range(claims.DAILY_REQUESTS):
        browse().post(link, {"email": f"{number}@example.com"})
    assert codes_of(browse().post(link, {"email": "more@example.com"})) == {"daily_limit"}
    assert letters_to("more@example.com", mailoutbox) == []


def test_with_no_mail_server_head_office_alone_passes_on_the_confirmation(
    ada, link, browse, as_owner, as_office
):
    phone, choices = browse(), f"players/{ada.pk}/choices/"
    assert "Nothing was sent" in text_of(phone.post(link, {"email": "a@example.com"}, follow=True))
    assert as_owner.get(choices)["confirmation_link"] is None
    confirm(phone, as_office.get(choices)["confirmation_link"])
    assert fresh(ada).account.email == "a@example.com"


def test_a_claim_that_release_0_1_took_on_trust_is_reopened_and_its_mail_still_works(
    ada, players, owner, outsider, browse
):
    browse(outsider)
    unproved = account_for("ada@example.com")
    for player, account in ((ada, unproved), (players[1], outsider)):
        Player.objects.filter(pk=player.pk).update(account=account)
        queue_mail("claimed", [account.email], "player_claimed", user=account.pk, player=player.pk)
    data, phone = reverse("player-data", args=[ada.pk]), browse()
    mailed = way_in(unproved.pk, data)
    import_module("leagues.migrations.0003_claim_email").reopen_unproved_claims(apps, None)
    assert fresh(players[1]).account == outsider
    assert browse(owner).get(data).status_code == 200

    asked = phone.post(mailed, {"name": "Ada"}, follow=True)
    assert phone.post(asked.request["PATH_INFO"])["Location"] == data
    assert fresh(ada).account == unproved


def test_a_claim_link_expires_and_can_be_revoked(ada, owner, office, clock):
    token = claim_token(claims.make_claim_link(ada, actor=owner))
    clock("2027-01-19 23:01")
    with refused("dead_link"):
        claims.claim_page(token, office)
    token = claim_token(fresh(ada))
    claims.release_page(ada, actor=owner)
    with refused("dead_link"):
        claims.claim_page(token, office)
    assert claim_link(fresh(ada)) is None


def test_someone_hidden_from_search_stays_in_their_table(
    season, players, ada, owner, browse, as_visitor
):
    send(season, players, owner)
    roster.change_player(ada, actor=owner, searchable=False)
    assert browse().get(reverse("search"), {"q": "Quill"}).context["players"] == []
    assert as_visitor.rows("players/?search=Quill") == []
    assert "Ada Quill" in browse().get(season.get_absolute_url()).text


def test_results_come_in_the_morning_until_one_click_stops_them(
    season, players, ada, owner, clock, mailoutbox
):
    roster.change_player(ada, actor=owner, wants_results=True)
    send(season, players, owner)
    assert letters_to(ada.email, mailoutbox) == []
    clock("2027-01-06 08:00")
    (letter,) = letters_to(ada.email, mailoutbox)
    assert letter.body.startswith("Ada Quill, you are 1st in the standings, on 1,940.")

    clock("2027-01-12 23:00")
    send(season, players, owner, tuesday(2))
    link = urlsplit(letter.extra_headers["List-Unsubscribe"].strip("<>")).path
    mail_program = Client(enforce_csrf_checks=True)
    mail_program.get(link)
    assert fresh(ada).wants_results
    mail_program.post(link, {"List-Unsubscribe": "One-Click"})
    clock("2027-01-13 08:00")
    assert letters_to(ada.email, mailoutbox) == [letter]


def test_a_home_leagues_download_leaves_out_a_league_that_it_cannot_see(
    casa, owner, outsider, office, other_league, browse
):
    (zed,) = add_players(other_league, outsider, ["Zed Young"])
    casa.league.roster.create(player=zed)
    club = Club(casa, owner)
    club.match(friday(1), club.entries[::-1])

    def games(reader):
        workbook = browse(reader).get(reverse("download-player", args=[zed.pk])).content
        return [row[0] for row in sheets_of(workbook)["Games"][1:]]

    assert (games(outsider), games(office)) == ([], ["Department Club"])


def test_erasure_moves_nobody_and_leaves_no_trace(
    season, league, players, ada, owner, office, clock
):
    clock("2027-01-20 23:00")
    (addy,) = add_players(league, owner, ["Addy Q"])
    roster.change_player(ada, actor=owner, wants_results=True, born_on=tuesday(-1500))
    token = claim_token(claims.make_claim_link(ada, actor=owner))
    claims.request_claim(token, "aq@example.co")
    claims.claim_page(token, account_for("aq@example.com"))
    game = send(season, players[::-1], owner)
    corrections.correct_game(game, entry(players), actor=owner, version=1, reason="ADA  QUILL won")
    send(season, [players[1], addy], owner, tuesday(2))
    merges.merge_players(ada, addy, actor=owner)
    reports.report_mistake(season, address="x", message="Addy Q left", contact="quill@example.com")
    draft_of(season, owner, typed("Ada Quill", "Bo", played_on=tuesday(3)))
    weeks.ask_for_extension(week(season, 3), actor=owner, reason="Ada Quill has the sheet")
    weeks.refuse_extension([week(season, 3)], actor=office, answer="Ask Ada Quill for it")
    before = table(season)

    for _ in range(2):
        erase_player(ada, actor=owner)
    assert set(table(season)) == {
        (rank, name.replace("Ada Quill", "Former player"), points) for rank, name, points in before
    }
    stored = str([list(each._base_manager.values()) for each in apps.get_models()]).casefold()
    traces = ["quill", "addy", "aq@example", "07700"]
    assert [each for each in traces if each in stored] == []
    assert (fresh(ada).born_on, Draft.objects.count()) == (None, 0)
    with refused("erased"):
        roster.change_player(ada, actor=owner, name="Ada")


def test_an_erased_players_seat_passes_down(office, clock, django_capture_on_commit_callbacks):
    clock("2027-04-01 12:00")
    circuit = Circuit(office)
    circuit.pub("Ada Bo Cy Di")
    circuit.award()
    with django_capture_on_commit_callbacks(execute=True):
        erase_player(Player.objects.get(name="Bo"), actor=office)
    assert circuit.offer("Di").state == "open"


def test_erasure_knows_every_column_of_free_text():
    derived_or_deleted = {"Alias", "Draft", "FinalDraft", "Game", "Session", "Standing"}
    columns = {
        (model, field.name)
        for model in apps.get_models()
        for field in model._meta.fields
        if isinstance(field, TextField) and model.__name__ not in derived_or_deleted
    }
    assert columns - {(each.model, each.column) for each in FREE_TEXT} == set()
