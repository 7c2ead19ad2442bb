"""Whatever the championship, whatever people do, and whenever, the seats add up.

For a long search, set SEAT_SEQUENCES to the number of sequences to try.
"""

import os
from contextlib import ExitStack, suppress
from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from finals.models import Final, Offer, Seat
from finals.queries.reviews import changed_tables
from finals.services import answers, overrides, qualifying, reviews
from finals.services.answers import set_checked_in
from finals.services.sweep import sweep_offers
from leagues.models import Player, Season
from pubpoker.shared.problems import Refused
from tests.build import add_players, override, pub_league
from tests.finals.api.world import reorder
from tests.finals.build import finished_pub
from tests.finals.services.circuit import BOOKS_TRIP, Circuit
from tests.finals.services.invariants import Watch
from tests.leagues.steps import fresh

START = "2027-07-01 12:00"
LONG_SEARCH = int(os.environ.get("SEAT_SEQUENCES", "0"))
NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]
PLACES = [None, [1, 2, 3, 3, 5, 6, 7, 8], [1, 2, 3, 4, 4, 4, 7, 8], [1, 1, 3, 4, 5, 6, 6, 8]]
any_one = st.integers(0, 59)
any_order = st.permutations(range(len(NAMES)))
any_championship = st.fixed_dictionaries(
    {
        "carrying": st.none() | st.lists(st.booleans(), min_size=1, max_size=3),
        "trip": st.sampled_from([BOOKS_TRIP, {}]),
        "pass_down_places": st.integers(0, 4),
        "qualifiers_per_seat": st.integers(1, 3),
    }
)
# Each with the seats that it gives to a table of eight.
any_qualifying = st.sampled_from(
    [
        ({"places": 3}, 3),
        ({"places": 1}, 1),
        ({"places": None, "percent": "30"}, 3),
        ({"places": None, "percent": "75", "at_most": 4}, 4),
    ]
)


def one_of(rows, number):
    """Ids are random, so the order must not rest on them if a failure is to be replayed."""
    rows = list(rows)
    return rows[number % len(rows)] if rows else None


def offers(**filters):
    order = ("final__name", "player__name", "offered_at", "state", "in_error")
    return Offer.objects.filter(final__version=0, **filters).order_by(*order)


def holdings():
    return set(Offer.objects.holding().values_list("final", "player"))


class Finals(RuleBasedStateMachine):
    def __init__(self, office, people, pubs, clock):
        super().__init__()
        self.office, self.people, self.pubs, self.clock = office, people, pubs, clock
        self.savepoint = ExitStack()
        self.savepoint.enter_context(transaction.atomic())
        clock(START)

    def teardown(self):
        transaction.set_rollback(True)
        self.savepoint.close()

    def note_window(self, season):
        last = self.places + self.circuit.championship.rules.pass_down_places
        reached = season.standings.filter(rank__lte=last).values_list("player", flat=True)
        self.watch.within_reach[season.pk] = set(reached)
        self.watch.places[season.pk] = self.places

    def catch_up(self):
        """So that what a step does can be told from what the clock did."""
        sweep_offers()
        self.watch.check()

    @initialize(plan=any_championship, who=any_qualifying, order=any_order, played=st.booleans())
    def start_with_seats(self, plan, who, order, played):
        self.circuit, self.watch = Circuit(self.office, **plan), Watch(plan["qualifiers_per_seat"])
        self.circuit.players = {each.name: each for each in self.people}
        self.regionals = plan_regionals(self.circuit)
        qualifying_rule, self.places = who
        Season.objects.update(qualifying=qualifying_rule, qualifying_places=self.places)
        self.award(0, together=True)
        if played:
            self.enter_or_correct_a_result(0, order, 10, complete=False)

    @invariant()
    def the_seats_add_up(self):
        self.watch.check()

    @rule(number=any_one, together=st.booleans())
    def award(self, number, together):
        one = one_of(self.regionals, number)
        chosen = [each for each in self.regionals if each.round == one.round] if together else [one]
        for entrant in self.circuit.award(*chosen).ready:
            self.note_window(entrant.season)

    @rule(number=any_one, give=st.sampled_from([answers.accept_offer, answers.decline_offer]))
    def answer_any_offer(self, number, give):
        if offer := one_of(offers(), number):
            with suppress(Refused):
                give(offer, actor=None)

    @rule(number=any_one, national=st.booleans())
    def decline(self, number, national):
        self.catch_up()
        if offer := one_of(offers(round__isnull=national).holding(), number):
            before = holdings()
            with suppress(Refused):
                answers.decline_offer(offer, actor=None)
            may_have_played = offer.checked_in_at or offer.final.starts_at <= timezone.now()
            gone = set() if may_have_played else {(offer.final_id, offer.player_id)}
            assert before - holdings() == gone

    @rule(number=any_one, undo=st.booleans())
    def check_in(self, number, undo):
        self.catch_up()
        if offer := one_of(offers().holding(), number):
            set_checked_in(offer, True, actor=self.office)
            if undo:
                set_checked_in(offer, False, actor=self.office)
                assert offer.checked_in_at or fresh(offer).state == offer.state

    @rule(number=any_one)
    def take_a_result_back(self, number):
        self.catch_up()
        if final := one_of(Final.objects.filter(version__gt=0).order_by("held_on"), number):
            before = holdings()
            won = set(
                Offer.objects.holding().filter(seat__won_at=final).values_list("final", "player")
            )
            try:
                self.circuit.take_back(final)
            except Refused:
                assert before == holdings()
            else:
                assert (fresh(final).played, final.awards.count()) == (False, 0)
                assert not won & holdings()
                # Only a ban that came while the result stood can take one of its own seats.
                assert {at for at, _ in before - won - holdings()} <= {final.pk}

    @rule(number=any_one)
    def carry(self, number):
        if offer := one_of(offers(round=None).holding(), number):
            with suppress(Refused):
                answers.carry_offer(offer, actor=None)

    @rule(number=any_one, days=st.integers(0, 5), sweep=st.booleans())
    def let_offers_expire(self, number, days, sweep):
        final = one_of([*self.regionals, *self.circuit.nationals], number)
        with suppress(Refused):
            self.circuit.change(final, reply_by=timezone.now() + timedelta(days=2))
        self.clock(timezone.now() + timedelta(days=days))
        if sweep:
            sweep_offers()

    @rule(number=any_one, order=any_order)
    def draw(self, number, order):
        season = one_of(self.pubs, number).season
        for rank in range(1, 9):
            level = Player.objects.filter(standings__season=season, standings__rank=rank)
            level = sorted(level, key=lambda each: order[NAMES.index(each.name)])
            if len(level) > 1:
                with suppress(Refused):
                    qualifying.record_draw(season, level, actor=self.office)

    @rule(number=any_one, order=any_order, length=st.integers(1, 10), complete=st.booleans())
    def enter_or_correct_a_result(self, number, order, length, complete):
        self.catch_up()
        regional, before = one_of(self.regionals, number), holdings()
        field = [NAMES[each] for each in order if NAMES[each] in self.circuit.holders(regional)]
        with suppress(Refused):
            self.circuit.play(" ".join(field[:length]), regional, complete=complete)
        assert before <= holdings()

    @rule(number=any_one, order=any_order, places=st.sampled_from(PLACES))
    def correct_a_game(self, number, order, places):
        pub, before = one_of(self.pubs, number), holdings()
        reorder(pub, [pub.players[each] for each in order if each < 8], self.office, places)
        assert before == holdings()

    @rule(move=st.booleans())
    def review_the_corrections(self, move):
        self.catch_up()
        for awarded, change in changed_tables(Final.objects.all())[:1]:
            before, played = holdings(), awarded.regional.played
            moving = move and not (played or any(each.checked_in_at for each in change.losing))
            reviews.review_table(awarded, actor=self.office, move_seats=moving)
            self.note_window(awarded.season)
            self.assert_as_shown(change, before, moving)
        for regional in Final.objects.filter(needs_review=True)[:1]:
            change, before = reviews.result_change(regional), holdings()
            move = move and not any(each.checked_in_at for each in change.losing)
            reviews.review_result(regional, actor=self.office, move_seats=move)
            self.assert_as_shown(change, before, move)
            assert not (move and reviews.result_change(fresh(regional)).moves_seats)

    def assert_as_shown(self, change, before, move):
        losing = {(each.final_id, each.player_id) for each in change.losing}
        assert before - holdings() == (losing if move else set())
        assert not move or set(change.gaining) <= {player for _, player in holdings() - before}

    @rule(number=any_one, name=st.sampled_from(NAMES), kind=st.integers(0, 5))
    def make_an_exception(self, number, name, kind):
        codes = ["no_seat", "out_of_reach", "offer_closed", *["seat_held"] * (kind % 2)]
        terms = {"actor": self.office, "override": override(*codes)}
        player, offer = self.circuit.players[name], one_of(offers(), number)
        empty = one_of(Seat.objects.exclude(state="held").order_by("events__id"), number)
        with suppress(Refused):
            match kind:
                case 0 if offer:
                    overrides.add_seat(offer.final, player, **terms)
                case 1 if offer:
                    overrides.withdraw_offer(offer, **terms)
                case 2 | 3 if closed := one_of(offers().exclude(answered_at=None), number):
                    overrides.restore_offer(closed, **terms)
                case 4 if empty:
                    overrides.give_empty_seat(empty, player, **terms)
                case 5:
                    self.circuit.bar(name, one_of(self.pubs, number).season.league)

    @rule(number=any_one, chance=st.integers(0, 3))
    def sometimes_play_a_national(self, number, chance):
        national = fresh(one_of(self.circuit.nationals, number))
        if (offer := offers(final=national).holding().first()) and not chance:
            with suppress(Refused):
                if national.feeds_trip:
                    self.circuit.stacks(national, **{offer.player.name: 1000})
                else:
                    self.circuit.play(offer.player.name, national)


def plan_regionals(circuit):
    """Two of one round for the first national, and then one each for the middle and the last."""
    middle, last = circuit.nationals[(len(circuit.nationals) - 1) // 2], circuit.nationals[-1]
    regionals = [
        circuit.north,
        circuit.regional("South"),
        circuit.regional(round_=1, national=middle),
        circuit.regional(round_=2, national=last),
    ]
    for week, regional in enumerate(regionals):
        circuit.change(regional, held_on=date(2027, 10, 2) + timedelta(weeks=week))
    return regionals


def test_the_seats_always_add_up(office, clock, caplog):
    clock(START)
    # The pubs are made once, for the regions and rounds of a championship that then makes way.
    first = Circuit(office)
    north, south, summer, autumn = plan_regionals(first)
    people = add_players(pub_league("Crown", north.region, office), office, NAMES)

    def pub(name, at, first):
        players = (people * 2)[first : first + 8]
        return finished_pub(name, at.region, office, players=players, starts_on=at.round.starts_on)

    pubs = [pub("Crown", north, 0), pub("Fox", north, 2), pub("Ship", south, 6)]
    pubs += [pub("Crown", summer, 1), pub("Fox", summer, 4), pub("Crown", autumn, 0)]
    first.championship.delete()

    run_state_machine_as_test(
        lambda: Finals(office, people, pubs, clock),
        settings=settings(
            max_examples=LONG_SEARCH or 6,
            stateful_step_count=40 if LONG_SEARCH else 20,
            derandomize=not LONG_SEARCH,
            deadline=None,
            database=None,
            suppress_health_check=[HealthCheck.too_slow],
        ),
    )
    assert "could not handle" not in caplog.text
