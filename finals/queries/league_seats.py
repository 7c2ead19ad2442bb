"""The finals as a league's pages show them: its table, its qualifiers and each player."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from finals.access import offer_link
from finals.models import Award, Final, Finisher, Offer, Qualification, Seat, SeatEvent
from finals.queries.published import regional_for
from finals.queries.seats import status_of
from finals.queries.standings import current_windows, tables_of
from finals.rules.book import FinalsParameters
from finals.rules.qualifying import pick
from finals.rules.seats import HOLDING, OfferState, Step
from leagues.access import Reader, organised_by, run_by
from leagues.models import League, Player, Season, Standing
from leagues.queries.players import bans, guests_of
from leagues.queries.qualifying import short_of_games
from leagues.rules.people import kept_out
from leagues.rules.qualifying import last_ranks
from pubpoker.shared.exports import Rows, Table
from pubpoker.shared.prepared import Given, Prepared

_RANKS = Prepared(Standing.objects.filter(season=Given("season")).values_list("player", "rank"))
_QUALIFICATION = Prepared(Qualification.objects.filter(season=Given("season")))


@dataclass(frozen=True)
class QualifyingLine:
    """Where a season's table stands towards its regional."""

    regional: Final | None
    awarded: bool
    last_place: int
    """The lowest rank that qualifies."""
    last_reserve: int
    marks: dict[str, str]
    """By player: "seat", "elsewhere", "passed", "qualifying", "reserve", or "short" of games."""
    barred: Collection[str]
    """Those who could not take a seat, until the seats are awarded."""


@dataclass(frozen=True)
class QualifierRow:
    """A qualifier or a reserve."""

    player: Player
    rank: int | None
    offer: Offer | None
    status: str
    reachable: bool
    """The reader may see their contact details."""

    @property
    def can_give_up(self) -> bool:
        offer = self.offer
        return (
            offer is not None and not offer.checked_in_at and offer.final.starts_at > timezone.now()
        )

    @property
    def link(self) -> str:
        return offer_link(self.offer) if self.offer and self.offer.answerable else ""


@dataclass(frozen=True)
class LeagueAtFinal:
    """A league's players at one final."""

    final: Final
    season: Season | None
    """The one whose standings gave the seats, if any did."""
    candidates: list[QualifierRow]
    empty_seats: list[Seat]


def qualifying_line(season: Season) -> QualifyingLine | None:
    """None for a season that leads to no finals."""
    regional = regional_for(season)
    if not (regional or season.round_id):
        return None
    short = _short_of_games(season)
    qualification = _QUALIFICATION.first(season=season.pk) if regional else None
    barred = {} if qualification else _ranks_of(_barred(season, regional), season)
    last_place, last = last_ranks(
        season.qualifying_places, _pass_down(regional), short | _guests(season), barred
    )
    if regional and qualification:
        offers = Offer.objects.blocking().filter(
            final__in=regional.with_rivals, player__standings__season=season
        )
        marks = _marks(qualification, list(offers.select_related("seat")))
        if regional.played:
            marks = {player: mark for player, mark in marks.items() if mark != "reserve"}
    elif regional and regional.season_id:
        marks = _marks_so_far(season, regional)
    else:
        ranks = _RANKS.all(season=season.pk)
        marks = {player: "reserve" for player, rank in ranks if last_place < rank <= last}
    passed_over = {player: "short" for player, rank in short.items() if rank <= last}
    marks = passed_over | marks if qualification else marks | dict.fromkeys(short, "short")
    return QualifyingLine(regional, qualification is not None, last_place, last, marks, barred)


def passing_down(season: Season, **_: object) -> tuple[int, set[str]]:
    regional = regional_for(season)
    is_awarded = regional and _QUALIFICATION.first(season=season.pk)
    return _pass_down(regional), set() if is_awarded else _barred(season, regional)


def _pass_down(regional: Final | None) -> int:
    return (regional.rules if regional else FinalsParameters()).pass_down_places


def _marks_so_far(season: Season, final: Final) -> dict[str, str]:
    """As an award would go today. A league's own season has no set end to forecast from."""
    [table] = tables_of([(season, final)], current_windows([season], final.rules))
    picked = pick(table, table.places)
    extra_seats = final.offers.holding().values_list("player", flat=True)
    return {
        row.player: "qualifying" if row in (*picked.chosen, *picked.tied) else "reserve"
        for row in table.window
        if row.player not in table.unavailable
    } | dict.fromkeys(extra_seats, "seat")


def _barred(season: Season, regional: Final | None) -> set[str]:
    """Nobody once its list is settled, as a ban is shown only while it can move a seat."""
    if regional and regional.is_closed:
        return set()
    on = max(regional.held_on if regional else season.ends_on, season.today)
    return kept_out(bans(on, season.league), on, season.league_id)


def _guests(season: Season) -> dict[str, int]:
    """Each one's rank. A club's guests do not play for its title."""
    return {} if season.round_id else _ranks_of(guests_of(season), season)


def _ranks_of(players: Collection[str], season: Season) -> dict[str, int]:
    ranks = _RANKS.all(season=season.pk) if players else []
    return {player: rank for player, rank in ranks if player in players}


def _short_of_games(season: Season) -> dict[str, int]:
    """Each one's rank."""
    if season.qualifying_rule.min_games <= 1:
        return {}
    rows = list(season.standings.all())
    short = short_of_games(season, {row.player_id: row.played for row in rows})
    return {row.player_id: row.rank for row in rows if row.player_id in short}


def qualifiers_by_final(league: League, reader: Reader) -> list[LeagueAtFinal]:
    """The finals still to come, soonest first, and then those played, latest first."""
    awarded = Qualification.objects.filter(season__league=league)
    sources = list(awarded.select_related("regional", "season"))
    windows = {each.regional: each.window for each in sources}
    seasons = {each.regional: each.season for each in sources}
    offers = list(league.offers.select_related("final"))
    ids = {row.player for window in windows.values() for row in window}
    players = Player.objects.in_bulk(ids | {each.player_id for each in offers})
    # Only a player's home league and head office see how to reach them.
    homes = run_by(reader).filter(pk__in={each.home_league_id for each in players.values()})
    owned = set(homes.values_list("pk", flat=True))

    in_rounds = Offer.objects.blocking().filter(
        round__in=[final.round_id for final in windows], player__in=ids
    )
    others = list(in_rounds.exclude(league=league))
    empty = list(Seat.objects.filter(qualification__in=awarded).exclude(state=Seat.State.HELD))
    skipped = SeatEvent.objects.filter(seat__qualification__in=awarded, step=Step.PASSED_OVER)
    passed_over = set(skipped.values_list("seat__final", "player"))
    latest: defaultdict[Final, dict[str, Offer]] = defaultdict(dict)
    for offer in sorted(offers, key=lambda each: (each.state in HOLDING, not each.in_error)):
        latest[offer.final][offer.player_id] = offer

    def candidates(final: Final) -> Iterator[QualifierRow]:
        ranks = {row.player: row.rank for row in windows.get(final, ())}
        for pk in {**ranks, **latest[final]}:
            player, offer = players[pk], latest[final].get(pk)
            if offer and offer.in_error and offer.state == OfferState.WITHDRAWN and pk in ranks:
                offer = None  # A correction has made them a reserve.
            if offer or not final.played:
                otherwise = "Passed over" if (final.pk, pk) in passed_over else "Reserve"
                status = status_of(offer) if offer else _elsewhere(pk, final, others) or otherwise
                reachable = player.home_league_id in owned
                yield QualifierRow(player, ranks.get(pk), offer, status, reachable)

    finals = sorted({*windows, *latest}, key=lambda each: (each.starts_at, each.name))
    return [
        LeagueAtFinal(
            final,
            seasons.get(final),
            list(candidates(final)),
            [seat for seat in empty if seat.final_id == final.pk],
        )
        for final in [
            *(each for each in finals if not each.played),
            *(each for each in reversed(finals) if each.played),
        ]
    ]


def unanswered_for(reader: Reader) -> list[tuple[League, list[Offer]]]:
    """The open offers of each league that the reader organises, the first to run out first."""
    offers = _unanswered().filter(league__in=organised_by(reader))
    by_league: defaultdict[League, list[Offer]] = defaultdict(list)
    for offer in sorted(
        offers.select_related("league", "final"),
        key=lambda each: each.expires_at or each.final.starts_at,
    ):
        by_league[offer.league].append(offer)
    return list(by_league.items())


def awaiting(player: Player, league: League) -> list[Offer]:
    """The seats won through this league that the player has yet to answer."""
    return list(_unanswered().filter(player=player, league=league).select_related("final"))


def _unanswered() -> QuerySet[Offer]:
    offers = Offer.objects.filter(state=OfferState.OPEN, final__version=0)
    return offers.exclude(expires_at__lte=timezone.now())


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
    """The offer that this one became, unless its link has been replaced.

    An old link must not hand out the one that replaced it.
    """
    if offer.state != OfferState.CARRIED:
        return None
    onward = Offer.objects.blocking().filter(seat=offer.seat_id, player=offer.player_id)
    return onward.filter(final__position__gt=offer.final.position, link_version=1).last()


def _marks(qualification: Qualification, offers: list[Offer]) -> dict[str, str]:
    """Each kind of mark replaces those before it."""
    holding = [each for each in offers if each.state in HOLDING]
    here = [each for each in offers if each.final_id == qualification.regional_id]
    own = [
        each
        for each in holding
        if each.seat.qualification_id == qualification.pk or not each.round_id
    ]
    passed_over = SeatEvent.objects.filter(seat__qualification=qualification, step=Step.PASSED_OVER)
    return (
        {row.player: "reserve" for row in qualification.window}
        | dict.fromkeys(passed_over.values_list("player", flat=True), "passed")
        | {each.player_id: "passed" for each in here}
        | {each.player_id: "elsewhere" for each in holding}
        | {each.player_id: "seat" if each.current_state in HOLDING else "passed" for each in own}
    )


def _elsewhere(player: str, regional: Final, others: list[Offer]) -> str:
    theirs = [each for each in others if each.player_id == player]
    if any(each.state in HOLDING and each.round_id == regional.round_id for each in theirs):
        return "Has a seat from another league"
    if any(each.final_id == regional.pk for each in theirs):
        return "Had a seat from another league"
    return ""
