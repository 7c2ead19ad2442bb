"""What must be true of the seats whatever has been done, judged from the rows alone."""

from collections import Counter, defaultdict

from finals.models import Final, Offer, Seat, SeatEvent

OFFERING = {"won", "added", "passed", "given", "restored"}


class Watch:
    def __init__(self, qualifiers_per_seat=2):
        self.qualifiers_per_seat = qualifiers_per_seat
        self.places = {}
        """Season → how many seats it is due, once they are awarded."""
        self.within_reach = {}
        """Season → whom its seats could reach, when they were awarded or last reviewed."""
        self.offers, self.seats, self.events, self.qualifiers = {}, {}, [], Counter()

    def check(self):
        finals = Final.objects.in_bulk()
        seats = Seat.objects.select_related("qualification").in_bulk()
        offers, events = Offer.objects.in_bulk(), list(SeatEvent.objects.all())
        held = [each for each in offers.values() if each.state in ("open", "accepted")]
        nobody_has_two_seats(held, seats, finals)
        self.no_seat_comes_or_goes_without_a_record(held, seats, events, finals)
        self.no_pass_down_leaves_its_window(offers, seats, finals)
        assert all(each in held for each in offers.values() if each.checked_in_at)
        self.a_seat_carries_once_and_to_the_next(offers, seats, events, finals)
        self.offers, self.seats, self.events = offers, seats, events

    def no_seat_comes_or_goes_without_a_record(self, held, seats, events, finals):
        assert self.seats.keys() <= seats.keys()
        assert events[: len(self.events)] == self.events
        history, holders = defaultdict(list), {each.seat_id: each.player_id for each in held}
        for event in events:
            history[event.seat_id].append(event)
        for seat in seats.values():
            first, last = history[seat.pk][0], history[seat.pk][-1]
            assert (first.step == "added") == (not seat.qualification_id and not seat.won_at_id)
            if seat.pk in holders:
                assert (seat.state, last.player_id) == ("held", holders[seat.pk])
                assert last.step in {*OFFERING, "accepted", "carried", "reopened"}
            else:
                assert last.step == seat.state != "held"

        by_league = Counter(each.qualification.season_id for each in _from_leagues(seats))
        assert by_league == self.places
        qualifiers = Counter(each.final_id for each in seats.values() if each.first_awarded)
        assert qualifiers >= self.qualifiers
        self.qualifiers = qualifiers
        won = Counter(each.won_at_id for each in seats.values() if each.won_at_id)
        for pk, count in qualifiers.items():
            if finals[pk].played:
                assert won[pk] == count // self.qualifiers_per_seat
        unwon = [each for each in seats.values() if each.won_at_id]
        unwon = [each for each in unwon if not finals[each.won_at_id].played]
        assert all(each.state in ("needs_result", "lapsed") for each in unwon)
        waiting = [each for each in seats.values() if each.state not in ("held", "lapsed")]
        assert not any(finals[each.final_id].played for each in waiting)

    def no_pass_down_leaves_its_window(self, offers, seats, finals):
        for pk in offers.keys() - self.offers.keys():
            offer, seat = offers[pk], seats[offers[pk].seat_id]
            had_it = any(
                (each.seat_id, each.player_id) == (seat.pk, offer.player_id) and not each.in_error
                for each in self.offers.values()
            )
            if seat.qualification_id and not offer.exceptional:
                assert offer.player_id in self.within_reach[seat.qualification.season_id]
            elif not (offer.exceptional or had_it):
                assert finals[seat.won_at_id].finishers.filter(player=offer.player_id).exists()

    def a_seat_carries_once_and_to_the_next(self, offers, seats, events, finals):
        carried = [each for each in offers.values() if each.state == "carried"]
        standing = [each for each in carried if not each.in_error]
        assert all(finals[each.final_id].carries_over for each in carried)
        assert len({each.seat_id for each in standing}) == len(standing)
        for seat in seats.values():
            if seat.won_at_id:
                won_for = finals[finals[seat.won_at_id].national_id]
                assert finals[seat.final_id].position - won_for.position in (0, 1)
        for pk, before in self.seats.items():
            if before.final_id != seats[pk].final_id:
                steps = {each.step for each in events[len(self.events) :] if each.seat_id == pk}
                moved = finals[seats[pk].final_id].position - finals[before.final_id].position
                causes = {1: {"carried"}, -1: {"restored", "corrected", "needs_result"}}
                assert steps & causes[moved]
                assert not finals[before.final_id].played
                assert not finals[seats[pk].final_id].played


def nobody_has_two_seats(held, seats, finals):
    places = [(each.player_id, finals[each.final_id].round_id or each.final_id) for each in held]
    assert len(set(places)) == len({each.seat_id for each in held}) == len(held)
    assert all(each.final_id == seats[each.seat_id].final_id for each in held)


def _from_leagues(seats):
    return [each for each in seats.values() if each.qualification_id]
