import pytest

from leagues.office.services.places import add_region
from leagues.office.services.rounds import open_round
from leagues.services.reports import PER_ADDRESS_AN_HOUR
from tests.api import faults, placings, setting_aside
from tests.build import MONDAY, TUESDAY, pub_league


@pytest.fixture
def week(season):
    return f"weeks/{season.weeks.first().pk}/"


def test_weeks_give_the_first_late_instant_and_follow_the_clock(clock, as_visitor, season, game):
    clock("2027-02-15 00:00")
    weeks = as_visitor.rows(f"seasons/{season.pk}/weeks/")
    assert [each["state"] for each in weeks] == ["published", "void"] + ["open"] * 5 + [
        "upcoming"
    ] * 5
    assert [each["game"] for each in weeks[:2]] == [game.pk, None]
    assert weeks[0]["deadline"] == "2027-02-08T00:00:00Z"
    assert (weeks[7]["deadline"], weeks[7]["due_on"]) == ("2027-03-29T00:00:00+01:00", "2027-03-28")


def test_a_rest_leaves_the_due_list_until_it_is_taken_back(as_owner, week):
    rested = as_owner.post(f"{week}rest/", 200, note="Quiz night")
    assert (rested["state"], rested["note"], as_owner.rows("due/")) == ("rest", "Quiz night", [])
    assert as_owner.delete(f"{week}rest/", 200)["state"] == "open"
    [due] = as_owner.rows("due/")
    assert (due["week"]["number"], due["urgent"], due["draft"]) == (1, False, None)


def test_a_game_in_a_rest_week_comes_with_a_warning(as_owner, season, week, players):
    as_owner.post(f"{week}rest/", 200)
    game = as_owner.post(
        f"seasons/{season.pk}/games/", played_on=TUESDAY, placings=placings(players)
    )
    assert [each["code"] for each in game["warnings"]] == ["replaces_rest"]


def test_refusing_an_extension_after_the_deadline_voids_the_week(clock, as_owner, as_office, week):
    asked = as_owner.post(f"{week}extension/", reason="Away")
    assert as_owner.post(f"{week}extension/", 200, reason="Away") == asked
    assert as_office.rows("board/extensions/") == [asked]
    clock("2027-02-08 00:00")
    assert as_office.post(f"{week}refuse-extension/", 200, answer="No")["state"] == "void"
    assert as_owner.get(f"extensions/{asked['id']}/")["answer"] == "No"
    later = {"due_on": "2027-02-20"}
    assert faults(as_office.post(f"{week}extend/", 409, **later)) == [("deadline_passed", None)]
    reopened = as_office.post(
        f"{week}extend/", 200, **later, override=setting_aside("deadline_passed")
    )
    assert (reopened["state"], reopened["deadline"]) == ("open", "2027-02-21T00:00:00Z")


def test_a_whole_region_rests_or_gets_more_time_in_one_call(
    office, as_office, region, other_league, league
):
    pub_league("The Ship", add_region(actor=office, name="South"), office)
    open_round(actor=office, name="Winter", starts_on=MONDAY)
    assert as_office.post("board/rest/", 200, week_of=TUESDAY, region=region.pk) == {"changed": 2}
    seasons = as_office.rows("seasons/")
    first_weeks = [as_office.rows(f"seasons/{each['id']}/weeks/")[0] for each in seasons]
    assert {each["league_name"]: each["state"] for each in first_weeks} == {
        "The Crown": "rest",
        "The Swan": "rest",
        "The Ship": "open",
    }
    everywhere = {"week_of": "2027-01-12", "region": None, "due_on": "2027-03-01"}
    assert as_office.post("board/extend/", 200, **everywhere) == {"changed": 3}
    assert faults(as_office.post("board/rest/", 400, week_of=TUESDAY)) == [("invalid", None)]
    unknown = as_office.post("board/rest/", 400, weeks=[first_weeks[0]["id"], "nosuchweek"])
    assert faults(unknown) == [("does_not_exist", "weeks")]


def test_the_board_lists_what_needs_attention_until_it_is_dealt_with(
    clock, as_office, as_owner, season, players
):
    clock("2027-02-23 12:00")
    late = as_owner.post(
        f"seasons/{season.pk}/games/", 409, played_on=TUESDAY, placings=placings(players)
    )
    report = as_owner.post(f"seasons/{season.pk}/reports/", message="Where is week 1?")
    quiet = dict.fromkeys(as_office.get("board/"), 0) | {"last_backup_at": None}
    busy = {"late_results": 1, "voided": 2, "nearly_due": 1, "short_seasons": 1, "reports": 1}
    assert as_office.get("board/") == quiet | busy
    assert as_office.get("board/?region=elsewhere") == quiet
    assert as_office.column("board/late-results/", "id") == [late["game"]]
    assert as_office.column("board/nearly-due/", "number") == [4]
    [short] = as_office.column("board/short-seasons/", "progress")
    assert short == {"games": 0, "min_games": 10, "unsettled": 9, "final": False, "short": True}

    as_office.post("board/let-voids-stand/", 200, weeks=as_office.column("board/voided/", "id"))
    as_office.post(f"weeks/{season.weeks.first().pk}/let-void-stand/", 200)
    as_office.post(f"seasons/{season.pk}/note-shortfall/", 200)
    as_office.post("board/resolve-reports/", 200, reports=[report["id"]])
    assert as_office.get("board/") == quiet | {"nearly_due": 1}


def test_a_visitors_report_reaches_the_organiser(as_visitor, as_owner, season, game):
    sent = as_visitor.post(f"seasons/{season.pk}/reports/", message="I won", game=game.pk)
    [report] = as_owner.rows("reports/?resolved=false")
    assert (report["id"], report["message"], report["game"]) == (sent["id"], "I won", game.pk)
    assert (
        as_owner.post(f"reports/{sent['id']}/resolve/", 200)["resolved_at"]
        == "2027-01-05T23:00:00Z"
    )
    assert as_owner.rows("reports/?resolved=false") == []


def test_a_flood_of_reports_is_429(as_visitor, season):
    path = f"seasons/{season.pk}/reports/"
    for number in range(PER_ADDRESS_AN_HOUR):
        as_visitor.post(path, message=f"Mistake {number}")
    assert faults(as_visitor.post(path, 429, message="One more")) == [("too_many_reports", None)]
