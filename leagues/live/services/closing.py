"""Publishing a tournament's result, which closes it, and reopening it."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from leagues import signals
from leagues.live.adapters.base import Published, PublishOptions
from leagues.live.adapters.season import SeasonAdapter
from leagues.live.models import Tournament
from leagues.live.rules.actions import Count
from leagues.live.rules.results import require_ready
from leagues.live.services.playing import act, lock_tournament, refuse_if_published
from leagues.live.services.terms import take_terms
from leagues.models import Draft, Game, GameVersion
from leagues.rules.games import GameStatus
from leagues.rules.weeks import monday_of, sunday_of
from pubpoker.accounts.models import User
from pubpoker.audit.services import Action
from pubpoker.shared.prepared import Given, Prepared
from pubpoker.shared.problems import Problem, Refused
from scoring.scheme import Feature

REOPENED = Action("tournament.reopened", "carried on with {game} in {host}")
_WITHOUT_RESULT = Prepared(
    Tournament.objects.filter(
        Q(published_at=None) | Q(game__status=GameStatus.WITHDRAWN),
        Q(number=None) | Q(number=Given("number")),
        season=Given("season"),
        played_on__range=(Given("first"), Given("last")),
    )
)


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


def refresh_screens(tournaments: QuerySet[Tournament]) -> int:
    return tournaments.update(revision=F("revision") + 1)


def close(tournaments: QuerySet[Tournament], game: Game | None = None) -> None:
    closing = tournaments.filter(published_at=None)
    for tournament in closing if game else ():
        play = tournament.play
        if Feature.MONEY in play.features:
            paid = {each: pence for each in play.entrants if (pence := play.paid(each))}
            signals.paid_at_table.send(Game, game=game, tournament_id=tournament.pk, paid=paid)
    _attach_result(closing, game)


def _attach_result(tournaments: QuerySet[Tournament], game: Game | None) -> None:
    tournaments.update(
        published_at=timezone.now(), game=game, draft=None, revision=F("revision") + 1
    )


def close_final(final_id: str) -> None:
    close(Tournament.objects.filter(final=final_id))


@transaction.atomic
def reopen_tournament(tournament: Tournament, *, actor: User) -> Tournament:
    """For a game whose result was withdrawn, or that another game's result cut short."""
    tournament, competition = lock_tournament(tournament)
    if not tournament.published_at:
        return tournament
    if tournament.play.ready and competition.result(tournament):
        detail = "This game's result stands. Correct it, or withdraw it first."
        raise Refused(Problem("already_published", detail, conflict=True))
    tournament.published_at, tournament.game = None, None
    tournament.revision += 1
    tournament.save()
    take_terms(tournament, competition)
    REOPENED.record(actor, game=str(tournament), **competition.subjects)
    return tournament


def close_drafted(draft: Draft, games: Sequence[Game], **_: object) -> None:
    """However much its author changed in the preview."""
    if games:
        close(Tournament.objects.filter(draft=draft), games[0])


def close_entered(instance: GameVersion, **_: object) -> None:
    """A result that came any other way ends the live game that most of its players are in."""
    if instance.change != GameVersion.Change.ENTERED:
        return
    game = instance.game
    players = {finish["player"] for finish in instance.content["finishes"]}

    def likeness(tournament: Tournament) -> tuple[float, bool]:
        play = tournament.play
        return len(players.intersection(play.entrants)) / len(play.entrants), play.over

    likeliest = max(_without_result(game), key=likeness, default=None)
    if likeliest and likeness(likeliest)[0] > 1 / 2:
        row = Tournament.objects.filter(pk=likeliest.pk)
        if likeliest.published_at:  # Its payments are in the kitty already.
            _attach_result(row, game)
        else:
            close(row, game)
        SeasonAdapter(game.season).land_previews(likeliest, game)


def _without_result(game: Game) -> list[Tournament]:
    """The live games in its slot: a week that has one game, or else its date and number."""
    monday = monday_of(game.played_on)
    is_weeks_only = game.week is not None and game.week.turns == 1
    first, last = (monday, sunday_of(monday)) if is_weeks_only else (game.played_on,) * 2
    return _WITHOUT_RESULT.all(season=game.season_id, number=game.number, first=first, last=last)
