"""Entering and correcting results through the forms, as a browser with no JavaScript would."""

import json
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from leagues.models import CorrectionRequest, Draft, Game, Player
from leagues.privacy.services.erasure import erase_player
from leagues.rules.games import PUBLIC_WORDS
from leagues.services import corrections, games
from leagues.tasks import clear_old_drafts
from tests.build import NAMES, add_players, entry, table
from tests.pages import codes_of, notices_of, text_of

NUMBERED = "\n".join(f"{place}. {name}" for place, name in enumerate(NAMES, 1))


@pytest.fixture
def client(browse, owner):
    return browse(owner)


def paste(client, season, text, played_on="2027-01-05", **fields):
    address = reverse("enter", args=[season.pk]) + "?way=paste"
    return client.post(address, {"text": text, "played_on": played_on, **fields}, follow=True)


def upload(client, season, content, name="result.csv"):
    address = reverse("enter", args=[season.pk]) + "?way=upload"
    return client.post(address, {"file": SimpleUploadedFile(name, content)}, follow=True)


def publish(client, preview, **fields):
    return client.post(preview.request["PATH_INFO"], fields, follow=True)


def test_a_pasted_list_is_previewed_with_its_points_before_anything_is_saved(
    client, season, players
):
    preview = paste(client, season, NUMBERED)
    assert "Ada Quill 1,940" in text_of(preview)
    assert not Game.objects.exists()
    assert "Published." in text_of(publish(client, preview))
    assert table(season)[0] == (1, "Ada Quill", 1940)


def test_tapped_names_keep_their_ties_and_unnamed_players(client, season, players):
    order = [
        {"place": 1, "player": players[1].pk, "name": players[1].name},
        {"place": 1, "player": players[0].pk, "name": players[0].name},
        {"place": 3},
    ]
    fields = {"order": json.dumps(order), "played_on": "2027-01-05"}
    publish(client, client.post(reverse("enter", args=[season.pk]), fields, follow=True))
    assert table(season) == [(1, "Ada Quill", 1350), (1, "Bram Oakes", 1350)]


@pytest.mark.parametrize(
    "order", ["", "{", "[1]", '[{"place": 0}]', '[{"place": 1, "player": "\\u0000"}]']
)
def test_a_garbled_tap_order_gets_a_message(client, season, players, order):
    response = client.post(reverse("enter", args=[season.pk]), {"order": order})
    assert response.context["form"].errors["order"]


def test_a_double_tap_on_publish_makes_one_game(client, season, players):
    preview = paste(client, season, "Ada Quill\nNew Person")
    first, second = (publish(client, preview, adult="on") for _ in range(2))
    assert (
        first.request["PATH_INFO"]
        == second.request["PATH_INFO"]
        == Game.objects.get().get_absolute_url()
    )
    assert Player.objects.filter(name="New Person").count() == 1


def test_a_draft_replaced_in_another_tab_is_not_published_unseen(client, season, players):
    preview = paste(client, season, "Ada Quill\nBram Oakes")
    client.post(
        preview.context["change_url"], {"text": "Bram Oakes\nAda Quill", "played_on": "2027-01-05"}
    )
    again = publish(client, preview, seen=preview.context["draft"].fingerprint)
    assert codes_of(again) == {"stale_version"}
    publish(client, again, seen=again.context["draft"].fingerprint)
    assert table(season)[0][1] == "Bram Oakes"


def test_new_names_are_added_only_once_they_are_confirmed_as_adults(client, season):
    preview = paste(client, season, "Ada Quill\nBram Oakes")
    assert "2 new players" in text_of(preview)
    assert codes_of(publish(client, preview)) == {"adult_unconfirmed"}
    assert not Player.objects.exists()
    publish(client, preview, adult="on")
    assert [name for _, name, _ in table(season)] == ["Ada Quill", "Bram Oakes"]


def test_a_near_match_is_a_question_with_no_answer_chosen(client, season, players):
    preview = paste(client, season, "Dave Smtih\nAda Quill")
    assert "Who is “Dave Smtih”? Dave Smith (no games yet) Someone new" in text_of(preview)
    assert "checked" not in preview.text
    assert "Choose one." in text_of(publish(client, preview, adult="on"))
    publish(client, preview, **{"who:dave smtih": players[3].pk})
    assert table(season)[0][1] == "Dave Smith"
    assert Player.objects.count() == len(players)


def test_every_error_is_shown_at_once_with_its_row(client, season, players):
    text = "1. Ada Quill\n2. Bram Oakes\n4. Cleo Marsh\n5. ada quill"
    preview = paste(client, season, text, played_on="2026-12-01")
    assert codes_of(preview) == {"outside_season", "gap_in_places", "listed_twice"}
    assert "3 things to mend first" in text_of(preview)
    details = {each.code: each.detail for each in preview.context["review"].errors}
    assert "Tue 1 Dec 2026" in details["outside_season"]
    assert details["gap_in_places"].startswith("Line 3: Cleo Marsh")
    assert details["listed_twice"].startswith("Line 4: Ada Quill")
    publish(client, preview)
    assert not Game.objects.exists()
    assert client.get(preview.context["change_url"]).context["form"]["text"].value() == text


def test_a_form_with_no_date_keeps_what_was_typed(client, season):
    response = paste(client, season, "Ada Quill\nBram Oakes", played_on="")
    errors = response.context["form"].errors.as_data()
    assert {name: [e.code for e in errors[name]] for name in errors} == {"played_on": ["required"]}
    assert "Ada Quill\nBram Oakes" in response.text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("empty.csv", b"", "empty"),
        ("sheet.jpg", b"\xff\xd8\xff\xe0" + bytes(50), "picture"),
        ("big.csv", b"1,Ada\n" * 900_000, "5 MB"),
    ],
    ids=["empty", "photo", "too big"],
)
def test_a_file_that_is_no_result_says_why(client, season, name, content, message):
    assert message in str(upload(client, season, content, name).context["form"].errors)
    assert not Draft.objects.exists()


def test_a_request_far_over_the_limit_is_refused_unread(client, season):
    address = reverse("enter", args=[season.pk])
    response = client.post(address, "x", "text/plain", headers={"Content-Length": "900000000"})
    assert (response.status_code, "5 MB" in response.text) == (413, True)


SEASON_FILE = b"""Date,Place,Player
2027-01-05,1,Ada Quill
2027-01-05,2,Bram Oakes
2027-02-09,1,Bram Oakes
2027-02-09,2,Cleo Marsh
"""


def test_in_a_file_of_several_games_a_late_one_is_kept_while_the_rest_publish(
    client, season, players, clock
):
    clock("2027-02-10 12:00")
    preview = upload(client, season, SEASON_FILE)
    assert "overriding" not in preview.context["form"].fields
    page = publish(client, preview, overriding="history", reason="Mine to say")
    assert notices_of(page) == ["success", "warning"]
    assert list(Game.objects.values_list("status", flat=True)) == ["late", "published"]


def test_head_office_loads_history_with_a_reason(browse, office, season, players, clock):
    clock("2027-06-01 12:00")
    client = browse(office)
    preview = upload(client, season, SEASON_FILE)
    unexplained = publish(client, preview, overriding="history")
    assert codes_of(unexplained) == {"required"}
    assert list(unexplained.context["form"].errors) == ["reason"]
    publish(client, preview, overriding="history", reason="From the old book")
    public = text_of(browse().get(Game.objects.first().get_absolute_url()))
    assert PUBLIC_WORDS["history"] in public
    assert "old book" not in public
    assert table(season)[0] == (1, "Bram Oakes", 2620)


def correct(client, game, text, version=1):
    fields = {"text": text, "played_on": "2027-01-05", "version": version}
    return client.post(reverse("correct", args=[game.pk]) + "?way=paste", fields, follow=True)


@pytest.fixture
def game(season, players, owner):
    return games.publish_game(season, entry(players[:3]), actor=owner).game


def test_a_correction_starts_from_the_stored_result_and_shows_in_public(client, browse, game):
    form = client.get(reverse("correct", args=[game.pk]), {"way": "paste"}).context["form"]
    assert form["text"].value() == "1. Ada Quill\n2. Bram Oakes\n3. Cleo Marsh"
    preview = correct(client, game, "Bram Oakes\nAda Quill\nCleo Marsh")
    assert "Bram Oakes: 2nd to 1st" in text_of(preview)
    publish(client, preview, reason="Swapped")
    assert "Corrected" in (page := text_of(browse().get(game.get_absolute_url())))
    assert "Ada Quill: 1st to 2nd" in page


def test_the_second_of_two_rival_edits_is_told_and_keeps_its_work(client, game, players, office):
    preview = correct(client, game, "Cleo Marsh\nAda Quill")
    corrections.correct_game(game, entry(players[:4]), actor=office, version=1, reason="Missed one")
    overtaken = publish(client, preview, reason="Mine")
    assert codes_of(overtaken) == {"stale_version"}
    assert "&amp;version=2" in overtaken.text
    change_url = preview.context["change_url"]
    assert client.get(change_url).context["form"]["version"].value() == 1
    form = client.get(f"{change_url}&version=2").context["form"]
    assert (form["version"].value(), form["text"].value()) == (2, "Cleo Marsh\nAda Quill")


def test_a_correction_after_the_deadline_goes_to_head_office(client, browse, office, game, clock):
    clock("2027-02-08 00:00")
    preview = correct(client, game, "Bram Oakes\nAda Quill")
    assert notices_of(publish(client, preview, reason="Swapped")) == ["info"]
    assert CorrectionRequest.objects.get().state == "waiting"
    assert table(game.season)[0][1] == "Ada Quill"
    approve = f"{reverse('approve-corrections')}?request={CorrectionRequest.objects.get().pk}"
    browse(office).post(approve)
    assert table(game.season)[0][1] == "Bram Oakes"


def test_a_withdrawal_shows_its_effect_first_and_can_be_undone(client, game):
    address = reverse("withdraw", args=[game.pk])
    assert "Ada Quill loses 1,620" in text_of(client.get(address))
    client.post(address, {"version": 1, "reason": "Wrong pub"})
    assert table(game.season) == []
    client.post(f"{reverse('reinstate')}?game={game.pk}")
    assert len(table(game.season)) == 3


def test_the_date_offered_is_the_leagues_usual_night(client, season, game, clock):
    clock("2027-01-21 12:00")
    form = client.get(reverse("enter", args=[season.pk]), {"week": 2}).context["form"]
    assert form["played_on"].value() == date(2027, 1, 12)


def test_a_name_stays_text_on_every_page(client, browse, season):
    name = "<b>Ada</b> & </script>"
    preview = paste(client, season, f"1. {name}\n2. Bram Oakes")
    pages = [preview, publish(client, preview, adult="on")]
    pages += [client.get(reverse(page, args=[season.pk])) for page in ("season", "enter")]
    for page in pages:
        assert "Ada" in page.text
        assert "<b>" not in page.text


def test_an_answer_is_remembered_only_where_the_page_says_so(client, season, players, owner):
    add_players(season.league, owner, ["Ada Moss"])
    preview = paste(client, season, "Dave\nAda")
    told = [bool(field.help_text) for field in preview.context["form"].question_fields]
    assert told == [True, False]
    done = publish(client, preview, **{"who:dave": players[3].pk, "who:ada": players[0].pk})
    assert "Remembered “Dave” as Dave Smith." in text_of(done)
    assert [alias.name for alias in season.league.aliases.all()] == ["Dave"]


def test_a_new_name_can_be_pointed_at_a_player_and_is_shown_again_first(client, season, players):
    preview = paste(client, season, "The Fox\nAda Quill")
    [box] = preview.context["same_as"].fields
    wrong = publish(client, preview, adult="on", **{box: "Nobody Here"})
    assert list(wrong.context["same_as"].errors) == [box]
    again = publish(client, preview, adult="on", **{box: "cleo marsh"})
    assert "Cleo Marsh Written as “ The Fox ”" in text_of(again)
    assert not Game.objects.exists()
    publish(client, again, **{"who:the fox": players[2].pk})
    assert (table(season)[0][1], Player.objects.count()) == ("Cleo Marsh", len(players))


def test_an_answer_that_lists_someone_twice_can_be_changed(client, season, players):
    preview = paste(client, season, "The Fox\nAda Quill")
    [box] = preview.context["same_as"].fields
    twice = publish(client, preview, **{box: "Ada Quill"})
    assert [error.code for error in twice.context["review"].errors] == ["listed_twice"]
    assert publish(client, twice, check="", **{"who:the fox": "new"}).context["review"].errors == []


def test_a_name_typed_on_the_tap_screen_is_read_as_in_a_list(client, season, players):
    order = [{"place": 1, "name": "Ada Quill (rebuy)"}, {"place": 2, "name": "?"}]
    fields = {"order": json.dumps(order), "played_on": "2027-01-05"}
    publish(client, client.post(reverse("enter", args=[season.pk]), fields, follow=True))
    assert (table(season), Player.objects.count()) == ([(1, "Ada Quill", 1580)], len(players))


def test_a_fresh_entry_page_offers_the_weeks_draft_and_keeps_it(client, season, players):
    first = paste(client, season, NUMBERED, played_on="2027-01-04")
    page = client.get(reverse("enter", args=[season.pk]))
    assert f'href="{first.request["PATH_INFO"]}"' in page.text
    second = paste(client, season, "Ada Quill\nBram Oakes", played_on="2027-01-04")
    assert "Kasia Lis" in text_of(client.get(first.request["PATH_INFO"]))

    publish(client, second)
    gone = publish(client, first)
    assert (gone.status_code, gone.context["closed"].fate) == (410, "overtaken")
    assert Game.objects.get().get_absolute_url() in gone.text


@pytest.mark.parametrize("fate", ["thrown_away", "expired", "published", "erasure"])
def test_a_draft_that_has_gone_says_why_to_its_author_alone(
    browse, season, players, owner, office, clock, fate
):
    preview = paste(client := browse(owner), season, "Ada Quill\nBram Oakes")
    draft = preview.context["draft"]
    if fate == "thrown_away":
        client.post(reverse("discard-draft", args=[draft.pk]), {"sure": "yes"})
    elif fate == "erasure":
        erase_player(players[0], actor=office)
    else:
        if fate == "published":
            publish(client, preview)
        clock("2027-04-01 12:00")
        clear_old_drafts()
    page = browse(owner).get(draft.get_absolute_url())
    assert (page.status_code, page.context["closed"].fate) == (410, fate)
    assert browse(office).get(draft.get_absolute_url()).status_code == 404


def test_renaming_to_a_teammates_name_asks_first(client, league, players):
    address = reverse("edit-player", args=[league.pk, players[0].pk])
    assert list(client.post(address, {"name": "Bram Oakes"}).context["form"].errors) == [
        "someone_else"
    ]
    client.post(address, {"name": "Bram Oakes", "someone_else": "on"})
    assert Player.objects.filter(name="Bram Oakes").count() == 2
