from finals.rules.trip import CashReason
from finals.services import answers, overrides, planning, qualifying, trip
from finals.services.answers import set_checked_in
from finals.services.sweep import sweep_offers
from leagues.models import Player
from tests.access import SECRET
from tests.build import london, override
from tests.finals.services.circuit import Circuit

ACTIONS = "final. finals. manager. offer. regional. seat. seats. trip."
MAILS = "offer champion"
NAMES = "Adaline Bosworth Cyprian Diantha=Edmund Florian Gustave"


def act(fixture):
    office, clock = fixture("office"), fixture("clock")
    clock("2027-04-01 12:00")
    circuit = Circuit(office)
    planning.delete_unused(circuit.regional("South"), actor=office)
    manager, _ = planning.add_manager(circuit.north, "manager@example.com", actor=office)
    planning.remove_manager(manager, actor=office)
    season = circuit.pub(NAMES)
    season.league.memberships.create(user=office)
    Player.objects.update(email="player@example.com")
    qualifying.choose_seat(circuit.players["Adaline"], season, actor=office)
    circuit.award()
    qualifying.set_list_closed(circuit.north, True, actor=office)
    circuit.draw(season, "Diantha Edmund")
    _answer_or_not(circuit, clock)
    _make_exceptions(circuit)
    circuit.set_table(season, NAMES.replace("=", " "))
    circuit.review(season, move=False)
    _play_to_the_end(circuit)


def _answer_or_not(circuit, clock):
    answers.replace_link(circuit.offer("Adaline"), actor=circuit.office)
    for arrived in (True, False):
        set_checked_in(circuit.offer("Adaline"), arrived, actor=circuit.office)
    answers.accept_offer(circuit.offer("Adaline"), actor=circuit.office)
    circuit.accept("Bosworth")
    circuit.change(circuit.north, reply_by=london("2027-05-01 12:00"), place="The Corn Exchange")
    for when in ("2027-04-30 12:00", "2027-05-01 12:00"):
        clock(when)
        sweep_offers()
    circuit.bar("Diantha", grounds=SECRET)
    sweep_offers()


def _make_exceptions(circuit):
    codes = override("offer_closed", "out_of_reach", reason=SECRET)
    terms = {"actor": circuit.office, "override": codes}
    overrides.restore_offer(circuit.offer("Cyprian"), **terms)
    extra = circuit.offer("Cyprian")
    taken = override("seat_held", reason=SECRET)
    overrides.withdraw_offer(extra, actor=circuit.office, override=taken)
    overrides.give_empty_seat(extra.seat, circuit.players["Gustave"], **terms)


def _play_to_the_end(circuit):
    office, championship, winner = circuit.office, circuit.championship, circuit.players["Bosworth"]
    circuit.play("Adaline Bosworth")
    circuit.play("Bosworth Adaline", reason=SECRET)
    circuit.review(move=True)
    circuit.stacks(circuit.november, Bosworth=6000, Edmund=4000)
    circuit.stacks(circuit.may, Bosworth=6000, Florian=4000)
    trip.set_paid(championship, winner, CashReason.SECOND_HOLIDAY, True, actor=office)
    trip.set_travelling(championship, circuit.players["Florian"], False, actor=office)
    circuit.play("Edmund Bosworth", circuit.trip_final)
    circuit.take_back(circuit.trip_final, reason=SECRET)
