"""Seasons' standings as the rules of qualifying take them, and who is tied in them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from django.db.models import F, Q, QuerySet

from finals.models import Draw, Final, Offer, Qualification, Seat
from finals.queries.eligibility import bans_for, barred_from_offers
from finals.rules.book import FinalsParameters
from finals.rules.qualifying import RankedPlayer, SeasonTable, pick, window_of
from finals.rules.seats import HOLDING
from leagues.models import Player, Season, Standing
from leagues.queries.players import guests_of


def current_windows(
    seasons: Sequence[Season], parameters: FinalsParameters
) -> dict[str, tuple[RankedPlayer, ...]]:
    """Guests and players with too few games are left out, and use up none of a seat's reach."""
    reach = parameters.pass_down_places
    rules = {each.pk: each.qualifying_rule for each in seasons}
    near_the_top = Q(rank__lte=F("season__qualifying_places") + reach)
    guests = {each.pk: guests_of(each) for each in seasons if not each.round_id}
    some_skipped = Q(season__in=[pk for pk in rules if rules[pk].min_games > 1 or guests.get(pk)])
    standings = Standing.objects.filter(near_the_top | some_skipped, season__in=seasons)
    rows: defaultdict[str, list[RankedPlayer]] = defaultdict(list)
    skipped: defaultdict[str, list[int]] = defaultdict(list)
    for season, player, rank, points, played in standings.values_list(
        "season", "player", "rank", "points", "played"
    ):
        if rules[season].is_eligible(played) and player not in guests.get(season, ()):
            rows[season].append(RankedPlayer(player, rank, points))
        else:
            skipped[season].append(rank)
    return {
        each.pk: window_of(rows[each.pk], each.qualifying_places, reach, skipped[each.pk])
        for each in seasons
    }


def draws_of(seasons: Iterable[str]) -> dict[str, tuple[tuple[str, ...], ...]]:
    found: defaultdict[str, defaultdict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for each in Draw.objects.filter(season__in=seasons):
        found[each.season_id][each.number].append(each.player_id)
    return {season: tuple(map(tuple, draws.values())) for season, draws in found.items()}


def tables_of(
    entrants: Iterable[tuple[Season, Final]],
    windows: Mapping[str, tuple[RankedPlayer, ...]],
    without: Collection[Offer] = (),
) -> list[SeasonTable]:
    """For seasons of one round, each with its regional.

    A player is unavailable who holds a regional seat in the round, has had one at this final, or
    is barred. The offers in `without` count as never made.
    """
    entrants = list(entrants)
    if not entrants:
        return []
    draws, bans = draws_of(windows), bans_for(final for _, final in entrants)
    offers = Offer.objects.blocking().filter(final__in=entrants[0][1].with_rivals)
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
        SeasonTable(
            season.pk,
            season.qualifying_places,
            windows[season.pk],
            draws.get(season.pk, ()),
            frozenset(
                row.player
                for row in windows[season.pk]
                if row.player in seated or (final.pk, row.player) in been_at
            )
            | barred_from_offers(bans, final, season.league_id),
        )
        for season, final in entrants
    ]


def tied_players(season: Season, regional: Final, rank: str | None = None) -> list[Player]:
    """Those whom an empty seat waits on or, before the award, those available at `rank`."""
    if awarded := Qualification.objects.filter(season=season).first():
        [table] = tables_of([(season, regional)], {season.pk: awarded.window})
        level = pick(table, awarded.seats.filter(state=Seat.State.NEEDS_DRAW).count()).tied
    else:
        windows = current_windows([season], regional.rules)
        [table] = tables_of([(season, regional)], windows)
        available = (row for row in table.window if row.player not in table.unavailable)
        level = tuple(row for row in available if str(row.rank) == rank)
    return list(Player.objects.filter(pk__in=[row.player for row in level]))


def tied_seasons(standing: Standing, regionals: QuerySet[Final]) -> list[Season]:
    """The unawarded seasons of these regionals in which its player has that rank and points."""
    level = Standing.objects.filter(
        player=standing.player_id,
        rank=standing.rank,
        season__round=standing.season.round_id,
        season__region__in=regionals.values("region"),
        season__qualification=None,
    )
    rows = level.select_related("season__league__venue__region").order_by("season__league__name")
    return [each.season for each in rows if each.points == standing.points]
