"""A final's drafts: saving one, reviewing it, and publishing its order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils import timezone

from finals.models import Final, FinalDraft, Offer, Seat
from finals.queries.entrants import Entrant, MatchedOrder, entrants_of, read_order
from finals.queries.players import labels_for
from finals.queries.season_finals import winnings_at
from finals.services.locking import lock_final
from finals.services.regional_results import enter_finishing_order
from finals.services.results import ResultOutcome
from leagues.entry.services.base import refuse_if_changed, unanswered_problems
from leagues.entry.services.uploads import FileReading, Reader
from leagues.models import ClosedDraft, Draft
from leagues.rules.people import Person
from leagues.services.locking import read_again
from leagues.sheets.proposal import Proposal, ReadOptions
from pubpoker.accounts.models import User
from pubpoker.shared.dry_run import dry_run
from pubpoker.shared.phrases import day
from pubpoker.shared.problems import Override, Problem, Refused, refuse_if

OTHER_DRAFT = "other_draft"
PLACEHOLDER_REASON = "A rehearsal"
"""Stands in for a reason, which is asked for only once the preview has been seen."""


@dataclass(frozen=True)
class OrderOptions:
    """What the author has said about an order, beyond the order itself."""

    complete: bool = False
    setting_aside: frozenset[str] = frozenset()
    reason: str = PLACEHOLDER_REASON


@dataclass(frozen=True)
class ResultEffects:
    """What a result leads to."""

    is_news: bool
    warnings: tuple[Problem, ...]
    complete: bool
    awards: Mapping[str, str]
    """Each winner's seat or prize, by their id."""
    already_seated: Sequence[str]
    offered: Sequence[str]
    """The names of those who are now offered a national seat."""
    seats_waiting: int
    seats_lapsed: int


@dataclass(frozen=True)
class OrderReview:
    entrants: Sequence[Entrant]
    order: MatchedOrder
    errors: tuple[Problem, ...]
    warnings: tuple[Problem, ...]
    effects: ResultEffects | None
    """None while there is an error to mend or a question to answer."""

    @property
    def checked_in_but_unlisted(self) -> list[str]:
        listed = set(self.order.players)
        return [each.name for each in self.entrants if each.checked_in and each.id not in listed]


@transaction.atomic
def save_draft(
    final: Final,
    proposal: Proposal,
    *,
    actor: User,
    way: Draft.Way,
    version: int,
    text: str = "",
    replaces: str | None = None,
    reading: FileReading | None = None,
) -> FinalDraft:
    """Keep an order for its preview. `version` is that of the result which its author last saw.

    An entry page gives in `replaces` the fingerprint of the draft that it showed, or "" for none.
    """
    reading = (reading or FileReading((), ReadOptions(), proposal)).checked(_one_game)
    final = lock_final(final)
    kept = final.drafts.filter(author=actor).first()
    if kept and replaces not in (None, kept.fingerprint) and kept.proposal != reading.proposal:
        detail = "You have another draft of this result. Press Preview again to replace it."
        raise Refused(Problem(OTHER_DRAFT, detail, conflict=True))
    draft = kept or FinalDraft(final=final, author=actor)
    draft.way, draft.text, draft.corrects_version = way, text, version
    reading.copy_to(draft)
    draft.save()
    return draft


def reader_for(final: Final, actor: User) -> Reader:
    names = tuple(each.name for each in entrants_of(final, actor))
    return Reader(final.held_on, ReadOptions(known_names=names))


def reread_draft(draft: FinalDraft, options: ReadOptions) -> FinalDraft:
    """Read its file again in another way."""
    reading = reader_for(draft.final, draft.author).read(draft.files, options).checked(_one_game)
    with transaction.atomic():
        unchanged = lock_final(draft.final).drafts.filter(saved_at=draft.saved_at)
        draft = read_again(unchanged, draft.pk)
        reading.copy_to(draft)
        draft.save()
    return draft


def _one_game(proposal: Proposal) -> Proposal:
    if len(proposal.games) > 1:
        raise Refused(Problem("several_games", "A final is one game, and this holds several."))
    return proposal


def review_draft(draft: FinalDraft, terms: OrderOptions) -> OrderReview:
    """Everything that publishing would do or object to, found by doing it and taking it back."""
    entrants = entrants_of(draft.final, draft.author)
    order = _read(draft, entrants)
    review = OrderReview(entrants, order, order.errors, draft.proposal.warnings, None)
    if not order.players:
        return review
    try:
        effects = dry_run(lambda: _effects_of(draft, order, terms))
    except Refused as refused:
        return replace(review, errors=(*order.errors, *refused.problems))
    if order.errors or order.unanswered:
        return review
    return replace(review, warnings=(*review.warnings, *effects.warnings), effects=effects)


@transaction.atomic
def publish_draft(draft: FinalDraft, terms: OrderOptions, *, seen: str) -> ResultOutcome:
    """A second tap finds the draft gone, and changes nothing."""
    final = lock_final(draft.final)
    current = final.drafts.filter(pk=draft.pk).first()
    if current is None:
        if final.played and final.versions.filter(draft=draft.pk).exists():
            return ResultOutcome(final)
        raise Refused(Problem("draft_gone", fate_of(final, draft.pk), conflict=True))
    refuse_if_changed(current, draft, seen)
    order = _read(current, entrants_of(final, current.author))
    refuse_if([*order.errors, *unanswered_problems(order.questions)])
    outcome = _enter(current, order, terms)
    if outcome.final.version != final.version:
        final.versions.filter(number=outcome.final.version).update(draft=current.pk)
    current.delete()
    return outcome


def fate_of(final: Final, draft_id: str) -> str:
    """What became of a draft that is gone."""
    became = final.versions.filter(draft=draft_id).first()
    if became is None:
        return ClosedDraft.Fate.THROWN_AWAY.label
    published = f"This draft was published on {day(timezone.localdate(became.at, final.zone))}"
    if became.number == final.version:
        return f"{published}."
    since = "changed" if final.played else "taken back"
    return f"{published}. The result has since been {since}."


def _read(draft: FinalDraft, entrants: Sequence[Entrant]) -> MatchedOrder:
    return read_order(
        draft.proposal, [Person(each.id, each.name) for each in entrants], draft.answers
    )


def _enter(draft: FinalDraft, order: MatchedOrder, terms: OrderOptions) -> ResultOutcome:
    final, actor, version = draft.final, draft.author, draft.corrects_version or 0
    return enter_finishing_order(
        final,
        order.players,
        actor=actor,
        complete=terms.complete,
        version=version,
        reason=terms.reason,
        override=Override(terms.setting_aside, terms.reason),
    )


def _effects_of(draft: FinalDraft, order: MatchedOrder, terms: OrderOptions) -> ResultEffects:
    held = Offer.objects.holding().filter(seat__won_at=draft.final)
    held_before = list(held.values_list("pk", flat=True))
    outcome = _enter(draft, order, terms)
    final = outcome.final
    offered = held.exclude(pk__in=held_before).values_list("player", flat=True)
    names = labels_for(offered, draft.author)
    return ResultEffects(
        is_news=final.version != draft.final.version,
        warnings=outcome.warnings,
        complete=final.order_complete,
        awards=dict(final.awards.values_list("player", "label")) | winnings_at(final, draft.author),
        already_seated=final.already_seated,
        offered=sorted(names[each] for each in offered),
        seats_waiting=final.seats_won.filter(state=Seat.State.NEEDS_ORDER).count(),
        seats_lapsed=final.seats_won.filter(state=Seat.State.LAPSED).count(),
    )
