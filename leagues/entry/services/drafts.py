"""A season's drafts: saving one, reviewing it, and publishing its games."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from django.db import transaction
from django.db.models import QuerySet

from leagues import signals
from leagues.access import other_night_problems
from leagues.entry.queries import first_night, nights_played
from leagues.entry.rules import carried_over
from leagues.entry.services.base import (
    NO_GAMES,
    erased_name_problems,
    link_answers,
    name_problems,
    nearby_players,
    refuse_if_changed,
    save_names,
)
from leagues.entry.services.memory import remember
from leagues.entry.services.uploads import FileReading, read
from leagues.models import Alias, CorrectionRequest, Draft, Game, League, Season
from leagues.queries.names import people_of
from leagues.queries.rosters import Roster
from leagues.rules.games import Entry, keeping_extras
from leagues.rules.matching import Matching, match_names
from leagues.rules.people import Person
from leagues.rules.weeks import check_undated, dated, monday_of
from leagues.services.calendar import not_withdrawn
from leagues.services.closed_drafts import Fate, close_drafts
from leagues.services.corrections import Amendment, correct_with_warnings, plan_amendment
from leagues.services.games import GameReceipt, Plan, authorise, plan_games, publish_games
from leagues.services.locking import lock_one, lock_season, read_again
from leagues.services.newcomers import remove_unused_newcomers
from leagues.services.season_writer import SeasonWriter
from leagues.sheets.proposal import Proposal, ProposedGame, ReadOptions
from pubpoker.accounts.models import User
from pubpoker.shared.phrases import day
from pubpoker.shared.problems import NO_OVERRIDE, Override, Problem, Refused, refuse_if
from scoring.results import Result
from scoring.scheme import Feature


@dataclass(frozen=True)
class Review:
    """Everything that publishing a draft would do, worked out without writing."""

    proposal: Proposal
    matching: Matching
    people: Mapping[str, Person]
    plans: tuple[Plan, ...]
    amendment: Amendment | None
    others: tuple[Result, ...]
    """The season's published games, but for one that is being corrected."""

    @property
    def errors(self) -> list[Problem]:
        if not self.proposal.games:
            return list(self.proposal.errors or [NO_GAMES])
        # An unreadable row also leaves a gap in the places, which would only be noise.
        echoes = {"gap_in_places", "too_few_players"} if self.proposal.errors else set()
        found = (error for plan in self.plans for error in plan.errors if error.code not in echoes)
        return [*self.proposal.errors, *found]

    @property
    def warnings(self) -> list[Problem]:
        return [*self.proposal.warnings, *(each for plan in self.plans for each in plan.warnings)]


@dataclass(frozen=True)
class Publication:
    path: str
    """The page that shows the outcome."""
    receipts: tuple[GameReceipt, ...] = ()
    corrected: Game | CorrectionRequest | None = None
    warnings: tuple[Problem, ...] = ()
    aliases: tuple[Alias, ...] = ()
    """The answers that were remembered."""


@transaction.atomic
def save_draft(
    season: Season,
    proposal: Proposal,
    *,
    actor: User,
    way: Draft.Way,
    played_on: date | None,
    text: str = "",
    corrects: Game | None = None,
    version: int | None = None,
    replaces: Draft | None = None,
    overwrite: bool = False,
    reading: FileReading | None = None,
) -> Draft:
    """Keep a result for its preview, with the `reading` that it came from, if any.

    `played_on` dates a game, or a night's games, with none. The actor's other drafts are kept,
    unless `overwrite` says that one of the same game is not wanted.
    """
    reading = reading or FileReading((), ReadOptions(), proposal)
    proposal = _checked(reading, season, played_on, corrects, actor)
    if len(proposal.games) == 1 and proposal.games[0].played_on is None:
        raise Refused(Problem("required", "Say when the game was played.", "played_on"))
    first_date = proposal.games[0].played_on if proposal.games else played_on
    unpublished = lock_season(season.pk).drafts.filter(result_path="")
    if replaces:
        draft = unpublished.filter(pk=replaces.pk).first()
    else:
        same_day = unpublished.filter(author=actor, corrects=corrects, played_on=first_date)
        number = _first_number(proposal)
        same_game = (each for each in same_day if _first_number(each.proposal) == number)
        draft = next((each for each in same_game if overwrite or each.proposal == proposal), None)
    if replaces and draft:
        proposal = _keeping_details(draft, proposal, way)
    draft = draft or Draft(season=season, author=actor, corrects=corrects)
    picked_before = draft.picked_players
    draft.way, draft.played_on, draft.text, draft.corrects_version = way, first_date, text, version
    replace(reading, proposal=proposal).copy_to(draft)
    draft.save()
    remove_unused_newcomers(season.league, picked_before - draft.picked_players, actor=actor)
    return draft


def reread_draft(draft: Draft, options: ReadOptions) -> Draft:
    """Read its file again in another way. The league remembers any layout or columns."""
    if not draft.packed_files:
        raise Refused(Problem("no_file", "This draft has no file to read again.", conflict=True))
    season = draft.season
    reading = read(season.league, draft.files, options, season.book.features, season.book.currency)
    proposal = _checked(reading, season, draft.played_on, draft.corrects, draft.author)
    proposal = _keeping_details(draft, proposal, draft.way)
    with transaction.atomic():
        lock_one(League.objects.all(), season.league_id)
        unchanged = season.drafts.filter(result_path="", saved_at=draft.saved_at)
        draft = read_again(unchanged, draft.pk)
        if not draft.author.is_stand_in:
            remember(season.league, draft.read_options, options, proposal)
        replace(reading, proposal=proposal).copy_to(draft)
        draft.save()
    return draft


def review_draft(draft: Draft, override: Override = NO_OVERRIDE) -> Review:
    proposal, roster = draft.proposal, Roster(draft.league)
    matching = match_names(
        proposal.games,
        roster.people,
        draft.answers,
        nearby=nearby_players(draft.league, proposal, roster.people),
        # A correction may yet be refused, and a stand-in answers for one night.
        remember=not draft.corrects_id and not draft.author.is_stand_in,
    )
    proposal = matching.without_re_entries(proposal)
    proposal = replace(proposal, errors=(*proposal.errors, *erased_name_problems(matching)))
    writer = SeasonWriter(draft.season, matching.stand_ins, roster=roster)
    entries = [completed_entry(draft, matching, game) for game in proposal.games]
    if draft.corrects_id and entries:
        version = draft.corrects_version or 0
        amendment = plan_amendment(writer, draft.corrects_id, entries[0], version, override)
        entry, week = amendment.entry or entries[0], amendment.week
        plans = [Plan(entry, amendment.errors, amendment.warnings, week, amendment.status)]
    else:
        amendment, plans = None, plan_games(writer, entries, override)
    others = tuple(game.result for game in writer.published(other_than=draft.corrects))
    return Review(proposal, matching, writer.facts.roster, tuple(plans), amendment, others)


@transaction.atomic
def publish_draft(
    draft: Draft,
    *,
    actor: User,
    adult: bool,
    reason: str = "",
    override: Override = NO_OVERRIDE,
    seen: str = "",
) -> Publication:
    """Add the new players and publish, or do neither. A second tap finds the first's outcome.

    `seen` is the draft's fingerprint at the preview, in case another tab has since replaced it.
    """
    # The league too, or two of its seasons could each add the same newcomer.
    lock_one(League.objects.all(), draft.season.league_id)
    season = lock_season(draft.season_id)
    authorise(override, season, actor)
    previewed, draft = draft, read_again(season.drafts.all(), draft.pk)
    if draft.result_path:
        return Publication(draft.result_path)
    if seen:
        refuse_if_changed(draft, previewed, seen)

    review = review_draft(draft, override)
    matching = review.matching
    refuse_if([*review.errors, *name_problems(season.league, matching, adult=adult)])

    created, aliases = save_names(season.league, matching, actor=actor)
    entries = [completed_entry(draft, matching, game, created) for game in review.proposal.games]
    if draft.corrects:
        version = draft.corrects_version or 0
        outcome, warnings = correct_with_warnings(
            draft.corrects,
            entries[0],
            actor=actor,
            version=version,
            reason=reason,
            override=override,
        )
        publication = Publication(
            draft.corrects.get_absolute_url(), corrected=outcome, warnings=warnings
        )
    else:
        receipts = publish_games(season, entries, actor=actor, override=override)
        pages = {(each.game.night or each.game).get_absolute_url() for each in receipts}
        path = pages.pop() if len(pages) == 1 else season.get_absolute_url()
        warnings = tuple(each for receipt in receipts for each in receipt.warnings)
        link_answers(aliases, zip(review.proposal.games, (r.game for r in receipts), strict=True))
        publication = Publication(path, tuple(receipts), warnings=warnings, aliases=tuple(aliases))

    close_drafts(_same_game(draft, review.plans), Fate.OVERTAKEN, result_path=publication.path)
    # The names are now on the roster, and need no second home.
    draft.forget_names()
    draft.result_path = publication.path
    draft.save()
    stored = [receipt.game for receipt in publication.receipts]
    signals.draft_published.send(Draft, draft=draft, games=stored)
    return publication


def discard_draft(draft: Draft) -> None:
    close_drafts(Draft.objects.filter(pk=draft.pk), Fate.THROWN_AWAY)


def completed_entry(
    draft: Draft, matching: Matching, game: ProposedGame, created: Mapping[str, str] | None = None
) -> Entry:
    """Only the entry page for chips shows all of a placing. Elsewhere the rest is kept."""
    entry = matching.entry(game, created)
    if not draft.corrects or Feature.CHIPS in draft.season.book.features:
        return entry
    stored = draft.corrects.result_of(draft.corrects.placings.select_related("entry"))
    return replace(entry, result=keeping_extras(entry.result, stored, game.stated))


def _keeping_details(draft: Draft, proposal: Proposal, way: str) -> Proposal:
    """Changing a draft's order keeps its details, unless they were in the text that was changed."""
    earlier = draft.proposal.games
    if not len(earlier) == len(proposal.games) == 1:
        return proposal
    before, now = earlier[0], proposal.games[0]
    if now.stated:  # It comes with its details.
        return proposal
    is_retyped = way not in (draft.way, Draft.Way.UPLOAD)
    if Feature.BONUSES not in draft.season.book.features or not (before.stated or is_retyped):
        return proposal
    people = people_of(draft.league)
    new, old = (match_names([g], people, draft.answers).entry(g).result for g in (now, before))
    return replace(proposal, games=(carried_over(now, new, old, before.stated),))


def _same_game(draft: Draft, plans: Sequence[Plan]) -> QuerySet[Draft]:
    """Its author's other drafts of a game that this one has just entered or corrected."""
    others = draft.season.drafts.filter(
        author=draft.author_id, corrects=draft.corrects, result_path=""
    )
    others = others.exclude(pk=draft.pk)
    if draft.corrects:
        return others
    sent = not_withdrawn(draft.season.games.all()).values_list("played_on", flat=True)
    filled = Counter(map(monday_of, sent))
    mondays = {p.week.monday for p in plans if p.week and filled[p.week.monday] >= p.week.turns}
    numbers = {(plan.entry.result.played_on, plan.entry.result.number) for plan in plans}

    def is_entered(game: ProposedGame) -> bool:
        in_week = game.played_on is not None and monday_of(game.played_on) in mondays
        return in_week or (game.played_on, game.number) in numbers

    same = [e.pk for e in others if e.proposal.games and all(map(is_entered, e.proposal.games))]
    return others.filter(pk__in=same)


def _first_number(proposal: Proposal) -> int:
    """A draft of a night's second game must not replace one of its first."""
    return (proposal.games[0].number if proposal.games else None) or 1


def _checked(
    reading: FileReading, season: Season, played_on: date | None, corrects: Game | None, actor: User
) -> Proposal:
    def check(proposal: Proposal) -> Proposal:
        if corrects and len(proposal.games) > 1:
            detail = "A correction is one game, and this holds several."
            raise Refused(Problem("several_games", detail))
        match_names(proposal.games, people_of(season.league), {})  # Refuses a flood of new names.
        proposal = _with_dates(season, _with_move(proposal, reading.options), played_on)
        refuse_if(other_night_problems(actor, (game.played_on for game in proposal.games)))
        return proposal

    return reading.checked(check).proposal


def _with_move(proposal: Proposal, options: ReadOptions) -> Proposal:
    if not (options.moved or options.away):
        return proposal
    if len(proposal.games) > 1:
        detail = "A move belongs to one match. Keep only that one, or add the move afterwards."
        raise Refused(Problem("several_games", detail))
    games = (replace(game, moved=options.moved, away=options.away) for game in proposal.games)
    return replace(proposal, games=tuple(games))


def _with_dates(season: Season, proposal: Proposal, played_on: date | None) -> Proposal:
    """A game's or a night's as given, and weeks' from the season's start."""
    games = proposal.games
    numbers = {game.number for game in games if game.number and not game.week}
    one_date = len(games) == 1 or len(numbers) == len(games)
    if played_on and one_date and not any(game.played_on for game in games):
        return replace(proposal, games=tuple(replace(each, played_on=played_on) for each in games))
    if not any(game.week and not game.played_on for game in games):
        return proposal
    refuse_if(check_undated(games, season.book.weekly))
    first = first_night(season, games)
    played = nights_played(season.league, first)
    games = tuple(
        dated(game, first, played=played, today=season.today)
        if game.week and not game.played_on
        else game
        for game in games
    )
    placed = f"Weeks with no date were counted from the season's start: week 1 is {day(first)}."
    return replace(proposal, games=games, understood=(*proposal.understood, placed))
