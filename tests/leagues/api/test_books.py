"""House, CASA and a league's own scheme, through the API."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.api import faults, setting_aside
from tests.build import NAMES, own_season, roster_of

FRIDAY, THURSDAY = "2026-01-30", "2026-01-29"


def ids_of(season):
    return [player.pk for player in roster_of(season)]


def knocked_out(ids):
    """Each by the player who finished just above."""
    return [{"player": p, "knocked_out_by": by} for p, by in zip(ids, [None, *ids], strict=False)]


def survivors(ids, *stacks):
    chips = dict(zip(ids, stacks, strict=False))
    return [{"player": player, "chips": chips.get(player)} for player in ids]


def codes(reply):
    return [warning["code"] for warning in reply["warnings"]]


def test_a_house_game_is_placed_by_its_chips_and_its_draw_can_follow(as_owner, house):
    ids = ids_of(house)
    placings = survivors(ids[:6], 3000, 8000, 3000)
    placings[4]["hands"], placings[5]["hands"] = ["5h 6s 7c 8d 9h"], ["9♠ 8♠ 7♦ 6♦ 5♣"]
    path = f"seasons/{house.pk}/"
    game = as_owner.post(f"{path}games/", played_on=FRIDAY, placings=placings, dead_chips=900)
    assert (game["number"], game["night"], game["dead_chips"]) == (1, house.nights.get().pk, 900)
    assert [each["place"] for each in game["placings"]] == [1, 2, 2, None, None, None]
    assert game["placings"][4]["hands"] == ["9h 8d 7c 6s 5h"]
    assert codes(game) == ["chip_mismatch", "draw_needed"]
    assert "draw" in game["flag"]

    game["placings"][5]["won_draw"] = True
    game = as_owner.put(f"games/{game['id']}/", **game, reason="Finn cut the higher card")
    assert (game["version"], game["flag"], codes(game)) == (2, "", ["chip_mismatch"])
    rows = [(r["rank"], r["points"], r["chips"]) for r in as_owner.rows(f"{path}standings/")]
    assert rows == [(1, 3, 8000), (2, 2, 3000), (2, 2, 3000), (4, 1, 0), (5, 0, 0), (5, 0, 0)]


def test_a_casa_match_says_whose_bounties_were_taken_and_sets_the_next(
    as_owner, as_outsider, as_visitor, casa
):
    ids, path = ids_of(casa), f"seasons/{casa.pk}/"
    game = as_owner.post(f"{path}games/", played_on=THURSDAY, placings=knocked_out(ids[:5]))
    assert (game["ranked"], codes(game)) == (False, ["unranked"])
    assert "no move recorded" in game["unranked_because"]
    assert set(as_owner.column(f"{path}bounties/", "bounty")) == {100}

    game["moved"] = {"reason": "holiday", "announced_on": "2026-01-26"}
    game = as_owner.put(f"games/{game['id']}/", **game, reason="It was moved")
    winner = game["placings"][0]
    assert (game["ranked"], game["moved"]["was_on"]) == (True, None)
    assert [part["player"] for part in winner["parts"]] == [None, *ids[:2], None]
    top = as_owner.rows(f"{path}bounties/")[0]
    assert (top["player"], top["bounty"]) == (ids[0], pytest.approx((400 + winner["points"]) / 5))
    versions = as_owner.column(f"games/{game['id']}/versions/", "result")
    assert [each["moved"] for each in versions] == [None, game["moved"]]
    for stranger in (as_outsider, as_visitor):
        stranger.get(f"{path}bounties/", 404)


def test_a_reply_sent_back_is_the_same_game(as_owner, owner, season, players, house, casa):
    own = own_season("Our Own", "custom", owner)
    hands = survivors(ids_of(house)[:6], 3000, 9000, 3000)
    hands[5] |= {"hands": ["2c 2d 5h 6h 9s", "As Ks Qs Js 10s"], "won_draw": True}
    moved = {"reason": "poll", "announced_on": "2026-01-20", "was_on": FRIDAY}
    trip = {"moved": moved, "away": {"announced_on": "2026-01-02"}, "played_on": THURSDAY}
    kept = [{"player": player, "points": 7.5} for player in ids_of(casa)[:3]]
    tied = [{"player": player, "place": 1} for player in ids_of(own)[:3]]
    for target, sent in (
        (season, {"placings": [{"player": players[0].pk}, {"player": None}]}),
        (house, {"placings": hands, "number": 2, "dead_chips": 50}),
        (casa, {"placings": knocked_out(ids_of(casa)), **trip}),
        (casa, {"placings": kept, "override": setting_aside("history")}),
        (own, {"placings": tied}),
    ):
        path = f"seasons/{target.pk}/games/"
        game = as_owner.post(path, **{"played_on": target.starts_on, **sent}) | {"warnings": []}
        assert as_owner.post(path, 200, **game) == game
        assert as_owner.put(f"games/{game['id']}/", **game, reason="No change")["version"] == 1


def test_bad_details_are_named_and_nothing_is_stored(as_owner, house, casa):
    club = ids_of(casa)
    games = {house: survivors(ids_of(house)[:6], 8000, 4000, 3000), casa: knocked_out(club[:5])}
    for target, fourth, details, fault in (
        (house, {"hands": ["As As 2d 3d 4d"]}, {}, ("card_twice", "placings")),
        (house, {"hands": ["As Ks"]}, {}, ("hand_not_five", "placings")),
        (house, {"hands": "As Ks Qs Js Ts"}, {}, ("not_a_list", "placings.3.hands")),
        (house, {"chips": 50}, {}, ("too_many_survivors", "placings")),
        (house, {"chips": -50}, {}, ("min_value", "placings.3.chips")),
        (house, {}, {"number": 6}, ("too_many_games", "number")),
        (house, {}, {"number": 0}, ("min_value", "number")),
        (house, {}, {"dead_chips": 2**31}, ("max_value", "dead_chips")),
        (casa, {"knocked_out_by": club[4]}, {}, ("collector_already_out", "placings")),
        (casa, {"knocked_out_by": club[3]}, {}, ("knocked_out_by_self", "placings")),
        (casa, {"knocked_out_by": "nobody"}, {}, ("collector_absent", "placings")),
        (casa, {}, {"moved": {"reason": "event"}}, ("required", "moved.announced_on")),
        (casa, {}, {"away": {"announced_on": "9999-12-31"}}, ("announced_late", "away")),
        (casa, {}, {"away": True}, ("invalid", "away")),
    ):
        placings = [each | fourth if n == 3 else each for n, each in enumerate(games[target])]
        path = f"seasons/{target.pk}/games/"
        reply = as_owner.post(path, 400, played_on=FRIDAY, placings=placings, **details)
        assert faults(reply) == [fault]
        assert not target.games.exists()


def test_a_game_outside_a_players_best_is_marked_as_dropped(as_owner, owner):
    season = own_season("Our Own", "custom", owner, parameters={"best": 1})
    ids, path = ids_of(season)[:2], f"seasons/{season.pk}/games/"
    as_owner.post(path, played_on=THURSDAY, placings=knocked_out(ids))
    game = as_owner.post(path, played_on=FRIDAY, placings=knocked_out(ids[::-1]))
    assert [each["dropped"] for each in game["placings"]] == [False, True]


def test_a_summer_season_is_started_and_given_an_end(as_owner, casa):
    summer = as_owner.post("seasons/", league=casa.league_id, starts_on="2026-07-01", summer=True)
    path = f"seasons/{summer['id']}/"
    ended = as_owner.patch(path, ends_on="2026-08-31")
    assert ended == summer | {"ends_on": "2026-08-31", "summer": True}
    placings = knocked_out(ids_of(casa)[:2])
    assert as_owner.post(f"{path}games/", played_on="2026-07-03", placings=placings)["ranked"]


def test_a_guest_is_marked_on_the_roster_and_in_the_table(as_owner, house):
    roster, ids = f"leagues/{house.league_id}/players/", ids_of(house)
    lena = as_owner.post(roster, name="Lena Fox", adult=True, guest=True)
    assert lena["guest"]
    assert as_owner.post(roster, 200, player=lena["id"])["guest"]
    assert as_owner.post(roster, 200, player=ids[0], guest=True)["guest"]
    assert as_owner.column(f"{roster}?guest=true", "name") == ["Ada Quill", "Lena Fox"]
    assert as_owner.patch(f"{roster}{ids[0]}/", guest=False)["guest"] is False
    placings = survivors([lena["id"], *ids[:5]], 8000, 4000, 3000)
    as_owner.post(f"seasons/{house.pk}/games/", played_on=FRIDAY, placings=placings)
    assert as_owner.column(f"seasons/{house.pk}/standings/", "guest") == [True, *[False] * 5]


def test_a_back_filled_file_is_previewed_with_everyone_whose_total_will_move(as_owner, casa):
    ids, path = ids_of(casa), f"seasons/{casa.pk}/"
    as_owner.post(f"{path}games/", played_on=FRIDAY, placings=knocked_out(ids[2:8]))

    def upload(names):
        rows = zip(range(1, 6), names, ["", *names], strict=False)
        text = "Place,Name,Knocked out by\n" + "".join(f"{n},{p},{by}\n" for n, p, by in rows)
        file = SimpleUploadedFile("match.csv", text.encode())
        return as_owner.upload(f"{path}drafts/", file=file, played_on="2026-01-23").json()

    stale, draft = upload(NAMES[4::-1]), upload(NAMES[:5])
    [game] = draft["preview"]["games"]
    assert [each["knocked_out_by"] for each in game["placings"]] == [None, *ids[:4]]
    moving = {each["player"]: each for each in draft["preview"]["movements"]}
    assert moving.keys() == set(ids[:7])
    assert moving[ids[0]]["rank_before"] is None

    publish = f"drafts/{draft['id']}/publish/"
    early = as_owner.post(publish, 409, seen=stale["fingerprint"])
    assert faults(early) == [("stale_version", None)]
    as_owner.post(publish, seen=draft["fingerprint"])
    table = {row["player"]: row["points"] for row in as_owner.rows(f"{path}standings/")}
    assert all(table[player] == each["points"] for player, each in moving.items())
