"""Two records that are one person, and a person who is erased."""

from datetime import date

import pytest
from django.apps import apps

from finals.models import Final
from finals.rules.trip import CashReason
from finals.services import trip
from leagues.identity.services.merges import merge_players, preview_merge, undo_merge
from leagues.models import Player
from leagues.references import PLAYER_REFERENCES
from leagues.services.games import publish_game
from tests.build import add_players, entry, pub_league
from tests.finals.build import finished_pub
from tests.leagues.steps import HISTORY, refused, tuesday


@pytest.fixture
def pubs(circuit, office):
    """The Crown's table is Ada, Bo, Cy, Di, Ed, Flo, and The Fox's is Gus, Hal, Ivy."""

    def pub(name, names):
        players = add_players(pub_league(name, circuit.north.region, office), office, names.split())
        circuit.players |= {each.name: each for each in players}
        return finished_pub(name, circuit.north.region, office, players=players)

    return pub("The Crown", "Ada Bo Cy Di Ed Flo"), pub("The Fox", "Gus Hal Ivy")


def merge(circuit, kept, duplicate, how=merge_players):
    return how(circuit.players[kept], circuit.players[duplicate], actor=circuit.office)


def everything():
    """All of the finals' rows, without the count of changes to a season's pages."""
    return {
        model: [row | {"revision": 0} for row in model.objects.order_by("pk").values()]
        for model in apps.get_app_config("finals").get_models()
    }


@pytest.mark.usefixtures("page_cache")
def test_the_kept_players_own_table_follows_a_merge_and_its_undoing(circuit, pubs, office, browse):
    def marks_a_seat_elsewhere():
        return "Has another seat" in browse().get(pubs[0].season.get_absolute_url()).text

    circuit.award()
    before = marks_a_seat_elsewhere()
    merged = merge(circuit, "Flo", "Gus")
    during = marks_a_seat_elsewhere()
    undo_merge(merged.merge, actor=office)
    assert (before, during, marks_a_seat_elsewhere()) == (False, True, False)


@pytest.mark.usefixtures("pubs")
def test_a_merge_never_gives_two_seats_or_two_places(circuit):
    circuit.award()
    with refused("cannot_merge") as refusal:
        merge(circuit, "Ada", "Gus")
    assert "Each has a seat at The North regional, Round 0" in str(refusal.value)
    circuit.decline("Gus")
    merge(circuit, "Ada", "Gus")
    circuit.play("Ada Cy Bo Hal")
    with refused("cannot_merge") as refusal:
        merge(circuit, "Bo", "Hal")
    assert "cannot list one person twice" in str(refusal.value)
    circuit.players["Gus"].refresh_from_db()
    with refused("merged"):
        circuit.add_seat("Gus", circuit.may)


def test_a_merge_shows_its_effect_on_seats_and_moves_none(circuit, pubs, office, clock):
    crown, _ = pubs
    [circuit.players["Dee"]] = add_players(crown.season.league, office, ["Dee"])
    crown.season.weeks.filter(number=2).update(outcome="rest")
    fourth = entry([None, None, None, circuit.players["Dee"], None], tuesday(2))
    publish_game(crown.season, fourth, actor=office, override=HISTORY)
    circuit.award()
    assert merge(circuit, "Di", "Dee", preview_merge).notes[-1] == (
        "By the standings of The Crown (North), Di would gain a seat and Cy would lose a seat at "
        "The North regional, Round 0. No seat moves until head office chooses."
    )
    merged = merge(circuit, "Di", "Dee").merge
    assert circuit.holders() == ["Ada", "Bo", "Cy", "Gus", "Hal", "Ivy"]
    clock("2027-04-02 12:00")
    circuit.decline("Ada")
    circuit.decline("Bo")
    assert len(crown.season.qualification.window) == 5
    circuit.review(crown.season, move=False)
    assert circuit.holders() == ["Cy", "Di", "Ed", "Gus", "Hal", "Ivy"]
    with refused(*["seat_depends"] * 3):
        undo_merge(merged, actor=office)


@pytest.mark.usefixtures("pubs")
def test_a_merge_of_two_winners_shows_the_cash_and_is_undone_exactly(circuit, office, clock):
    circuit.award()
    circuit.play("Gus Hal Ivy Ada")
    circuit.stacks(circuit.november, Gus=600, Hal=400)
    circuit.stacks(circuit.may, Flo=500, Ed=500)
    trip.set_travelling(circuit.championship, circuit.players["Gus"], False, actor=office)
    before = everything()
    merged = merge(circuit, "Flo", "Gus")
    assert "is due £800 for the one from May" in merged.notes[-1]
    assert circuit.players["Gus"].pk not in str(everything())
    assert circuit.cash() == [("Flo", 80_000, "second_holiday")]
    undo_merge(merged.merge, actor=office)
    assert everything() == before

    merged = merge(circuit, "Flo", "Gus")
    clock("2027-04-02 12:00")
    flo = circuit.players["Flo"]
    trip.set_paid(circuit.championship, flo, CashReason.SECOND_HOLIDAY, True, actor=office)
    with refused("seat_depends"):
        undo_merge(merged.merge, actor=office)


def test_erasing_a_young_winner_ends_their_links_and_does_not_seat_them(circuit):
    circuit.stacks(circuit.november, Ada=600, Bo=400)
    ada = Player.objects.filter(name="Ada")
    ada.update(born_on=date(2008, 1, 1))
    for reference in PLAYER_REFERENCES:
        if reference.model._meta.app_label == Final._meta.app_label:
            reference.erase(reference.rows_of(ada.get()))
    ada.update(born_on=None)
    assert (circuit.table(), circuit.offer("Ada", circuit.november).link_version) == (
        {"Bo": 400},
        2,
    )
