from django.contrib.auth.models import AnonymousUser

from finals.models import Final, Seat, SeatEvent
from finals.queries.seats import describe_events, seat_rows, seats_of
from finals.rules.seats import Step
from finals.services.answers import carry_offer, decline_offer
from leagues.models import League
from pubpoker.shared.dry_run import dry_run
from tests.finals.build import offer_to
from tests.finals.stages import PASSED_DOWN, award, offered, play, queries_of

ANYONE = AnonymousUser()


def rows_of(final, reader, search=""):
    return seat_rows(seats_of(final, reader, search), reader)


def test_seats_are_listed_with_their_stories_and_empty_ones_last(regional, pubs, office):
    award(regional, office)
    crown = pubs[0].players
    second = offer_to(crown[1], regional)
    assert describe_events(dry_run(lambda: decline_offer(second, actor=None)), AnonymousUser()) == [
        "The Crown 2 gives up the seat",
        offered("The Crown 4", "4th"),
    ]
    few = queries_of(
        lambda: [row.status for row in seat_rows(seats_of(regional, ANYONE)[:1], ANYONE)]
    )
    decline_offer(second, actor=None)
    for player in pubs[1].players[2:6]:
        decline_offer(offer_to(player, regional), actor=None)

    seats = rows_of(regional, ANYONE)
    assert seats[2].holder == crown[3]
    assert seats[2].earlier == [crown[1]]
    assert seats[2].story == PASSED_DOWN
    assert (len(seats), seats[11].holder, seats[11].status) == (12, None, "Lapsed")
    assert (
        queries_of(lambda: [(row.status, row.earlier) for row in rows_of(regional, ANYONE)]) == few
    )
    assert [row.holder for row in rows_of(regional, ANYONE, "crown 2")] == [crown[3]]


def test_a_league_that_the_reader_may_not_list_is_neither_named_nor_found(
    regional, pubs, office, owner
):
    award(regional, office)
    League.objects.filter(name="The Crown").update(name="Back Room", visibility="unlisted")
    first = rows_of(regional, ANYONE)[0]
    assert (first.story, first.league) == ("Won by coming 1st at a pub", None)
    assert rows_of(regional, ANYONE, "back room") == []
    assert len(rows_of(regional, owner, "back room")) == 3


def test_a_carried_seat_is_listed_at_both_nationals(regional, pubs, office, november, may):
    play(regional, pubs, office)
    winner = pubs[0].players[0]
    carry_offer(offer_to(winner, november), actor=None)
    [left], [arrived] = rows_of(november, ANYONE), rows_of(may, ANYONE)
    assert (left.holder, left.offer.player, left.status) == (None, winner, "Carried over to May")
    assert arrived.holder == winner
    assert arrived.story == f"Won by coming 1st at {regional}, carried over to May on 1 Apr"


def test_every_step_has_its_own_words(players):
    seat = Seat(final=Final())
    sentences = describe_events(
        [SeatEvent(seat=seat, step=step, player=players[0]) for step in Step], AnonymousUser()
    )
    assert all(each.startswith(("Ada Quill ", "The seat ")) for each in sentences)
    assert len(sentences) == len(Step)
