"""Everything that publishing an import would do, worked out without writing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import msgspec

from leagues.entry.services.base import NO_GAMES, nearby_players
from leagues.entry.services.drafts import Review
from leagues.entry.services.previews import add_sums, score_review
from leagues.models import Game, Season
from leagues.models.imports import Import
from leagues.queries.rosters import Roster
from leagues.rules.changes import describe_changes
from leagues.rules.games import Entry, GameStatus
from leagues.rules.matching import Matching, match_names
from leagues.rules.people import Person
from leagues.rules.sums import Difference, Sums
from leagues.rules.weeks import YEARS, check_undated
from leagues.services.calendar import weeks_of
from leagues.services.games import Plan
from leagues.services.season_writer import SeasonWriter
from leagues.sheets.proposal import Line, Proposal, ProposedGame
from leagues.transfer.rules.calendar import Dates
from leagues.transfer.rules.manifest import Manifest
from leagues.transfer.services.exported import Settings, plan_settings
from leagues.transfer.services.pairing import Clash, pair_games
from leagues.transfer.services.seasons import UndatedWeeks, date_weeks, split_into_seasons
from leagues.transfer.services.split import Split, is_new
from pubpoker.shared.phrases import day
from pubpoker.shared.problems import NO_OVERRIDE, Override, Problem

MAX_NEW_NAMES = 3000
MAX_SHOWN = 100


@dataclass(frozen=True)
class SeasonReview:
    season: Season
    review: Review
    """As for a draft of this season's share of the file."""
    clashes: list[Clash]
    repeats: int

    @property
    def is_new(self) -> bool:
        return is_new(self.season)

    @cached_property
    def to_add(self) -> list[Plan]:
        return [plan for plan in self.review.plans if not plan.stored and not plan.errors]

    @property
    def faulty(self) -> int:
        return sum(bool(plan.errors) for plan in self.review.plans)

    @property
    def here(self) -> int:
        differing = {clash.stored for clash in self.clashes}
        return sum(bool(p.stored) and p.stored not in differing for p in self.review.plans)


@dataclass(frozen=True)
class ImportReview:
    proposal: Proposal
    matching: Matching
    """Its newcomers are only those whom the import would add."""
    people: Mapping[str, Person]
    undated: list[UndatedWeeks]
    split: Split
    seasons: list[SeasonReview]
    outside_seasons: list[Problem]
    """One for each game that no season can hold."""
    settings: Settings

    @property
    def errors(self) -> list[Problem]:
        """While there are any, nothing can be imported."""
        if not self.proposal.games:
            return list(self.proposal.errors or [NO_GAMES])
        return [*self.proposal.errors, *(e.problem for e in self.undated if not e.first_night)]

    @cached_property
    def faults(self) -> list[Problem]:
        """What is wrong with single games, which can be left out."""
        plans = (plan for each in self.seasons for plan in each.review.plans)
        return [*self.outside_seasons, *(error for plan in plans for error in plan.errors)]

    @property
    def faulty(self) -> int:
        return len(self.outside_seasons) + sum(each.faulty for each in self.seasons)

    @cached_property
    def warnings(self) -> list[Problem]:
        of_games = (each for plan in self.to_add for each in plan.warnings)
        return [*self.proposal.warnings, *self.split.warnings, *of_games]

    @cached_property
    def to_add(self) -> list[Plan]:
        return [plan for each in self.seasons for plan in each.to_add]

    @property
    def clashes(self) -> list[Clash]:
        return [clash for each in self.seasons for clash in each.clashes]

    @cached_property
    def changing(self) -> list[SeasonReview]:
        return [each for each in self.seasons if each.to_add or each.season in self.split.stated]

    @property
    def displaced(self) -> list[Season]:
        made = [each.season for each in self.changing if each.is_new]
        return [
            old
            for old in self.split.displaced
            if any(old.starts_on <= new.ends_on and new.starts_on <= old.ends_on for new in made)
        ]

    @property
    def is_news(self) -> bool:
        return bool(self.changing or self.matching.newcomers)

    @property
    def has_nothing_to_do(self) -> bool:
        return not (self.is_news or self.errors or self.faulty or self.matching.unanswered)

    @property
    def changes_league(self) -> bool:
        """Its calendar or its rules, and not only its games and players."""
        changes = self.split.altered or self.settings.takes_rules
        return any(each.is_new or changes for each in self.changing)

    @property
    def needs_governor(self) -> bool:
        """It changes the league, or has a game that only an override can let in."""
        return self.changes_league or any(
            (plan.week and plan.week.overdue) or plan.entry.result.has_own_points
            for plan in self.to_add
        )


def manifest_of(import_: Import) -> Manifest:
    return msgspec.convert(import_.stated, Manifest)


def dates_of(import_: Import) -> Dates:
    return msgspec.convert(import_.chosen_dates, Dates)


def review_import(import_: Import, override: Override = NO_OVERRIDE) -> ImportReview:
    league, manifest, today = import_.league, manifest_of(import_), import_.league.today
    proposal, roster = import_.proposal, Roster(league)
    nearby = nearby_players(league, proposal, roster.people)
    matching = match_import(proposal, manifest, roster.people, import_.answers, nearby)
    proposal = matching.without_re_entries(proposal)
    stand_ins = matching.stand_ins
    people = {person.id: person for person in (*roster.people, *stand_ins)}
    games, undated = date_weeks(league, proposal, dates_of(import_).first_nights)
    days = {(game.played_on, game.season) for game in games if game.played_on}
    days |= {(each.first_night, each.season) for each in undated if each.first_night}
    possible = {
        (on, label or proposal.only_season)
        for on, label in days
        if on.year in YEARS and on <= today
    }
    split = split_into_seasons(league, possible, dates_of(import_).season_starts, manifest)

    shares: defaultdict[Season, list[ProposedGame]] = defaultdict(list)
    shares.update((season, []) for season in split.stated)
    outside_seasons = []
    for game in games:
        if game.played_on and (season := split.season_of(game.played_on)):
            shares[season].append(game.in_currency(season.book.currency))
        elif game.played_on:
            outside_seasons.append(_no_season(matching.entry(game), future=game.played_on > today))

    unclear = {e for season in shares for e in check_undated(proposal.games, season.book.weekly)}
    proposal = replace(proposal, errors=(*proposal.errors, *unclear))

    seasons = []
    for season in sorted(shares, key=lambda each: each.starts_on):
        weeks = weeks_of(season) if is_new(season) else None
        writer = SeasonWriter(season, stand_ins, roster=roster, weeks=weeks)
        entries = [_entry(game, matching, manifest) for game in shares[season]]
        pairing = pair_games(writer, entries, [game.sheet for game in shares[season]], override)
        share = Proposal(tuple(shares[season][index] for index in pairing.plans))
        others = tuple(game.result for game in writer.published())
        review = Review(share, matching, people, tuple(pairing.plans.values()), None, others)
        seasons.append(SeasonReview(season, review, pairing.clashes, pairing.repeats))
    if not manifest.players:
        matching = _only_those_playing(matching, seasons)
    settings = plan_settings(league, manifest, matching)
    return ImportReview(
        proposal, matching, people, undated, split, seasons, outside_seasons, settings
    )


def match_import(
    proposal: Proposal,
    manifest: Manifest,
    roster: Sequence[Person],
    answers: Mapping[str, str],
    nearby: Sequence[Person] = (),
) -> Matching:
    # As one more game, an exported roster is all different people, with games or without.
    listed = ProposedGame(None, tuple(Line(each.label, 1) for each in manifest.players))
    return match_names(
        [listed, *proposal.games], roster, answers, nearby=nearby, most_new=MAX_NEW_NAMES
    )


def _entry(game: ProposedGame, matching: Matching, manifest: Manifest) -> Entry:
    is_complete = (game.played_on, game.number or 1) in manifest.complete_games
    return replace(matching.entry(game), is_complete=is_complete)


def _only_those_playing(matching: Matching, seasons: Sequence[SeasonReview]) -> Matching:
    """A name that stands only in games that are left out makes nobody."""
    plans = (plan for each in seasons for plan in each.to_add)
    playing = {finish.player for plan in plans for finish in plan.entry.result.finishes}
    return replace(
        matching,
        newcomers=tuple(p for p in matching.newcomers if p.id in playing),
        joiners=tuple(p for p in matching.joiners if p.id in playing),
    )


def _no_season(entry: Entry, *, future: bool) -> Problem:
    if future:
        return entry.date_problem("future_date", f"{day(entry.played_on)} has not come yet.")
    detail = (
        f"{day(entry.played_on)} is in no season, and none can be made there. Check the date, or "
        "change when the seasons start."
    )
    return entry.date_problem("outside_season", detail)


@dataclass(frozen=True)
class SeasonForecast:
    share: SeasonReview
    leaders: list[str]


@dataclass(frozen=True)
class DifferingGame:
    game: Game
    changes: list[str]
    """From the stored game to the file's."""


@dataclass(frozen=True)
class Forecast:
    """What a preview shows beyond the review, which takes scoring every season."""

    seasons: list[SeasonForecast]
    differing: list[DifferingGame]
    """The first `MAX_SHOWN`."""
    differences: list[Difference]


def forecast(review: ImportReview) -> Forecast:
    labels = {player: person.label for player, person in review.people.items()}
    sums, seasons = Sums(review.proposal, review.matching.players), []
    compares = review.proposal.has_figures and not review.errors
    for share in review.seasons:
        after, scored = score_review(share.season, share.review)
        if compares:
            unlike = {clash.stored for clash in share.clashes}
            add_sums(sums, share.season, share.review, scored, unlike)
        leaders = sorted(labels[each.player] for each in after.standings if each.rank == 1)
        seasons.append(SeasonForecast(share, leaders))
    differing = [_differing(clash, labels) for clash in review.clashes[:MAX_SHOWN]]
    return Forecast(seasons, differing, sums.differences() if compares else [])


def _differing(clash: Clash, labels: dict[str, str]) -> DifferingGame:
    game = clash.stored
    unscored = [] if game.status == GameStatus.PUBLISHED else [f"It is {game.status} here"]
    return DifferingGame(game, [*unscored, *describe_changes(game.result, clash.in_file, labels)])
