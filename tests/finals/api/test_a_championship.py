"""From a round's end to Las Vegas, by the API alone."""

from datetime import date

from leagues.models import League, Player
from tests.api import faults, setting_aside
from tests.finals.api.world import reorder
from tests.finals.stages import PASSED_DOWN, offered


def holders(caller, final):
    offers = caller.rows(f"{final}offers/")
    return {each["name"]: each for each in offers if each["state"] in ("open", "accepted")}


def test_seats_pass_down_carry_over_and_end_in_a_balanced_table(
    as_office, as_owner, as_visitor, regional, november, may, championship, pubs, office
):
    here, first, second = (
        f"regionals/{regional.pk}/",
        f"nationals/{november.pk}/",
        f"nationals/{may.pk}/",
    )
    awarded = as_office.post(f"{here}qualify/", 200)
    assert (awarded["qualifiers"], awarded["national_seats"]) == (12, 1)
    assert (awarded["waiting"], awarded.pop("warnings")) == ([], [])
    assert as_visitor.get(here) == awarded

    offer = holders(as_visitor, here)["The Crown 2"]["id"]
    assert faults(as_owner.post(f"offers/{offer}/carry/", 409)) == [("cannot_carry", None)]
    declined = as_owner.post(f"offers/{offer}/decline/", 200)
    assert declined["state"] == "declined"
    assert declined["effects"][-1]["detail"] == offered("The Crown 4", "4th")
    story = as_visitor.get(f"seats/{declined['seat']}/")["story"]
    assert story == PASSED_DOWN
    assert as_owner.post(f"offers/{offer}/decline/", 200)["effects"] == []
    assert faults(as_owner.post(f"offers/{offer}/accept/", 409)) == [("offer_closed", None)]

    ada, bram, cleo = order = [pub.players[0].pk for pub in pubs[:3]]
    result = as_office.put(f"{here}result/", order=order)
    assert result["version"] == 1
    assert [(each["player"], each["kind"], each["label"]) for each in result["awards"]] == [
        (ada, "seat", "A seat at the November national"),
        (bram, "prize", "£100"),
        (cleo, "prize", "£50"),
    ]
    assert as_visitor.get(f"{here}result/")["order"] == order

    [seat] = as_visitor.column(f"{first}offers/", "id")
    assert as_owner.post(f"offers/{seat}/carry/", 200)["state"] == "carried"
    assert as_visitor.column(f"{second}offers/?state=open", "player") == [ada]
    for final, player in ((first, bram), (first, cleo), (second, bram)):
        as_office.post(f"{final}seats/", player=player, override=setting_aside("no_seat"))
    for final, stacks in (
        (first, {bram: 160_000, cleo: 40_000}),
        (second, {ada: 50_000, bram: 200_000}),
    ):
        sent = [{"player": player, "chips": chips} for player, chips in stacks.items()]
        as_office.put(f"{final}result/", stacks=sent)

    vegas = f"championships/{championship.pk}/vegas/"
    table = {each["player"]: each["chips"] for each in as_visitor.get(vegas)["table"]}
    assert table == {bram: 200_000, ada: 50_000, cleo: 50_000}
    assert set(as_office.get(vegas)["birth_date_needed"]) == set(order)
    refused = as_office.put(f"{vegas}result/", 409, order=order)
    assert faults(refused) == [("birth_date_needed", None)]

    Player.objects.update(born_on=date(1980, 1, 1))
    as_office.patch(f"players/{cleo}/", born_on="2008-01-01")
    paid = as_office.post(f"{vegas}payments/", 200, player=cleo, reason="under_age", paid=True)
    assert {(c["player"], c["pence"], c["reason"], c["paid"]) for c in paid["cash"]} == {
        (bram, 80_000, "second_holiday", False),
        (cleo, 80_000, "under_age", True),
    }
    for caller in (as_owner, as_visitor):
        shown = caller.get(vegas)
        assert not shown.keys() & {"cash", "overpaid", "holidays", "birth_date_needed"}
        assert cleo not in str(shown)
    at_home = as_office.post(f"{vegas}travel/", 200, player=ada, travels=False)
    assert [each["player"] for each in at_home["table"]] == [bram]
    assert as_office.put(f"{vegas}result/", order=[bram])["version"] == 1
    assert as_visitor.get(f"{vegas}result/")["order"] == [bram]


def test_a_slow_pub_waits_with_each_cause_until_it_is_overridden(
    as_office, as_visitor, regional, pubs
):
    here = f"regionals/{regional.pk}/"
    slow = [pub.season for pub in pubs[:2]]
    for season in slow:
        season.weeks.filter(number__gt=8).update(outcome="pending", settled_at=None)
    both = ("weeks_open", "too_few_games")
    awarded = as_office.post(f"{here}qualify/", 200)
    assert awarded["waiting"] == [{"season": s.pk, "code": code} for s in slow for code in both]
    assert (awarded["qualifiers"], awarded["national_seats"]) == (6, 0)
    assert [each["code"] for each in awarded["warnings"]] == ["no_national_seats"]

    League.objects.filter(pk=slow[0].league_id).update(visibility="unlisted")
    assert {each["season"] for each in as_visitor.get(here)["waiting"]} == {slow[1].pk}
    excused = {"override": setting_aside(*both), "seasons": [slow[0].pk]}
    awarded = as_office.post(f"{here}qualify/", 200, **excused)
    assert awarded["qualifiers"] == 9
    assert {each["season"] for each in awarded["waiting"]} == {slow[1].pk}
    for listed in ("offers", "seats"):
        shown = str(as_visitor.rows(f"{here}{listed}/"))
        assert (slow[0].league_id in shown, "at The Crown" in shown) == (False, False)

    assert as_office.post(f"{here}close-list/", 200)["list_closed"]
    closed = as_office.post(f"{here}qualify/", 200, override=setting_aside(*both))
    assert (closed["qualifiers"], closed["warnings"][0]["code"]) == (9, "list_closed")


def test_a_tie_is_named_in_the_preview_and_settled_by_a_draw(as_office, regional, pubs, office):
    here, crown = f"regionals/{regional.pk}/", pubs[0]
    reorder(crown, crown.players, office, places=[1, 2, 3, 3, 5, 6, 7, 8])
    level = sorted(each.pk for each in crown.players[2:4])
    [needed] = as_office.get(f"{here}qualify/")["draws_needed"]
    assert sorted(each["player"] for each in needed["players"]) == level
    [awarded] = as_office.post(f"rounds/{regional.round_id}/qualify/", 200)["regionals"]
    assert awarded["waiting"] == [{"season": crown.season.pk, "code": "tie"}]

    for drawn in (level, level[::-1]):
        as_office.post(f"{here}draws/", 200, season=crown.season.pk, order=drawn)
        assert as_office.column(f"{here}draws/", "player") == drawn
        [league] = as_office.get(f"{here}qualify/")["leagues"]
        assert league["seats"][2]["goes_to"]["player"] == drawn[0]


def test_a_corrected_table_moves_no_seat_until_it_is_reviewed(as_office, regional, pubs, office):
    here, crown = f"regionals/{regional.pk}/", pubs[0]
    as_office.post(f"{here}qualify/", 200)
    first, second, third, fourth, *rest = crown.players
    reorder(crown, [first, second, fourth, third, *rest], office)
    assert as_office.rows(f"{here}changes/") == [
        {
            "season": crown.season.pk,
            "gaining": [fourth.pk],
            "losing": [third.pk],
            "needs_draw": [],
            "gave_up": [],
        }
    ]
    assert third.name in holders(as_office, here)
    as_office.post(f"{here}changes/", 200, season=crown.season.pk, move_seats=True)
    assert holders(as_office, here).keys() & {third.name, fourth.name} == {fourth.name}
    assert as_office.rows(f"{here}changes/") == []


def test_a_result_is_corrected_with_its_version_and_a_reason(as_office, regional, november, pubs):
    here = f"regionals/{regional.pk}/"
    as_office.post(f"{here}qualify/", 200)
    ada, bram, *_, unseated = [each.pk for each in pubs[0].players]
    wrong = as_office.put(f"{here}result/", 400, order=[ada, ada, unseated])
    assert faults(wrong) == [("listed_twice", "order"), ("no_seat", "order")]
    as_office.put(f"{here}result/", order=[ada, bram])

    swapped = {"order": [bram, ada]}
    assert faults(as_office.put(f"{here}result/", 409, **swapped)) == [("stale_version", "version")]
    assert faults(as_office.put(f"{here}result/", 400, **swapped, version=1)) == [
        ("required", "reason")
    ]
    corrected = as_office.put(f"{here}result/", **swapped, version=1, reason="A slip")
    assert (corrected["version"], corrected["needs_review"]) == (2, True)
    assert as_office.column(f"{here}changes/", "gaining") == [[bram]]
    as_office.post(f"{here}changes/", 200, move_seats=True)
    assert as_office.column(f"nationals/{november.pk}/seats/", "player") == [bram]

    stacks = {"stacks": [{"player": bram, "chips": 9000}], "chips_in_play": 8000}
    too_many = as_office.put(f"nationals/{november.pk}/result/", 400, **stacks)
    assert faults(too_many) == [("too_many_chips", "stacks")]


def test_a_payment_stays_in_view_once_a_correction_means_it_was_not_due(finals_world, as_office):
    vegas, rival = f"championships/{finals_world['finished']}/vegas/", finals_world["rival"]
    as_office.patch(f"players/{rival}/", born_on="2008-01-01")
    paid = as_office.post(f"{vegas}payments/", 200, player=rival, reason="under_age", paid=True)
    assert paid["overpaid"] == []
    as_office.patch(f"players/{rival}/", born_on="1988-01-01")
    assert as_office.get(vegas)["overpaid"] == [each for each in paid["cash"] if each["paid"]] != []
