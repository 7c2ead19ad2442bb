"""An exported league's rules for its next season, and its players' private details."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import chain
from typing import Any

import msgspec
from django.utils.crypto import salted_hmac

from leagues import signals
from leagues.models import Game, League, Player
from leagues.models.imports import Import
from leagues.queries.parameters import differences, numbers_of
from leagues.rules.matching import Matching
from leagues.services.calendar import not_withdrawn
from leagues.services.league_admin import check_parameters
from leagues.services.persistence import check_field
from leagues.services.roster import check_birth_date
from leagues.setup.services import RULES_CHANGED, set_from_next_season
from leagues.sheets.names import name_key
from leagues.transfer.rules.manifest import NO_DETAILS, Manifest, PrivateDetails
from pubpoker.accounts.models import User
from pubpoker.shared.phrases import listed
from pubpoker.shared.problems import Problem, Refused
from scoring.books import Book, open_book

MAX_NAMED = 5


@dataclass(frozen=True)
class Settings:
    """What an export brings besides its seasons, games and names."""

    book: Book | None = None
    """The league's from now on."""
    players_with_details: int = 0
    not_taken: list[str] = field(default_factory=list)

    @property
    def takes_rules(self) -> bool:
        return self.book is not None


def check_details(league: League, manifest: Manifest) -> None:
    """They are held to the roster's own rules, as the workbook may have been edited."""
    for each in manifest.players:
        try:
            check_birth_date(each.details.born_on, league)
            check_field(Player, "email", each.details.email)
            check_field(Player, "phone", each.details.phone)
        except Refused as refused:
            detail = f"{each.label}, on the sheet Players: {refused.problems[0].detail}"
            raise Refused(Problem("bad_export", detail)) from refused


def plan_settings(league: League, manifest: Manifest, matching: Matching) -> Settings:
    if not manifest.next_season:
        return Settings()
    book, not_taken = None, []
    if differences(league.book, stated := manifest.next_season.book):
        if cause := next(_why_rules_stay(league, stated), None):
            not_taken.append(f"Its rules for the next season are not taken: {cause}")
        else:
            book = check_parameters(league, numbers_of(stated))

    given = {
        matching.players.get(name_key(each.label)): each
        for each in manifest.players
        if each.details != NO_DETAILS
    }
    new = {each.id for each in matching.newcomers}
    # Another league's players are not compared, since that would give their details away.
    own = {each.pk: _details_of(each) for each in league.home_players.all()}
    if here := [
        each.label
        for player, each in given.items()
        if player and player not in new and own.get(player) != each.details
    ]:
        more = [f"{len(here) - MAX_NAMED:,} more"] if len(here) > MAX_NAMED else []
        not_taken.append(
            "Private details are not taken for those who are here already: "
            f"{listed([*here[:MAX_NAMED], *more])}. They can be changed on the roster."
        )
    return Settings(book, len(new & given.keys()), not_taken)


def _why_rules_stay(league: League, stated: Book) -> Iterator[str]:
    if not_withdrawn(Game.objects.filter(season__league=league)).exists():
        yield "this league has games already, and keeps its own. They can be changed under Rules."
    yield from (each.detail for each in chain(*signals.rule_change_checks.collect(league=league)))
    try:
        check_parameters(league, numbers_of(stated))
    except Refused as refused:
        yield refused.problems[0].detail


@dataclass(frozen=True)
class RuleChange:
    before: dict[str, Any]
    after: dict[str, Any]
    since: date
    """The empty seasons that start later took the new rules too."""


def take_rules(import_: Import, book: Book, since: date, *, actor: User) -> None:
    """Call with the calendar and the league locked. The caller saves the import."""
    league = import_.league
    change = RuleChange(league.parameters, book.stored_parameters(), since)
    import_.rule_change = msgspec.to_builtins(change)
    _set_rules(league, book, since, actor)


def restore_rules(import_: Import) -> None:
    """Unless they have been changed since, or other games have been played by them."""
    change, league = msgspec.convert(import_.rule_change, RuleChange | None), import_.league
    import_.rule_change = None
    if not change or league.parameters != change.after:
        return
    before = open_book(league.rules, change.before)
    if not any(_why_rules_stay(league, before)):
        _set_rules(league, before, change.since, import_.undone_by)
        league.parameters = change.before
        league.save(update_fields=["parameters"])


def _set_rules(league: League, book: Book, since: date, actor: User | None) -> None:
    changed = ", ".join(each.title for each in differences(league.book, book))
    set_from_next_season(league, book.stored_parameters(), since)
    RULES_CHANGED.record(actor, league=league, fields=changed)


def give_details(import_: Import) -> None:
    """After the last game, which a birth date learnt later must not bar. The caller saves it."""
    details = msgspec.convert(import_.stated, Manifest).details_to_give
    untouched = Player.objects.filter(pk__in=details, erased_on=None, merged_into=None)
    players = [each for each in untouched if _details_of(each) == NO_DETAILS]
    for player in players:
        vars(player).update(vars(details[player.pk]))
    Player.objects.bulk_update(players, list(vars(NO_DETAILS)), batch_size=200)
    import_.details_added = {player.pk: _digest(player) for player in players}


def has_later_details(import_: Import, player: Player) -> bool:
    """True if an undo that removed them would lose something that the import did not bring."""
    has_any = bool(player.born_on or player.email or player.phone)
    return has_any and import_.details_added.get(player.pk) != _digest(player)


def _details_of(player: Player) -> PrivateDetails:
    return msgspec.convert(player, PrivateDetails, from_attributes=True)


def _digest(player: Player) -> str:
    return salted_hmac("imported details", msgspec.json.encode(_details_of(player))).hexdigest()
