import pytest
from django.core.exceptions import PermissionDenied

from leagues.entry.services.base import answer_questions
from leagues.entry.services.drafts import publish_draft, review_draft
from leagues.models import Draft, Game, Player
from leagues.services import corrections, weeks
from leagues.services.closed_drafts import clear_old_drafts
from tests.build import MONDAY, NAMES, entry, table
from tests.leagues.steps import (
    DEADLINE,
    HISTORY,
    SET_ASIDE,
    draft_of,
    fresh,
    refused,
    tuesday,
    typed,
    week,
)

pytestmark = pytest.mark.usefixtures("players")
PAIR = NAMES[:2]


def test_a_draft_is_not_an_upload(season, owner, clock):
    draft = draft_of(season, owner, typed("Ada Quill", "Noor Haddad"))
    assert review_draft(draft).plans[0].status == "published"
    assert (Game.objects.count(), Player.objects.count()) == (0, 11)
    clock(DEADLINE)
    assert week(season).state == "void"
    assert publish_draft(draft, actor=owner, adult=True).receipts[0].game.status == "late"


def test_new_names_are_confirmed_as_adults_in_one_step(season, league, owner):
    draft = draft_of(season, owner, typed("Noor Haddad", "ada quill", "Otto Lind"))
    with refused("adult_unconfirmed"):
        publish_draft(draft, actor=owner, adult=False)
    publish_draft(draft, actor=owner, adult=True)
    assert [name for _, name, _ in table(season)] == ["Noor Haddad", "Ada Quill", "Otto Lind"]
    assert league.home_players.count() == 13


def test_a_near_match_must_be_answered(season, owner, players):
    draft = draft_of(season, owner, typed("Dave Smtih", "Ada Quill"))
    with refused("unanswered"):
        publish_draft(draft, actor=owner, adult=True)
    answer_questions(draft, {"dave smtih": players[3].pk})
    publish_draft(draft, actor=owner, adult=False)
    assert (table(season)[0][1], Player.objects.count()) == ("Dave Smith", 11)


def test_two_slips_said_to_be_one_player_add_nobody(season, owner, players):
    draft = draft_of(season, owner, typed("Dave Smtih", "Dave Smyth"))
    answer_questions(draft, dict.fromkeys(["dave smtih", "dave smyth"], players[3].pk))
    with refused("listed_twice"):
        publish_draft(draft, actor=owner, adult=True)


def test_a_slip_across_two_games_makes_one_new_player(season, owner, clock):
    clock("2027-01-13")
    second = typed("Noor Hadad", "Ada Quill", played_on=tuesday(2))
    draft = draft_of(season, owner, typed("Noor Haddad", "Ada Quill"), second)
    [question] = review_draft(draft).matching.unanswered
    answer_questions(draft, {question.key: question.suggestions[0].id})
    publish_draft(draft, actor=owner, adult=True)
    assert table(season) == [(1, "Noor Haddad", 3160), (2, "Ada Quill", 2080)]


def test_a_double_tap_lands_in_the_same_place_and_leaves_no_names_behind(season, owner):
    draft = draft_of(season, owner, typed("Noor Haddad", "Ada Quill"), text="Noor Haddad")
    paths = {publish_draft(draft, actor=owner, adult=True).path for _ in range(2)}
    answer_questions(draft, {"noor haddad": "new"})
    assert paths == {Game.objects.get().get_absolute_url()}
    assert Player.objects.count() == 12
    assert "noor" not in str(Draft.objects.values().get()).lower()


def test_one_error_stops_every_game_and_every_new_player(season, owner, clock):
    clock("2027-01-13")
    bad = typed("Ada Quill", "Ada Quill", played_on=tuesday(2))
    draft = draft_of(season, owner, typed("Noor Haddad", "Ada Quill"), bad)
    with refused("listed_twice"):
        publish_draft(draft, actor=owner, adult=True)
    assert (Game.objects.count(), Player.objects.count()) == (0, 11)
    assert fresh(draft).proposal.games[1] == bad


def test_late_games_are_kept_while_the_rest_publish(season, owner, clock):
    clock(DEADLINE)
    draft = draft_of(season, owner, typed(*PAIR), typed(*PAIR, played_on=tuesday(2)))
    publication = publish_draft(draft, actor=owner, adult=False)
    assert [receipt.game.status for receipt in publication.receipts] == ["late", "published"]
    assert (publication.path, table(season)[0][2]) == (season.get_absolute_url(), 1580)


def test_only_those_who_may_override_load_history(season, owner, office, clock):
    clock(DEADLINE)
    draft = draft_of(season, office, typed("Noor Haddad", "Ada Quill"))
    with pytest.raises(PermissionDenied):
        publish_draft(draft, actor=owner, adult=False, override=HISTORY)
    publish_draft(draft, actor=office, adult=True, override=HISTORY)
    assert week(season).state == "published"


def test_a_game_with_no_date_takes_the_forms(season, owner):
    undated = typed(*PAIR, played_on=None)
    with refused("required"):
        draft_of(season, owner, undated)
    assert draft_of(season, owner, undated, played_on=MONDAY).proposal.games[0].played_on == MONDAY


def test_a_second_try_at_a_night_replaces_the_first_only_when_asked_to(season, owner):
    first = draft_of(season, owner, typed(*PAIR))
    assert draft_of(season, owner, typed(*NAMES), overwrite=True) == first
    assert draft_of(season, owner, typed(*NAMES)) == first
    assert draft_of(season, owner, typed(*PAIR)) != first


def test_editing_a_draft_that_was_published_meanwhile_starts_another(season, owner):
    draft = draft_of(season, owner, typed(*PAIR))
    publish_draft(draft, actor=owner, adult=False)
    edited = draft_of(season, owner, typed(*NAMES), replaces=draft)
    assert (edited != draft, edited.result_path, bool(fresh(draft).result_path)) == (True, "", True)


def test_a_draft_of_no_games_publishes_nothing(game, season, owner):
    for draft in (draft_of(season, owner), draft_of(season, owner, corrects=game, version=1)):
        with refused("no_games"):
            publish_draft(draft, actor=owner, adult=False)


@pytest.mark.parametrize("name", ["", " ", "x" * 81])
def test_a_new_name_must_fit(season, owner, name):
    with refused("invalid"):
        publish_draft(draft_of(season, owner, typed("Ada Quill", name)), actor=owner, adult=True)


def test_a_draft_corrects_a_game_with_both_reasons_on_record(game, season, office, clock):
    clock(DEADLINE)
    draft = draft_of(season, office, typed("Noor Haddad", *PAIR), corrects=game, version=1)
    publish_draft(draft, actor=office, adult=True, reason="Left out.", override=SET_ASIDE)
    assert table(season)[0][1] == "Noor Haddad"
    assert game.versions.last().reason == "Left out. The pub was flooded"


def test_a_correction_into_a_rest_week_warns(game, season, owner, clock):
    clock("2027-01-13")
    weeks.mark_rest([week(season, 2)], actor=owner)
    draft = draft_of(season, owner, typed(*PAIR, played_on=tuesday(2)), corrects=game, version=1)
    assert [warning.code for warning in review_draft(draft).warnings] == ["replaces_rest"]


def test_a_stale_correction_adds_no_players(game, season, players, owner):
    draft = draft_of(season, owner, typed("Noor Haddad", *PAIR), corrects=game, version=1)
    corrections.correct_game(game, entry(players), actor=owner, version=1, reason="Misread")
    with refused("stale_version"):
        publish_draft(draft, actor=owner, adult=True, reason="Left out")
    assert Player.objects.count() == 11


def test_drafts_are_cleared_after_sixty_days(season, owner, clock):
    draft_of(season, owner, typed(*PAIR))
    clock("2027-03-06 23:00")
    assert clear_old_drafts() == 0
    clock("2027-03-06 23:01")
    assert clear_old_drafts() == 1
