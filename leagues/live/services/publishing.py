"""Previewing and publishing a finished tournament's result."""

from django.db import transaction

from leagues.live.adapters.base import Published, PublishOptions
from leagues.live.models import Tournament
from leagues.live.rules.actions import Count
from leagues.live.rules.results import require_ready
from leagues.live.services.closing import close
from leagues.live.services.locking import lock_tournament, refuse_if_published
from leagues.live.services.playing import act
from pubpoker.accounts.models import User


@transaction.atomic
def preview_tournament(tournament: Tournament, *, actor: User) -> str:
    """The address of the preview."""
    tournament, competition = lock_tournament(tournament, widely=True)
    refuse_if_published(tournament)
    require_ready(tournament.play)
    return competition.preview(tournament, actor)


@transaction.atomic
def publish_tournament(
    tournament: Tournament, terms: PublishOptions, *, actor: User, count: Count | None = None
) -> Published:
    """Publishing again finds the result that is there."""
    tournament, competition = lock_tournament(tournament, widely=True)
    if not tournament.published_at:
        tournament = act(tournament, count, actor=actor) if count else tournament
        require_ready(tournament.play)
    published = competition.publish(tournament, actor, terms)
    competition.drop_previews(tournament)
    close(Tournament.objects.filter(pk=tournament.pk), published.game)
    return published
