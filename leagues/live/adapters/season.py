"""Adapts a season for live play, with what a game needs to know of the rest of its night."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import date, datetime, time

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.text import capfirst

from leagues import access, signals
from leagues.access import Power, Reader
from leagues.entry.queries import choices
from leagues.entry.services.drafts import discard_draft, save_draft
from leagues.live.adapters.base import (
    Candidate,
    Competition,
    Finisher,
    GameSlot,
    NightLimits,
    Published,
    PublishOptions,
    Stakes,
)
from leagues.live.models import SpareLink, Tournament
from leagues.live.queries.structures import structure_of
from leagues.live.rules.play import Play
from leagues.live.rules.results import as_proposed, as_result, is_preview_of, with_additions
from leagues.models import Draft, Game, League, Season
from leagues.queries.games import read_games
from leagues.queries.names import labels_in
from leagues.queries.players import unavailable
from leagues.queries.seasons import bounties_on
from leagues.rules.games import Entry, GameStatus
from leagues.rules.people import CANNOT_BE_ENTERED
from leagues.rules.weeks import DAY, SMALL_HOURS
from leagues.services.games import plan_games, publish_game
from leagues.services.locking import lock_season, locking, read_again
from leagues.services.season_writer import SeasonWriter
from leagues.sheets.proposal import Proposal, ProposedGame
from pubpoker.accounts.models import User
from pubpoker.shared.paths import path_to
from pubpoker.shared.phrases import counted, day
from pubpoker.shared.problems import NO_OVERRIDE, Problem, Refused, refuse_if
from scoring.formats import Format
from scoring.house.points import best_hand_holders
from scoring.results import Finish, Result
from scoring.scheme import Feature

BARS_A_PLAYER = {CANNOT_BE_ENTERED, "not_on_roster", "under_age", "too_few_players"}
WORTH_KNOWING = {"week_taken", "night_size", "unranked"}
"""Of all that is said of a result, these can be told before it is played."""
_ARRIVING, _SEATED = "Arriving", "Seated"
_LEAGUES = locking(League.objects.only("pk"))


class SeasonAdapter(Competition):
    league: League
    season: Season

    def __init__(self, season: Season) -> None:
        self.season, self.league = season, season.league
        self.name, self.path = season.league.name, season.get_absolute_url()
        self.start_path = path_to("start-tournament", season.pk)
        self.entry_path = path_to("enter", season.pk)
        self.columns = {"season": season}
        self.subjects = {"host": season.league, "league": season.league}
        self.features = season.book.features

    @property
    def tournaments(self) -> QuerySet[Tournament]:
        """Each comes with this season and its league, so they are not read again."""
        return self.season.tournaments.all()

    @property
    def same_tv(self) -> QuerySet[Tournament]:
        return Tournament.objects.filter(season__league=self.league)

    @property
    def spare_links(self) -> QuerySet[SpareLink]:
        return SpareLink.objects.filter(season__league=self.league)

    def require_reader(self, reader: Reader) -> None:
        access.require(Power.READ, self.league, reader)

    def require_runner(self, reader: Reader, *, overriding: bool = False) -> None:
        power = access.require(Power.RUN_NIGHT, self.league, reader)
        if overriding:
            access.require_may_override(power)

    def locked(self, *, widely: bool = False) -> "SeasonAdapter":
        read_again(_LEAGUES, self.league.pk)  # Its seasons share a TV.
        return SeasonAdapter(lock_season(self.season.pk))

    def format(self) -> Format:
        book = self.season.book
        return replace(book.format, structure=structure_of(self.league, book))

    def candidates(self, reader: Reader, on: date | None = None) -> list[Candidate]:
        """It expects whoever has checked in and, on a night of several, played the game before."""
        tonight = self.tournaments.filter(played_on=self.season.today).exclude(number=None).first()
        expected, names = set(tonight.play.entrants if tonight else ()), self.names()
        expected.update(*signals.checked_in.collect(league=self.league))
        kept_out = unavailable(self.league, on or self.season.today)
        return [
            Candidate(
                each.id,
                names[each.id],
                likely=(each.regular and each.active) or each.id in expected,
                expected=each.id in expected,
                kept_out=each.id in kept_out,
            )
            for each in choices(self.league)
        ]

    def names(self) -> dict[str, str]:
        return labels_in(self.league)

    def occasion(self) -> GameSlot:
        season, today = self.season, self.season.today
        if not season.starts_on <= today <= season.ends_on:
            dates = f"{day(season.starts_on)} to {day(season.ends_on)}"
            detail = f"This season runs from {dates}, so today's game cannot belong to it."
            raise Refused(Problem("outside_season", detail, conflict=True))
        return GameSlot(today, next_game_number(season))

    def admit(
        self, occasion: GameSlot, players: Sequence[str], *, seated: Sequence[str] = ()
    ) -> list[Problem]:
        field = [*players, *seated]
        finishes = tuple(Finish(player, place) for place, player in enumerate(field, 1))
        sources = tuple(_ARRIVING if each in players else _SEATED for each in field)
        entry = Entry(Result(occasion.played_on, finishes, occasion.number), sources)
        (plan,) = plan_games(SeasonWriter(self.season), [entry], NO_OVERRIDE)
        found = (*plan.errors, *plan.warnings)
        # Someone who is barred in mid-game must not keep anyone else out.
        found = tuple(_at_the_door(each) for each in found if not each.detail.startswith(_SEATED))
        refuse_if(each for each in found if each.code in BARS_A_PLAYER)
        return [each for each in found if each.code in WORTH_KNOWING]

    def on_its_terms(self, play: Play) -> Play:
        book = self.season.book
        return replace(play, features=book.features, money=book.money, currency=book.currency)

    def hides_money_from(self, reader: Reader) -> bool:
        """Every season counts, as they share the TV's link."""
        if access.may_see_money(self.league, reader):
            return False
        return any(Feature.MONEY in each.book.features for each in self.league.seasons.all())

    def tied_hands(self, tournament: Tournament, play: Play) -> list[str]:
        if not play.hands:
            return []
        game = as_proposed(play, {}, tournament.played_on, tournament.number)
        return tied_for_best_hand(self.season, as_result(game))

    def night(self, tournament: Tournament) -> NightLimits | None:
        parameters = self.season.book.nights
        if parameters is None:
            return None
        midnight = datetime.combine(tournament.played_on + DAY, time(), self.season.zone)
        return NightLimits(parameters.max_games, midnight, asdict(parameters.chip_values))

    def stakes(self, entrants: Sequence[str]) -> Stakes:
        unknowable = Feature.FORMULA in self.features and Feature.PLACE_POINTS not in self.features
        if Feature.CHIPS in self.features or unknowable:
            return Stakes()
        points = self.season.book.points_by_place(len(entrants))
        return Stakes(points, bounties_on(entrants, self.season) if any(points) else {})

    def preview(self, tournament: Tournament, actor: User) -> str:
        drafts = self._previews(tournament, tournament.play)
        own = next((each for each in drafts if each.author == actor), None)
        draft = self._save_preview(tournament, actor, own)
        Tournament.objects.filter(draft=draft).update(draft=None)
        Tournament.objects.filter(pk=tournament.pk).update(draft=draft)
        onward = {"next": tournament.get_absolute_url()} if tournament.number else None
        return reverse("preview", args=[draft.pk], query=onward)

    def update_previews(self, tournament: Tournament, before: Play) -> None:
        for draft in self._previews(tournament, before):
            self._save_preview(tournament, draft.author, draft)

    def drop_previews(self, tournament: Tournament) -> None:
        for draft in self._previews(tournament, tournament.play):
            discard_draft(draft)

    def land_previews(self, tournament: Tournament, game: Game) -> None:
        """Publish, tapped on another phone, then opens the result and does not enter it again."""
        for draft in self._previews(tournament, tournament.play):
            draft.forget_names()
            draft.result_path = game.get_absolute_url()
            draft.save()

    def result(self, tournament: Tournament) -> list[Finisher]:
        game = tournament.game
        if game is None or game.status == GameStatus.WITHDRAWN:
            return []
        names = self.names()
        rows = game.placings.order_by("position").values_list("entry__player", "place", "chips")
        return [Finisher(names.get(player, "Someone"), *rest) for player, *rest in rows]

    def publish(self, tournament: Tournament, actor: User, terms: PublishOptions) -> Published:
        """A late result may be sent again, with an override."""
        if tournament.game and tournament.game.status != GameStatus.LATE:
            return Published(is_news=False, game=tournament.game)
        game = self._game(tournament, tournament.play)
        entry = Entry(as_result(replace(game, moved=terms.moved, away=terms.away)))
        receipt = publish_game(self.season, entry, actor=actor, override=terms.override)
        return Published(receipt.is_news, receipt.warnings, receipt.game)

    def _game(self, tournament: Tournament, play: Play) -> ProposedGame:
        tied = self.tied_hands(tournament, play)
        return as_proposed(play, self.names(), tournament.played_on, tournament.number, tied)

    def _previews(self, tournament: Tournament, play: Play) -> list[Draft]:
        game = self._game(tournament, play)
        drafts = self.season.drafts.filter(
            played_on=tournament.played_on, corrects=None, result_path=""
        )
        return [each for each in drafts if is_preview_of(each.proposal, game)]

    def _save_preview(self, tournament: Tournament, author: User, replaces: Draft | None) -> Draft:
        game = self._game(tournament, tournament.play)
        if replaces:
            game = with_additions(game, replaces.proposal.games[0])
        return save_draft(
            self.season,
            Proposal((game,)),
            actor=author,
            way=Draft.Way.TAP,
            played_on=tournament.played_on,
            replaces=replaces,
        )


def next_game_number(season: Season) -> int | None:
    """None for a book with one game a night. A game that is over counts, published or not."""
    parameters = season.book.nights
    if parameters is None:
        return None
    evening = timezone.localdate(timezone.now() - SMALL_HOURS, season.zone)
    if evening != season.today and _games_played(season, evening):
        detail = "Midnight has passed, so the night is over and no game can start."
        raise Refused(Problem("after_midnight", detail, conflict=True))
    played = _games_played(season, season.today)
    if played >= parameters.max_games:
        detail = f"The night is over: it has had its {counted(parameters.max_games, 'game')}."
        raise Refused(Problem("too_many_games", detail, conflict=True))
    return played + 1


def unpublished_games(season: Season, on: date) -> list[Tournament]:
    """Those that were played live to their end, in order."""
    waiting = season.tournaments.filter(played_on=on, published_at=None).order_by("number")
    return [each for each in waiting if each.play.over]


def unpublished_numbers(season: Season, on: date, **_: object) -> list[int]:
    return [each.number or 0 for each in unpublished_games(season, on)]


def tied_for_best_hand(season: Season, result: Result) -> list[str]:
    """Of those in this game. Where the bonus is the night's, its other games count too."""
    parameters = season.book.nights
    if parameters is None or not parameters.hand_bonus:
        return []
    rivals = []
    if parameters.bonus_per == "night" and result.played_on:
        others = season.games.filter(played_on=result.played_on, status=GameStatus.PUBLISHED)
        rivals = [each.result for each in read_games(others.exclude(number=result.number or 1))]
    holders = best_hand_holders([*rivals, result])
    playing = {each.player for each in result.finishes}
    return [each for each in holders if each in playing] if len(holders) > 1 else []


def _games_played(season: Season, on: date) -> int:
    published = season.games.filter(played_on=on, status=GameStatus.PUBLISHED)
    return max([0, *unpublished_numbers(season, on), *published.values_list("number", flat=True)])


def _at_the_door(problem: Problem) -> Problem:
    """Without the row that a result's messages begin with, since a draw has no rows."""
    detail = problem.detail.removeprefix(f"{_ARRIVING}: ")
    if detail.startswith(("this ", "a ")):  # Any other begins with a capital, or with a name.
        detail = capfirst(detail)
    return replace(problem, detail=detail, attr="players")
