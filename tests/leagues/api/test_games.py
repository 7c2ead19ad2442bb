from datetime import timedelta

import pytest

from tests.api import ROOT, faults, placings, setting_aside
from tests.build import NAMES, TUESDAY

DEADLINE = "2027-02-08 00:00"


@pytest.fixture
def games(season):
    return f"seasons/{season.pk}/games/"


@pytest.fixture
def standings(season, as_visitor):
    def read():
        rows = as_visitor.rows(f"seasons/{season.pk}/standings/")
        return [(row["rank"], row["name"], row["points"]) for row in rows]

    return read


@pytest.fixture
def result(players):
    return {"played_on": TUESDAY, "placings": placings(players[:3])}


def test_eleven_players_score_as_in_the_book(as_owner, games, players, standings):
    game = as_owner.post(games, played_on=TUESDAY, placings=placings(players))
    book = [1940, 1400, 1110, 820, 530, 340, 200, 160, 120, 80, 40]
    assert [placing["points"] for placing in game["placings"]] == book
    assert standings() == list(zip(range(1, 12), NAMES, book, strict=True))
    assert (game["version"], game["ranked"], game["warnings"]) == (1, True, [])
    assert game["url"] == f"http://testserver/games/{game['id']}/"


def test_the_same_game_again_is_200_and_another_in_its_week_is_409(
    as_owner, games, players, result
):
    game = as_owner.post(games, **result)
    assert as_owner.post(games, 200, **result) == game
    rival = as_owner.post(games, 409, played_on="2027-01-04", placings=placings(players[:2]))
    assert faults(rival) == [("week_taken", "played_on")]
    assert as_owner.column(games, "id") == [game["id"]]


def test_a_conflict_beside_bad_input_is_400(as_owner, games, players, game):
    twice = as_owner.post(games, 400, played_on=TUESDAY, placings=placings(players[:1] * 2))
    assert faults(twice) == [("listed_twice", "placings"), ("week_taken", "played_on")]


def test_places_come_from_the_list_unless_given_and_points_are_not_rounded(
    as_owner, games, players
):
    order = placings([*players[:4], None])
    order[1]["place"] = order[2]["place"] = 1
    game = as_owner.post(games, played_on=TUESDAY, placings=order)
    assert [(each["name"], each["place"], each["points"]) for each in game["placings"]] == [
        ("Ada Quill", 1, 1243.333333333),
        ("Bram Oakes", 1, 1243.333333333),
        ("Cleo Marsh", 1, 1243.333333333),
        ("Dave Smith", 4, 580),
        (None, 5, 0),
    ]


def test_placings_are_sorted_by_place_and_a_fault_names_the_one_as_sent(as_owner, games, players):
    order = [
        {"player": each.pk, "place": place} for each, place in zip(players, (3, 1, 1), strict=False)
    ]
    stranger = as_owner.post(
        games, 400, played_on=TUESDAY, placings=[{"player": "nobody", "place": 3}, *order[1:]]
    )
    assert stranger["errors"][0]["detail"].startswith("Placing 1: this player is not on the roster")
    game = as_owner.post(games, played_on=TUESDAY, placings=order)
    assert [each["name"] for each in game["placings"]] == ["Bram Oakes", "Cleo Marsh", "Ada Quill"]


def test_history_keeps_its_own_points_and_gains_no_places(as_office, games, players):
    order = [{"player": players[0].pk, "points": 100 / 3}, {"player": players[1].pk, "points": 0}]
    sent = {"played_on": TUESDAY, "placings": order}
    assert faults(as_office.post(games, 400, **sent)) == [("points_need_history", "placings")]
    game = as_office.post(games, **sent, override=setting_aside("history"))
    scores = [(each["place"], each["points"]) for each in game["placings"]]
    assert scores == [(None, 33.333333333), (None, 0)]
    assert as_office.post(games, 200, **sent, override=setting_aside("history")) == game


def test_too_many_placings_are_refused_without_reading_each(as_owner, games):
    reply = as_owner.post(games, 400, played_on=TUESDAY, placings=["nonsense"] * 1001)
    detail = "A game can have at most 1,000 players."
    assert reply["errors"] == [{"code": "max_length", "detail": detail, "attr": "placings"}]


def test_a_late_result_is_refused_but_kept_until_an_override_publishes_it(
    clock, as_owner, as_office, games, result, standings
):
    clock(DEADLINE)
    late = as_owner.post(games, 409, **result)
    assert faults(late) == [("deadline_passed", None)]
    assert as_owner.post(games, 409, **result) == late
    kept = as_owner.get(f"games/{late['game']}/")
    assert (kept["status"], kept["placings"][0]["points"], standings()) == ("late", None, [])

    as_owner.post(games, 403, **result, override=setting_aside("deadline_passed"))
    assert as_office.post(games, 409, **result, override=setting_aside("week_taken", "x")) == late
    unexplained = as_office.post(games, 400, **result, override={"codes": ["deadline_passed"]})
    assert faults(unexplained) == [("required", "override.reason")]
    published = as_office.post(games, **result, override=setting_aside("deadline_passed"))
    assert (published["id"], standings()[0]) == (late["game"], (1, "Ada Quill", 1620))


def test_a_result_that_waits_on_an_extension_is_202_until_that_is_granted(
    clock, season, as_owner, as_office, games, result, standings
):
    asked = as_owner.post(f"weeks/{season.weeks.first().pk}/extension/", reason="Away")
    clock(DEADLINE)
    held = as_owner.post(games, 202, **result)
    assert (held["status"], standings()) == ("held", [])
    assert as_owner.post(games, 202, **result) == held
    granted = as_office.post(f"extensions/{asked['id']}/grant/", 200, due_on="2027-02-14")
    assert (granted["state"], granted["due_on"]) == ("granted", "2027-02-14")
    assert standings()[0] == (1, "Ada Quill", 1620)


def test_of_two_rival_corrections_the_second_is_told(as_owner, game, players, standings):
    path = f"games/{game.pk}/"
    swapped = {"played_on": TUESDAY, "placings": placings(players[1::-1])}
    bare = as_owner.put(path, 400, **swapped)
    assert sorted(faults(bare)) == [("required", "reason"), ("required", "version")]
    assert as_owner.put(path, **swapped, version=1, reason="Swapped")["version"] == 2
    swapped["placings"].reverse()
    rival = as_owner.put(path, 409, **swapped, version=1, reason="No")
    assert faults(rival) == [("stale_version", "version")]
    assert standings() == [(1, "Bram Oakes", 1580), (2, "Ada Quill", 1040)]


def test_a_correction_after_the_deadline_goes_to_head_office(
    clock, as_owner, as_office, game, players, standings
):
    clock(DEADLINE)
    order = placings([players[1], players[0], players[2]])
    asked = as_owner.put(
        f"games/{game.pk}/", 202, played_on=TUESDAY, placings=order, version=1, reason="Swapped"
    )
    assert asked["changes"] == ["Bram Oakes: 2nd to 1st", "Ada Quill: 1st to 2nd"]
    assert as_office.rows("corrections/?state=waiting") == [asked]
    assert standings()[0][1] == "Ada Quill"
    granted = as_office.post(f"corrections/{asked['id']}/grant/", 200, answer="Fine")
    assert (granted["state"], granted["answer"], standings()[0][1]) == (
        "granted",
        "Fine",
        "Bram Oakes",
    )
    refusal = as_office.post(f"corrections/{asked['id']}/refuse/", 409)
    assert faults(refusal) == [("already_answered", None)]


def test_the_public_sees_which_rule_was_set_aside_but_not_who_or_why(
    clock, as_owner, as_office, as_outsider, game, standings
):
    path = f"games/{game.pk}/"
    as_owner.post(f"{path}withdraw/", 200, version=1, reason="Wrong night")
    assert standings() == []
    clock(DEADLINE)
    assert faults(as_owner.post(f"{path}reinstate/", 409)) == [("deadline_passed", None)]
    as_office.post(f"{path}reinstate/", 200, override=setting_aside("deadline_passed"))

    public, private = as_outsider.rows(f"{path}versions/"), as_owner.rows(f"{path}versions/")
    assert [(each["change"], each["overridden"]) for each in public] == [
        ("entered", []),
        ("withdrawn", []),
        ("reinstated", ["deadline_passed"]),
    ]
    assert not {"actor", "reason"} & {name for each in public for name in each}
    assert private[2] == {**public[2], "actor": "Olive Office", "reason": "The pub was flooded"}
    [entry] = as_owner.rows("audit/?overrides=true")
    assert entry["sentence"] == "reinstated the game of Tue 5 Jan 2027 in The Crown"


def test_a_page_of_games_ends_early_when_they_have_many_placings(
    as_office, as_visitor, games, players, clock, monkeypatch
):
    monkeypatch.setattr("leagues.api.games.MAX_PLACINGS", 6)
    clock("2027-01-27 12:00")
    for week, size in enumerate([3, 3, 7, 3]):
        played_on = TUESDAY + timedelta(weeks=week)
        as_office.post(games, played_on=played_on, placings=placings(players[:size]))
    for address in (games, f"games/?limit=1000&player={players[0].pk}"):
        pages, path = [], address
        while path:
            page = as_visitor.get(path)
            pages.append([len(game["placings"]) for game in page["results"]])
            path = (page["next"] or "").partition(ROOT)[2]
        assert pages == [[3, 3], [7], [3]]
