import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from leagues.sheets.limits import MAX_BYTES
from tests.api import faults, setting_aside
from tests.build import TUESDAY

SEASON_FILE = b"""Date,Place,Name
2027-01-05,1,Ada Quill
2027-01-05,2,Bram Oakes
2027-01-12,1,Bram Oakes
2027-01-12,2,Ada Quill
"""


@pytest.fixture
def drafts(season, players):
    return f"seasons/{season.pk}/drafts/"


def scores(game):
    return [(each["name"], each["points"]) for each in game["placings"]]


def test_a_pasted_list_is_previewed_and_nobody_is_matched_or_made_silently(
    as_owner, drafts, season, players
):
    draft = as_owner.post(
        drafts, text="1. Ada Quill\n2. Dave Smtih\n3. Lena Fox", played_on=TUESDAY
    )
    path, preview = f"drafts/{draft['id']}/", draft["preview"]
    assert scores(preview["games"][0]) == [
        ("Ada Quill", 1620),
        ("Dave Smtih", 1080),
        ("Lena Fox", 790),
    ]
    assert [each["name"] for each in preview["newcomers"]] == ["Lena Fox"]
    [question] = preview["questions"]
    assert question["suggestions"] == [{"id": players[3].pk, "name": "Dave Smith"}]
    assert as_owner.column("due/", "draft") == as_owner.column("drafts/", "id") == [draft["id"]]
    early = as_owner.post(f"{path}publish/", 400)
    assert [code for code, _ in faults(early)] == ["unanswered", "adult_unconfirmed"]

    as_owner.post(
        f"{path}preview/", 200, answers=[{"key": question["key"], "answer": players[3].pk}]
    )
    published = as_owner.post(f"{path}publish/", adult=True)
    [game] = published["games"]
    assert scores(game) == [("Ada Quill", 1620), ("Dave Smith", 1080), ("Lena Fox", 790)]
    assert as_owner.post(f"{path}publish/", 200, adult=True)["url"] == game["url"]
    assert as_owner.column(f"seasons/{season.pk}/games/", "id") == [game["id"]]
    spent = as_owner.post(f"{path}preview/", 200)
    assert (spent["preview"], spent["published_url"]) == (None, game["url"])
    assert as_owner.rows("drafts/") == []


def test_the_preview_gives_each_error_with_its_row(as_owner, drafts):
    draft = as_owner.post(
        drafts, text="1. Ada Quill\n2. Bram Oakes\n3. Ada Quill", played_on=TUESDAY
    )
    [error] = draft["preview"]["errors"]
    assert error["code"] == "listed_twice"
    assert error["detail"].startswith("Line 3: Ada Quill")
    assert as_owner.post(f"drafts/{draft['id']}/publish/", 400)["errors"] == [error]


def test_a_list_can_be_read_first_out_first(as_owner, drafts):
    draft = as_owner.post(
        drafts, text="Ada Quill\nBram Oakes", played_on=TUESDAY, first_out_first=True
    )
    assert scores(draft["preview"]["games"][0]) == [("Bram Oakes", 1580), ("Ada Quill", 1040)]


def test_a_files_late_games_are_kept_while_the_rest_publish(clock, as_owner, drafts):
    clock("2027-02-08 00:00")
    draft = as_owner.upload(drafts, file=SimpleUploadedFile("season.csv", SEASON_FILE)).json()
    assert [each["status"] for each in draft["preview"]["games"]] == ["late", "published"]
    published = as_owner.post(f"drafts/{draft['id']}/publish/")
    assert [each["status"] for each in published["games"]] == ["late", "published"]
    assert [each["code"] for each in published["warnings"]] == ["deadline_passed"]


def test_head_office_previews_and_loads_a_file_as_history(clock, as_office, drafts):
    clock("2027-06-01 12:00")
    draft = as_office.upload(drafts, file=SimpleUploadedFile("season.csv", SEASON_FILE)).json()
    path, history = f"drafts/{draft['id']}/", setting_aside("history")
    preview = as_office.post(f"{path}preview/", 200, override=history)["preview"]
    assert [each["status"] for each in preview["games"]] == ["published"] * 2
    published = as_office.post(f"{path}publish/", override=history)
    assert [(each["status"], each["is_history"]) for each in published["games"]] == [
        ("published", True)
    ] * 2


def test_a_draft_that_corrects_a_closed_week_becomes_a_request(clock, as_owner, drafts, game):
    clock("2027-02-08 00:00")
    sent = {"text": "Ada Quill\nBram Oakes", "played_on": TUESDAY, "corrects": game.pk}
    assert faults(as_owner.post(drafts, 400, **sent)) == [("required", "version")]
    draft = as_owner.post(drafts, **sent, version=1)
    changes = ["Players changed from 3 to 2", "Cleo Marsh removed: was 3rd"]
    assert draft["preview"]["changes"] == changes
    asked = as_owner.post(f"drafts/{draft['id']}/publish/", 202, reason="Cleo only watched")
    assert as_owner.get(f"corrections/{asked['correction']}/")["changes"] == changes


@pytest.mark.parametrize(
    ("content", "code"),
    [(b"", "empty_file"), (b"\x89PNG\r\n", "wrong_format"), (b"a" * (MAX_BYTES + 1), "too_large")],
    ids=["empty", "photo", "huge"],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(content, code, as_owner, drafts):
    reply = as_owner.upload(drafts, file=SimpleUploadedFile("result.csv", content))
    assert (reply.status_code, faults(reply.json())) == (400, [(code, None)])


def test_a_form_of_endless_fields_is_refused(as_owner, drafts):
    reply = as_owner.upload(drafts, text=["Ada"] * 6000)
    assert (reply.status_code, faults(reply.json())) == (400, [("parse_error", None)])


def test_a_newcomer_can_be_said_to_be_a_player(as_owner, drafts, players):
    draft = as_owner.post(drafts, text="The Fox\nAda Quill", played_on=TUESDAY)
    answers = [{"key": draft["preview"]["newcomers"][0]["key"], "answer": players[2].pk}]
    preview = as_owner.post(f"drafts/{draft['id']}/preview/", 200, answers=answers)["preview"]
    assert (preview["newcomers"], preview["questions"][0]["remembered"]) == ([], True)
    assert scores(preview["games"][0]) == [("Cleo Marsh", 1580), ("Ada Quill", 1040)]


@pytest.mark.parametrize("again", ["The Quill", "Ada Quill (rebuy)", "The Quill - re-entry"])
def test_a_re_entry_under_another_name_scores_once(as_owner, drafts, season, players, again):
    as_owner.post(f"leagues/{season.league_id}/aliases/", name="The Quill", player=players[0].pk)
    text = f"1. Ada Quill\n2. {again}\n3. Bram Oakes"
    draft = as_owner.post(drafts, text=text, played_on=TUESDAY, re_entries=True)
    assert [each["code"] for each in draft["preview"]["warnings"]] == ["re_entry"]
    [game] = as_owner.post(f"drafts/{draft['id']}/publish/")["games"]
    assert scores(game) == [("Ada Quill", 1580), ("Bram Oakes", 1040)]


def test_a_draft_that_has_gone_says_why(as_owner, drafts):
    path = f"drafts/{as_owner.post(drafts, text='Ada Quill', played_on=TUESDAY)['id']}/"
    as_owner.delete(path)
    assert "thrown away" in str(as_owner.post(f"{path}publish/", 404))
