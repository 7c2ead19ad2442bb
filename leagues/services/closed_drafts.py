"""Deleting drafts, and recording why for anyone who still has one open."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from leagues.models import ClosedDraft, Draft
from leagues.services.newcomers import remove_unused_newcomers

Fate = ClosedDraft.Fate

DRAFT_LIFETIME = timedelta(days=60)
NOTE_LIFETIME = timedelta(days=365)


@transaction.atomic
def close_drafts(drafts: QuerySet[Draft], fate: Fate, *, result_path: str = "") -> int:
    """A newcomer who was in nothing but one of these drafts goes with it."""
    closing = list(drafts.select_related("season__league", "author").defer("packed_files", "text"))
    notes = (
        ClosedDraft(
            id=draft.pk,
            league=draft.league,
            author=draft.author,
            fate=Fate.PUBLISHED if draft.result_path else fate,
            result_path=draft.result_path or result_path,
        )
        for draft in closing
    )
    ClosedDraft.objects.bulk_create(notes, ignore_conflicts=True)
    Draft.objects.filter(pk__in=[draft.pk for draft in closing]).delete()
    if fate != Fate.ERASURE:  # That is still at work on the player's row.
        for draft in closing:
            remove_unused_newcomers(draft.league, draft.picked_players, actor=draft.author)
    return len(closing)


def close_for_erasure(drafts: QuerySet[Draft]) -> None:
    close_drafts(drafts, Fate.ERASURE)


def clear_old_drafts() -> int:
    now = timezone.now()
    ClosedDraft.objects.filter(closed_at__lt=now - NOTE_LIFETIME).delete()
    return close_drafts(Draft.objects.filter(saved_at__lt=now - DRAFT_LIFETIME), Fate.EXPIRED)
