"""The starting stacks and prizes of a season's own final."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from finals.models import Final, Seat
from finals.queries.reviews import changed_tables
from finals.queries.standings import current_windows
from finals.rules.stacks import EarnedStack, SeasonRecord, earned_stack
from leagues.access import Reader, may_see_money
from leagues.live.models import Tournament
from leagues.queries.money import season_pot
from pubpoker.shared.phrases import money


def stacks_at(final: Final, also: Iterable[str] = ()) -> list[EarnedStack]:
    """For its holders and all whom a seat can reach, best first, by today's standings."""
    if final.season is None or not final.stack_formula or final.played:
        return []
    season = final.season
    records = {
        each.player_id: SeasonRecord(each.points, each.rank, each.played)
        for each in season.standings.all()
    }
    unranked = SeasonRecord(Decimal(0), len(records) + 1, 0)
    players = {row.player for row in current_windows([season], final.rules)[season.pk]}
    players.update(final.offers.holding().values_list("player", flat=True), also)
    stacks = (earned_stack(final.stack_formula, pk, records.get(pk, unranked)) for pk in players)
    return sorted(stacks, key=lambda each: (each.record.rank, each.player))


def chips_at(final: Final) -> dict[str, int]:
    """By player. Once a live game has dealt them, no change to the standings alters them."""
    chips = {each.player: each.chips for each in stacks_at(final) if each.chips}
    live = chips and Tournament.objects.filter(final=final.pk, published_at=None).first()
    return chips | live.play.starting_stacks if live else chips


def prizes_at(final: Final, players: int) -> list[int]:
    """With so many playing, winner first. The first result fixes the pot that they share."""
    if final.season is None or not final.payouts:
        return []
    pot = sum(final.paid_pence) if final.played else season_pot(final.season)
    payouts = ((0, tuple(map(Decimal, final.payouts))),)
    return replace(final.season.book.money, payouts=payouts).prizes(max(players, 1), pot)


def prizes_of(final: Final) -> list[int]:
    """As paid or, until then, as things stand."""
    if final.season is None or final.played:
        return list(final.paid_pence)
    return prizes_at(final, final.offers.holding().count() or len(final.payouts))


def winnings_at(final: Final, reader: Reader) -> dict[str, str]:
    """By player, their prize in words, if the reader may see it."""
    if final.season is None or not may_see_money(final.season.league, reader):
        return {}
    paid = zip(final.finishers.all(), final.paid_pence, strict=False)
    return {
        each.player_id: money(pence, final.season.book.currency) for each, pence in paid if pence
    }


def awaits_decision(final: Final) -> bool:
    """A tie or a change to the standings is holding up its seats."""
    return not final.played and (
        final.seats.filter(state=Seat.State.NEEDS_DRAW).exists()
        or bool(changed_tables(final.with_rivals))
    )
