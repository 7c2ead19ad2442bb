"""Whoever is dealt into a final's live game has used their seat, with or without the door list."""

import pytest

from finals.live import OrderAdapter
from finals.services import answers, overrides
from leagues.live.adapters.base import PublishOptions
from leagues.live.rules.actions import Arrival, Removal
from leagues.live.services.closing import publish_tournament
from leagues.live.services.drawing import discard_tournament, start_tournament
from leagues.live.services.playing import act
from tests.build import london, override
from tests.leagues.live.tables import play_out
from tests.leagues.steps import refused

pytestmark = pytest.mark.usefixtures("crown")


def draw(circuit, names):
    competition = OrderAdapter(circuit.north)
    return start_tournament(competition, circuit.ids(names), actor=circuit.office).tournament


def finishers(circuit, tournament):
    publish_tournament(play_out(tournament, circuit.office), PublishOptions(), actor=circuit.office)
    return circuit.names(circuit.north.finishers.values_list("player", flat=True))


def door(circuit):
    offers = [circuit.offer(name) for name in ("Ada", "Bo", "Cy")]
    return [(each.state, bool(each.checked_in_at)) for each in offers]


def test_an_unanswered_offer_does_not_run_out_at_the_table(circuit, office, clock):
    circuit.change(circuit.north, reply_by=london("2027-05-15 12:00"))
    clock("2027-05-15 11:50")
    tournament = act(draw(circuit, "Ada Bo"), Arrival(tuple(circuit.ids("Cy"))), actor=office)
    clock("2027-05-15 15:00")
    assert finishers(circuit, tournament) == "Ada Bo Cy"


def test_someone_barred_during_the_game_keeps_their_place_in_it(circuit, clock):
    clock("2027-05-15 12:00")
    tournament = draw(circuit, "Ada Bo Cy")
    circuit.bar("Cy")
    assert finishers(circuit, tournament) == "Ada Bo Cy"


def test_nobody_can_take_the_seat_of_someone_in_the_game(circuit, crown, office):
    draw(circuit, "Ada Bo Cy")
    with refused("at_a_table"):
        answers.decline_offer(circuit.offer("Cy"), actor=office)
    with refused("at_a_table"):
        overrides.withdraw_offer(circuit.offer("Cy"), actor=office, override=override("seat_held"))
    with refused("at_a_table"):
        circuit.check_in("Cy", arrived=False)
    circuit.set_table(crown, "Ada Bo Di Cy")
    with refused("checked_in"):
        circuit.review(crown, move=True)


def test_a_mistaken_tick_or_draw_leaves_the_door_list_as_it_was(circuit, office, clock):
    circuit.check_in("Ada")
    circuit.accept("Bo")
    clock("2027-05-15 11:50")
    first, second = draw(circuit, "Ada Bo Cy"), draw(circuit, "Ada Bo")
    assert door(circuit) == [("accepted", True)] * 3
    act(first, Removal(*circuit.ids("Cy")), actor=office)
    discard_tournament(first, actor=office)
    assert door(circuit) == [("accepted", True), ("accepted", True), ("open", False)]
    discard_tournament(second, actor=office)
    assert door(circuit) == [("accepted", True), ("accepted", False), ("open", False)]
