"""A tournament's end, by whichever way its result is published."""

from collections.abc import Sequence

from django.db.models import F, QuerySet
from django.utils import timezone

from leagues.live.models import Tournament
from leagues.models import Draft, Game
from leagues.services.drafts import ON_DRAFT_PUBLISHED, discard_draft


def close(tournaments: QuerySet[Tournament], game: Game | None = None) -> None:
    tournaments.filter(published_at=None).update(
        published_at=timezone.now(), game=game, draft=None, revision=F("revision") + 1
    )


def close_final(final_id: str) -> None:
    close(Tournament.objects.filter(final=final_id))


def drop_draft(tournament: Tournament) -> None:
    """A preview of the game as it was must not be published once the game has changed."""
    if tournament.draft:
        discard_draft(tournament.draft)
        tournament.draft = None


def _close_drafted(draft: Draft, games: Sequence[Game]) -> None:
    if games:
        close(Tournament.objects.filter(draft=draft), games[0])


ON_DRAFT_PUBLISHED.append(_close_drafted)
