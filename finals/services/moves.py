"""The steps that every movement of a seat is made of, gathered and then saved in bulk."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone

from finals.models import Final, Offer, Qualification, Seat, SeatEvent
from finals.rules.seats import HOLDING, OfferState, Step, expiry, reminder_time
from leagues.models import Membership, Player, Season, Standing
from pubpoker.accounts.models import User
from pubpoker.ids import new_id
from pubpoker.outbox.services import Letter, queue_letters
from pubpoker.shared.links import absolute
from pubpoker.shared.problems import Problem, Refused

BATCH = 500


class SeatMoves:
    """Call `save` before reading anything that these moves would change."""

    def __init__(self) -> None:
        self.now = timezone.now()
        self.events: list[SeatEvent] = []
        """All that has happened so far, saved or not."""
        self._seats: dict[str, Seat] = {}
        self._offers: list[Offer] = []
        self._lost: list[Offer] = []
        self._saved_events = 0

    def note(
        self,
        seat: Seat,
        step: Step,
        player: str | None = None,
        place: int | None = None,
        at: datetime | None = None,
    ) -> None:
        self._seats[seat.pk] = seat
        event = SeatEvent(seat=seat, step=step, player_id=player, place=place, at=at or self.now)
        if step == Step.CARRIED:
            event.carried_to = seat.final
        self.events.append(event)

    def offer(self, seat: Seat, player: str, league: str, *, exceptional: bool = False) -> Offer:
        seat.state = Seat.State.HELD
        self._seats[seat.pk] = seat
        offer = Offer(
            seat=seat,
            final=seat.final,
            round_id=seat.final.round_id,
            player_id=player,
            league_id=league,
            exceptional=exceptional,
            offered_at=self.now,
        )
        set_deadlines(offer, seat.final)
        self._offers.append(offer)
        return offer

    def close(
        self, offer: Offer, state: OfferState, step: Step, *, actor: User | None = None
    ) -> None:
        """End or answer a stored offer. An expiry is dated when it fell due."""
        at = offer.expires_at if state == OfferState.EXPIRED else self.now
        offer.state, offer.answered_at, offer.answered_by = state, at, actor
        if state not in HOLDING:
            offer.checked_in_at, offer.accepted_at_door = None, False
        offer.save()
        self.note(offer.seat, step, offer.player_id, at=at)
        if state in (OfferState.EXPIRED, OfferState.WITHDRAWN):
            self._lost.append(offer)

    def take_back(self, offers: Sequence[Offer], step: Step, actor: User) -> None:
        """End offers that should never have been made. Whoever is in the room keeps their seat."""
        for offer in offers:
            if offer.checked_in_at:
                cure = "If they never sat down, undo that at the door."
                detail = f"{offer.player} has checked in. {cure}"
                raise Refused(Problem("checked_in", detail, conflict=True))
            offer.in_error = True
            self.close(offer, OfferState.WITHDRAWN, step, actor=actor)

    def leave_empty(self, seat: Seat, state: Seat.State) -> None:
        if seat.state != state or seat._state.adding:
            seat.state = state
            self.note(seat, Step(state.value))

    def save(self) -> list[SeatEvent]:
        Seat.objects.bulk_create(
            self._seats.values(),
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["final", "state"],
            batch_size=BATCH,
        )
        Offer.objects.bulk_create(self._offers, BATCH)
        events = SeatEvent.objects.bulk_create(self.events[self._saved_events :], BATCH)
        if at_regionals := [each for each in events if each.seat.final.round_id]:
            raise_revisions_of(_seasons_showing(at_regionals))
        if own := {each.seat.final.season_id for each in events} - {None}:
            raise_revisions_of(Season.objects.filter(pk__in=own))
        queue_offer_mail(self._lost, "offer_ended", occasion=new_id())
        queue_offer_mail(self._offers, "offer", occasion=new_id())
        self._seats, self._offers, self._lost, self._saved_events = {}, [], [], len(self.events)
        return self.events


def raise_revisions_of(seasons: QuerySet[Season]) -> None:
    """What these locked seasons' pages say of the finals has changed, and their tables have not."""
    Qualification.objects.filter(season__in=seasons).update(revision=F("revision") + 1)
    seasons.update(revision=F("revision") + 1)


def _seasons_showing(events: list[SeatEvent]) -> QuerySet[Season]:
    """A table marks its own seats, and those that its players have from other leagues."""
    rounds = {each.seat.final.round_id for each in events}
    own = Qualification.objects.filter(pk__in={each.seat.qualification_id for each in events})
    played_in = Standing.objects.filter(player__in={each.player_id for each in events})
    # A union, since an OR across the two joins reads every standing of the round.
    seasons = own.order_by().values("season").union(played_in.order_by().values("season"))
    return Season.objects.filter(pk__in=seasons, round__in=rounds)


def set_deadlines(offer: Offer, final: Final, since: datetime | None = None) -> None:
    since, rules = since or offer.offered_at, final.rules
    offer.expires_at = expiry(since, final.reply_by, final.starts_at, rules)
    offer.remind_at = reminder_time(since, offer.expires_at, final.starts_at)


def resume_deadlines(offer: Offer, final: Final) -> None:
    """For one that is open again. If its time ran out meanwhile, it counts as made just now."""
    now = timezone.now()
    set_deadlines(offer, final)
    if offer.expires_at and offer.expires_at <= now:
        set_deadlines(offer, final, now)
    if offer.remind_at and offer.remind_at <= now:
        offer.remind_at = None


def queue_offer_mail(offers: list[Offer], template: str, *, occasion: str) -> None:
    """One message to each player who has an address, and one to each of their organisers."""
    if not offers:
        return
    players = Player.objects.filter(pk__in=[each.player_id for each in offers])
    reachable = players.exclude(email="", account=None).select_related("account")
    addresses = {each.pk: each.address for each in reachable}
    letters = [
        Letter(f"{template}:{occasion}:{each.pk}", address, template, {"offers": [each.pk]})
        for each in offers
        if (address := addresses.get(each.player_id))
    ]
    by_league: defaultdict[str, list[str]] = defaultdict(list)
    for each in offers:
        by_league[each.league_id].append(each.pk)
    organisers = Membership.objects.filter(league__in=by_league, role=Membership.Role.ORGANISER)
    for league, address in organisers.values_list("league", "user__email"):
        context = {
            "offers": by_league[league],
            "link": absolute(reverse("qualifiers", args=[league])),
        }
        key = f"{template}:{occasion}:{league}:{by_league[league][0]}"
        letters.append(Letter(key, address, f"{template}_for_organiser", context))
    queue_letters(letters)
