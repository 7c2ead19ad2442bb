"""Seasons' standings, as the rules of qualifying want them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from django.db.models import F, Q

from finals.models import Draw, Final, Offer
from finals.queries.bans import bans_for, not_to_be_offered
from finals.rules.offers import HOLDING
from finals.rules.parameters import FinalsParameters
from finals.rules.qualifying import Row, Table, window_of
from leagues.models import Season, Standing


def windows_today(
    seasons: Sequence[Season], parameters: FinalsParameters
) -> dict[str, tuple[Row, ...]]:
    reach = parameters.pass_down_places
    standings = Standing.objects.filter(
        season__in=seasons, rank__lte=F("season__qualifying_places") + reach
    )
    rows: defaultdict[str, list[Row]] = defaultdict(list)
    for season, player, rank, points in standings.values_list("season", "player", "rank", "points"):
        rows[season].append(Row(player, rank, points))
    return {each.pk: window_of(rows[each.pk], each.qualifying_places, reach) for each in seasons}


def draws_of(seasons: Iterable[str]) -> dict[str, tuple[tuple[str, ...], ...]]:
    found: defaultdict[str, defaultdict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for each in Draw.objects.filter(season__in=seasons):
        found[each.season_id][each.number].append(each.player_id)
    return {season: tuple(map(tuple, draws.values())) for season, draws in found.items()}


def tables_of(
    entrants: Iterable[tuple[Season, Final]],
    windows: Mapping[str, tuple[Row, ...]],
    without: Collection[Offer] = (),
) -> list[Table]:
    """For seasons of one round, each with its regional.

    A player is unavailable who holds a regional seat in the round, has had one at this final, or
    is barred. The offers in `without` count as never made.
    """
    entrants = list(entrants)
    if not entrants:
        return []
    draws, bans = draws_of(windows), bans_for(final for _, final in entrants)
    offers = Offer.objects.blocking().filter(round=entrants[0][1].round_id)
    offers = offers.exclude(pk__in=[each.pk for each in without])
    if len(entrants) == 1:
        offers = offers.filter(player__in=[row.player for row in windows[entrants[0][0].pk]])
    else:
        offers = offers.filter(Q(state__in=HOLDING) | Q(final__in={final for _, final in entrants}))
    seated, been_at = set(), set()
    for final_id, player, state in offers.values_list("final", "player", "state"):
        been_at.add((final_id, player))
        if state in HOLDING:
            seated.add(player)
    return [
        Table(
            season.pk,
            season.qualifying_places,
            windows[season.pk],
            draws.get(season.pk, ()),
            frozenset(
                row.player
                for row in windows[season.pk]
                if row.player in seated or (final.pk, row.player) in been_at
            )
            | not_to_be_offered(bans, final, season.league_id),
        )
        for season, final in entrants
    ]
