"""Keeping a night and its payments together as games move. Lock its season first."""

from collections.abc import Iterable
from datetime import date

from django.db.models import prefetch_related_objects

from leagues import signals
from leagues.models import Game, Night, RosterEntry, Season
from leagues.queries.names import in_name_order
from leagues.rules.games import GameStatus
from pubpoker.shared.problems import Problem
from scoring.scheme import Feature


def night_for(game: Game) -> Night:
    """The night of the game's date. A night's only game takes that night along."""
    night = game.night
    if night and not night.games.filter(status=GameStatus.PUBLISHED).exclude(pk=game.pk).exists():
        return move_night(night, game.played_on)
    return game.season.nights.get_or_create(played_on=game.played_on)[0]


def move_night(night: Night, played_on: date) -> Night:
    """The night that its published games are to have. The caller corrects their dates."""
    nights, was_on = night.season.nights, night.played_on
    into = nights.filter(played_on=played_on).first()
    if into is None:
        night.played_on = played_on
        night.save(update_fields=["played_on"])
        if withdrawn := night.games.filter(status=GameStatus.WITHDRAWN):
            withdrawn.update(night=nights.create(played_on=was_on))
        return night
    if into != night:
        signals.night_joined.send(Night, night=night, into=into)
        unfixed = nights.filter(pk=into.pk, paid_under__isnull=True)
        if night.paid_under:
            unfixed.update(paid_under=night.paid_under, name_order=night.name_order)
        unfreeze_pot(night)
    return into


def check_night_stays_whole(game: Game, played_on: date | None) -> list[Problem]:
    """A game that left a paid night to start another would ask everyone for a second buy-in."""
    night = game.night
    if not night or not night.paid_under or played_on in (None, night.played_on):
        return []
    others = game.season.games.filter(status=GameStatus.PUBLISHED).exclude(pk=game.pk)
    if others.filter(played_on=played_on).exists() or not others.filter(night=night).exists():
        return []
    detail = (
        f"People have paid for {night}, so its games move together: use “Correct the date” on "
        "the night's page. To move this game alone, first undo the payments in its kitty."
    )
    return [Problem("night_paid", detail, "played_on", conflict=True)]


def follow_reentered_games(season: Season) -> None:
    """Move an emptied night to the unpaid date on which one of its games was entered again."""
    if Feature.NIGHTS not in season.book.features:
        return
    emptied = season.nights.exclude(games__status=GameStatus.PUBLISHED)
    withdrawn = list(season.games.filter(night__in=emptied).select_related("night"))
    if not withdrawn:
        return
    unpaid = season.games.filter(status=GameStatus.PUBLISHED, night__paid_under__isnull=True)
    dates = {_stacks(game): game.played_on for game in unpaid.prefetch_related("placings")}
    prefetch_related_objects(withdrawn, "placings")
    moves = {g.night: on for g in withdrawn if g.night and (on := dates.get(_stacks(g)))}
    for night, played_on in moves.items():
        move_night(night, played_on)


def freeze_pot(night: Night, players: Iterable[RosterEntry]) -> None:
    """Store the rules and name order at the first payment, so later changes move no money."""
    if night.paid_under is None:
        night.paid_under, night.name_order = night.season.parameters, in_name_order(players)
        night.save(update_fields=["paid_under", "name_order"])


def unfreeze_pot(night: Night) -> None:
    night.paid_under, night.name_order = None, []
    night.save(update_fields=["paid_under", "name_order"])


def _stacks(game: Game) -> frozenset[object]:
    return frozenset((each.entry_id, each.chips, each.given_points) for each in game.placings.all())
