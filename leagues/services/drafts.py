"""From a tapped, pasted or uploaded result, through its preview, to published games."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, timedelta

import msgspec
from django.db import transaction
from django.utils import timezone

from leagues.models import CorrectionRequest, Draft, Game, League, Player, Season
from leagues.rules.matching import Matching, match_names
from leagues.rules.people import Person
from leagues.services.corrections import Amendment, correct_with_warnings, plan_amendment
from leagues.services.games import (
    Plan,
    Receipt,
    authorise,
    plan_games,
    publish_games,
)
from leagues.services.ledger import Ledger
from leagues.services.locking import lock_one, lock_season, read_again
from leagues.services.roster import add_newcomers, adult_unconfirmed
from leagues.sheets.proposal import Proposal
from pubpoker.accounts.models import User
from pubpoker.problems import NO_OVERRIDE, Override, Problem, Refused, refuse_if
from scoring.results import Result

DRAFT_LIFETIME = timedelta(days=60)
NO_GAMES = Problem("no_games", "There is no result here. List the players in finishing order.")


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
    receipts: tuple[Receipt, ...] = ()
    corrected: Game | CorrectionRequest | None = None
    warnings: tuple[Problem, ...] = ()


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
) -> Draft:
    """Keep a result for its preview. `played_on` dates a single game that has none."""
    if len(proposal.games) == 1 and proposal.games[0].played_on is None:
        if played_on is None:
            raise Refused(Problem("required", "Say when the game was played.", "played_on"))
        proposal = replace(proposal, games=(replace(proposal.games[0], played_on=played_on),))
    if corrects and len(proposal.games) > 1:
        raise Refused(Problem("several_games", "A correction is one game, and this holds several."))
    _match(season, proposal, {})  # Refuses a flood of new names while the form is still there.
    first_date = proposal.games[0].played_on if proposal.games else played_on
    unpublished = lock_season(season.pk).drafts.filter(landed_at="")
    if replaces:
        draft = unpublished.filter(pk=replaces.pk).first()
    else:
        same_day = unpublished.filter(author=actor, corrects=corrects, played_on=first_date)
        number = _first_number(proposal)
        draft = next((each for each in same_day if _first_number(each.proposal) == number), None)
    draft = draft or Draft(season=season, author=actor, corrects=corrects)
    draft.way, draft.played_on, draft.text, draft.corrects_version = way, first_date, text, version
    draft.content, draft.saved_at = msgspec.to_builtins(proposal), timezone.now()
    draft.save()
    return draft


def answer_questions(draft: Draft, answers: Mapping[str, str]) -> None:
    draft.answers = {**draft.answers, **answers}
    Draft.objects.filter(pk=draft.pk, landed_at="").update(answers=draft.answers)


def review_draft(draft: Draft, override: Override = NO_OVERRIDE) -> Review:
    proposal = draft.proposal
    matching = _match(draft.season, proposal, draft.answers)
    ledger = Ledger(draft.season, matching.stand_ins)
    entries = [matching.entry(game) for game in proposal.games]
    if draft.corrects_id and entries:
        version = draft.corrects_version or 0
        amendment = plan_amendment(ledger, draft.corrects_id, entries[0], version, override)
        week = ledger.week_of(entries[0].result.played_on)
        plans = [Plan(amendment.entry or entries[0], amendment.errors, amendment.warnings, week)]
    else:
        amendment, plans = None, plan_games(ledger, entries, override)
    others = tuple(game.result for game in ledger.published(other_than=draft.corrects))
    return Review(proposal, matching, ledger.facts.roster, tuple(plans), amendment, others)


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
    draft = read_again(season.drafts.all(), draft.pk)
    if draft.landed_at:
        return Publication(draft.landed_at)
    if seen and seen != draft.fingerprint:
        detail = "This draft has changed since you looked at it. Check it again, then publish."
        raise Refused(Problem("stale_version", detail, conflict=True))

    review = review_draft(draft, override)
    matching = review.matching
    unsettled = [
        Problem("unanswered", f"Say who “{each.name}” is.", question_field(each.key))
        for each in matching.unanswered
    ]
    if matching.newcomers and not adult:
        unsettled.append(adult_unconfirmed(season.league))
    refuse_if([*review.errors, *unsettled])

    players = add_newcomers(season.league, [each.name for each in matching.newcomers], actor=actor)
    created = {new.id: player.pk for new, player in zip(matching.newcomers, players, strict=True)}
    entries = [matching.entry(game, created) for game in review.proposal.games]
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
        publication = Publication(path, tuple(receipts), warnings=warnings)

    # The names are now on the roster, and need no second home.
    draft.landed_at, draft.content, draft.text, draft.answers = publication.path, {}, "", {}
    draft.save()
    return publication


def discard_draft(draft: Draft) -> None:
    draft.delete()


def clear_old_drafts() -> int:
    return Draft.objects.filter(saved_at__lt=timezone.now() - DRAFT_LIFETIME).delete()[0]


def question_field(key: str) -> str:
    return f"who:{key}"


def _first_number(proposal: Proposal) -> int:
    """A draft of a night's second game must not replace one of its first."""
    return (proposal.games[0].number if proposal.games else None) or 1


def _match(season: Season, proposal: Proposal, answers: Mapping[str, str]) -> Matching:
    roster = Player.objects.filter(roster_entries__league=season.league_id)
    return match_names(proposal.games, [player.as_person() for player in roster], answers)
