"""An import's calendar: dates for undated weeks, and the seasons that it makes or displaces."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from leagues.entry.queries import first_night, nights_played
from leagues.models import League, Round, Season, Standing, Week
from leagues.models.imports import Import
from leagues.models.seasons import MAX_TITLE_LENGTH
from leagues.rules.weeks import DAY, WEEK, dated, monday_of, week_number
from leagues.services.calendar import new_season, take_terms
from leagues.services.persistence import depended_on
from leagues.sheets.proposal import Proposal, ProposedGame
from leagues.transfer.rules.calendar import (
    MAX_NEW_SEASONS,
    Day,
    cut_short,
    new_spans,
    signature,
    usual_span,
)
from leagues.transfer.rules.manifest import Manifest
from leagues.transfer.rules.named import marks_of, named_seasons
from leagues.transfer.services import following
from leagues.transfer.services.split import Split, span_of, with_dates
from pubpoker.shared.phrases import day
from pubpoker.shared.problems import Problem


@dataclass(frozen=True)
class UndatedWeeks:
    """One season's worth."""

    season: str
    """What the file calls it, if it holds several."""
    weeks: int
    first_night: date | None
    signature: str

    @property
    def question(self) -> str:
        what = "week 1" if self.weeks > 1 else "the game"
        of_season = f" of {self.season}" if self.season else ""
        return f"When was {what}{of_season} played?"

    @property
    def problem(self) -> Problem:
        return Problem("no_date", f"The file gives no dates. {self.question}", "first_nights")


def date_weeks(
    league: League, proposal: Proposal, chosen: Mapping[str, date]
) -> tuple[list[ProposedGame], list[UndatedWeeks]]:
    """Weeks go where the organiser said, or where they went last time, or into the latest season.

    Any that none of those can place stay undated.
    """
    games = proposal.games
    groups: defaultdict[str, list[ProposedGame]] = defaultdict(list)
    for game in games:
        if game.played_on is None:
            groups[game.season].append(game)
    if not groups:
        return list(games), []

    done = league.imports.filter(state=Import.State.DONE).reverse()
    before = {
        key: date.fromisoformat(night)
        for nights in done.values_list("first_nights", flat=True)
        for key, night in nights.items()
    }
    undated = {}
    for label, group in groups.items():
        weeks, key = max(game.week or 1 for game in group), signature(group[0])
        first = chosen.get(label) or before.get(key)
        if not first and len(group) == len(games) and group[0].week:
            first = _from_latest_season(league, group, proposal.only_season)
        undated[label] = UndatedWeeks(label, weeks, first, key)

    firsts = {each.first_night for each in undated.values() if each.first_night}
    played, today = {first: nights_played(league, first) for first in firsts}, league.today
    placed = [
        dated(game, first, played=played[first] if game.week else {}, today=today)
        if game.played_on is None and (first := undated[game.season].first_night)
        else game
        for game in games
    ]
    return placed, list(undated.values())


def _from_latest_season(league: League, games: Sequence[ProposedGame], label: str) -> date | None:
    """Only if it has lasted long enough to hold them all, and is not named as another season."""
    today = league.today
    if season := league.seasons.filter(starts_on__lte=today).first():
        if marks_of(season.title) and not marks_of(label) <= marks_of(season.title):
            return None
        first, weeks = first_night(season, games), max(game.week or 1 for game in games)
        if monday_of(first) + (weeks - 1) * WEEK <= min(today, season.ends_on):
            return first
    return None


def split_into_seasons(
    league: League, days: Collection[Day], starts: Sequence[date], manifest: Manifest
) -> Split:
    """Dates that were asked for come first, then head office's rounds, then the games' own."""
    split = Split(list(league.seasons.select_related("round")))
    rounds = list(Round.objects.all()) if league.feeds_finals else []
    in_use = depended_on(league.seasons.all(), besides=dict.fromkeys([Week, Standing]))
    movable = [s for s in split.seasons if s.pk not in in_use and not s.round_id]
    fixed = [season for season in split.seasons if season not in movable]

    for season in _asked_for(league, starts, manifest, fixed):
        holding = next((r for r in rounds if span_of(r).holds(season.starts_on)), None)
        if holding and season.region_id:
            stated = season.rules, season.parameters
            take_terms(season, holding)
            if not season.open_ended:  # It comes from a workbook, which has its rules.
                season.rules, season.parameters = stated
            _join_round(season, holding, season.starts_on)
        if _make_room(split, season, movable, rounds) and manifest.seasons and not starts:
            split.stated.append(season)

    in_order = sorted(each for each, _ in days)
    for round_ in rounds:
        span, index = span_of(round_), bisect_right(in_order, round_.starts_on - DAY)
        has_games = index < len(in_order) and span.holds(in_order[index])
        if has_games and not any(span.overlaps(span_of(each)) for each in split.seasons):
            split.seasons.append(_join_round(new_season(league, round_), round_, in_order[index]))

    named = [] if manifest.seasons else named_seasons(days)
    if not league.feeds_finals and not starts:
        following.make_way(split, league, named, days, movable)
    taken = [*map(span_of, split.seasons), *map(span_of, rounds)]
    for span in new_spans(days, taken, league.book)[:MAX_NEW_SEASONS]:
        split.seasons.append(with_dates(span, new_season(league), open_ended=True))
    split.seasons.sort(key=span_of)
    if named and not league.feeds_finals:
        following.keep_today_in_a_season(split, league)
        following.give_titles(split, named, days, movable)
    split.warnings += following.mismatches(split, league, named, days)
    return split


def _asked_for(
    league: League, starts: Sequence[date], manifest: Manifest, fixed: Sequence[Season]
) -> Iterator[Season]:
    if not starts:
        for stated in manifest.seasons[:MAX_NEW_SEASONS]:
            season = new_season(league)
            season.rules, season.parameters = stated.rules, stated.parameters
            season.title = stated.title[:MAX_TITLE_LENGTH]
            season.region_id = season.region_id if season.book.weekly else None
            yield with_dates(stated.span, season, open_ended=False)
    spans = {usual_span(start, league.book) for start in starts}
    if not league.book.weekly:
        firsts = {span.starts_on for span in spans}
        others = {span_of(season) for season in fixed if season.starts_on not in firsts}
        spans = {each for each in cut_short(sorted(spans | others)) if each.starts_on in firsts}
    for span in sorted(spans):
        yield with_dates(span, new_season(league), open_ended=True)


def _make_room(
    split: Split, season: Season, movable: Sequence[Season], rounds: Sequence[Round]
) -> bool:
    """Add the season unless the league has it, or has something else on its dates."""
    span = span_of(season)
    clashes = [each for each in split.seasons if span.overlaps(span_of(each))]
    alike = [each for each in clashes if each.starts_on == span.starts_on]
    as_wanted = season.open_ended or all(_same_terms(each, season) for each in alike)
    if alike and as_wanted:
        if season.title and alike[0] in movable and not alike[0].title:
            split.alter(alike[0], title=season.title)
        return False
    other_rounds = [r for r in rounds if r != season.round and span.overlaps(span_of(r))]
    fixed = [each for each in clashes if each not in movable]
    if in_the_way := [*map(span_of, fixed), *map(span_of, other_rounds)]:
        detail = (
            "is here already with another end or other rules, which it keeps"
            if alike
            else f"was not made, as it would overlap the one from {day(in_the_way[0].starts_on)}"
        )
        detail = f"The season from {day(span.starts_on)} {detail}."
        split.warnings.append(Problem("seasons_overlap", detail, "season_starts"))
        return False
    split.displaced += clashes
    split.seasons = [*(each for each in split.seasons if each not in clashes), season]
    return True


def _same_terms(one: Season, other: Season) -> bool:
    return (one.ends_on, one.book) == (other.ends_on, other.book)


def _join_round(season: Season, round_: Round, joined_on: date) -> Season:
    season.round, season.starts_on, season.ends_on = round_, round_.starts_on, round_.ends_on
    season.first_week = week_number(joined_on, round_.starts_on, round_.ends_on)
    return season
