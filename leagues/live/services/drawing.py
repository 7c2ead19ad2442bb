"""Starting a tournament by drawing its seats, seating late arrivals, and discarding one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import SystemRandom

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from leagues.access import other_night_problems
from leagues.live.adapters.base import Competition, GameSlot
from leagues.live.adapters.lookups import competition_of
from leagues.live.models import SpareLink, Tournament, new_code
from leagues.live.rules.actions import Arrival
from leagues.live.rules.applying import check_field, with_structure
from leagues.live.rules.play import ActionContext, deal
from leagues.live.services.closing import refresh_screens
from leagues.live.services.playing import act, lock_tournament, refuse_if_published
from leagues.services.roster import find_or_add_player
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.phrases import counted
from pubpoker.shared.problems import Problem, Refused, refuse_if
from scoring.formats import Structure

STARTED = Action("tournament.started", "drew seats for {players} in {host}")
DISCARDED = Action("tournament.discarded", "threw away the live record of {game} in {host}")
LINK_CHANGED = Action("tournament.link_changed", "changed the TV link of {host}")

ALREADY_IN_PLAY = Problem("already_in_play", "Another of today's games is still in play.")


Newcomers = Mapping[str, bool]
"""Names to add to the roster, each with whether they come as a guest."""


@dataclass(frozen=True)
class Drawn:
    tournament: Tournament
    is_news: bool
    warnings: Sequence[Problem] = ()


@transaction.atomic
def start_tournament(
    competition: Competition,
    players: Sequence[str],
    *,
    actor: User,
    action_id: str = "",
    structure: Structure | None = None,
    newcomers: Newcomers | None = None,
) -> Drawn:
    """Draw the seats for today's game. The clock waits to be started."""
    players = _with_newcomers(competition, players, newcomers or {}, actor)
    competition = competition.locked(widely=True)
    if action_id and (sent_before := competition.tournaments.filter(action_id=action_id).first()):
        return Drawn(sent_before, is_news=False)
    context = ActionContext(timezone.now(), SystemRandom(), competition.names())
    refuse_if(check_field(players, context))
    occasion = competition.occasion()
    refuse_if(other_night_problems(actor, [occasion.played_on]))
    warnings = competition.admit(occasion, players)
    game = with_structure(competition.format(), structure) if structure else competition.format()
    play = deal(players, game, competition.features, now=context.at, random=context.random)
    play = competition.on_its_terms(play)
    tournament = Tournament(
        **competition.columns,
        played_on=occasion.played_on,
        number=occasion.number,
        action_id=action_id,
        start=Tournament.state_of(play),
        state=Tournament.state_of(play),
    )
    if last := competition.same_tv.first():
        if _in_play(last, occasion):
            warnings.append(ALREADY_IN_PLAY)
        else:
            tournament.code, tournament.turn = last.code, last.turn + 1
            refresh_screens(Tournament.objects.filter(pk=last.pk))
    elif spare := competition.spare_links.first():
        tournament.code = spare.code
        spare.delete()
    tournament.save()
    competition.note_seated(players, actor)
    STARTED.record(actor, players=counted(len(players), "player"), **competition.subjects)
    return Drawn(tournament, is_news=True, warnings=warnings)


@transaction.atomic
def seat_latecomers(
    tournament: Tournament,
    players: Sequence[str],
    *,
    newcomers: Newcomers,
    actor: User,
    action_id: str,
) -> Tournament:
    if field := _with_newcomers(competition_of(tournament), players, newcomers, actor):
        return act(tournament, Arrival(field), actor=actor, action_id=action_id)
    raise Refused(Problem("required", "Tick who has arrived.", "players"))


@transaction.atomic
def discard_tournament(tournament: Tournament, *, actor: User) -> None:
    tournament, competition = lock_tournament(tournament, widely=True)
    refuse_if_published(tournament)
    competition.drop_previews(tournament)
    DISCARDED.record(actor, game=str(tournament), **competition.subjects)
    tournament.delete()
    competition.note_unseated(tournament, tournament.play.entrants, actor)
    if not refresh_screens(competition.same_tv.filter(code=tournament.code)):
        SpareLink.objects.create(**competition.columns, code=tournament.code)


@transaction.atomic
def change_tv_link(tournament: Tournament, *, actor: User) -> Tournament:
    """The old link stops working, for earlier games too."""
    tournament, competition = lock_tournament(tournament)
    competition.same_tv.filter(code=tournament.code).update(
        code=new_code(), revision=F("revision") + 1
    )
    competition.spare_links.delete()
    LINK_CHANGED.record(actor, **competition.subjects)
    tournament.refresh_from_db()
    return tournament


def _in_play(tournament: Tournament, occasion: GameSlot) -> bool:
    finished = tournament.published_at or tournament.play.over
    return tournament.played_on == occasion.played_on and not finished


def _with_newcomers(
    competition: Competition, players: Sequence[str], newcomers: Newcomers, actor: User
) -> tuple[str, ...]:
    league = competition.league
    added = [
        find_or_add_player(league, name, actor=actor, guest=guest).pk
        for name, guest in newcomers.items()
        if league
    ]
    return (*players, *added)
