"""One player's seats and finals."""

from dataclasses import dataclass

from django.db.models import QuerySet

from finals.models import Award, Final, Finisher, Offer
from finals.queries.seats import status_of
from finals.rules.offers import HOLDING, OfferState
from finals.rules.vegas import Month
from leagues.models import League, Player
from pubpoker.shared.exports import Rows, Table


@dataclass(frozen=True)
class Appearance:
    final: Final
    status: str
    finisher: Finisher | None
    award: Award | None


def appearances_of(player: Player, leagues: QuerySet[League]) -> list[Appearance]:
    """The latest first. Left out are offers taken back as mistakes, and other leagues' seats."""
    offers = Offer.objects.blocking().filter(player=player).select_related("final")
    statuses = {
        each.final_id: status_of(each)
        for each in sorted(
            offers.filter(league__in=leagues), key=lambda each: each.state in HOLDING
        )
    }
    hidden = offers.exclude(final__in=statuses).values("final")
    finishes = {each.final_id: each for each in player.finishes.exclude(final__in=hidden)}
    awards = {each.regional_id: each for each in player.awards.all()}
    finals = Final.objects.filter(pk__in={*statuses, *finishes}).select_related("championship")
    return [
        Appearance(each, statuses.get(each.pk, ""), finishes.get(each.pk), awards.get(each.pk))
        for each in finals.reverse()
    ]


def finals_table(player: Player, leagues: QuerySet[League], **_: object) -> Table:
    rows: Rows = (
        [
            each.final.name,
            each.final.held_on,
            each.status,
            each.finisher.place if each.finisher else None,
            each.award.label if each.award else None,
        ]
        for each in appearances_of(player, leagues)
    )
    return Table("Finals", ["Final", "Date", "Seat", "Place", "Prize"], rows)


def carried_on(offer: Offer) -> Offer | None:
    """The May offer that this one became, unless its link has been replaced.

    An old link must not hand out the one that replaced it.
    """
    if offer.state != OfferState.CARRIED:
        return None
    onward = Offer.objects.blocking().filter(seat=offer.seat_id, player=offer.player_id)
    return onward.filter(final__month=Month.MAY, link_version=1).last()
