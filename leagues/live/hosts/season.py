"""A season as the host of its league's games."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime, time

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.urls import reverse

from leagues import access
from leagues.access import Power, Reader
from leagues.live.hosts.base import Candidate, Host, Night, Occasion, Published, Stakes, Terms
from leagues.live.hosts.nights import next_game_number
from leagues.live.models import Tournament
from leagues.live.queries.stakes import bounties_on, points_by_place
from leagues.live.queries.structures import structure_of
from leagues.live.rules.results import as_proposed
from leagues.models import Draft, League, Season
from leagues.queries.entry import choices
from leagues.queries.names import labels_in
from leagues.rules.conduct import CANNOT_BE_ENTERED
from leagues.rules.games import Entry, GameStatus
from leagues.rules.weeks import DAY
from leagues.services.drafts import save_draft
from leagues.services.games import plan_games, publish_game
from leagues.services.ledger import Ledger
from leagues.services.locking import lock_one, lock_season
from leagues.sheets.proposal import Proposal, ProposedGame
from pubpoker.accounts.models import User
from pubpoker.phrases import day
from pubpoker.problems import NO_OVERRIDE, Problem, Refused, refuse_if
from scoring.formats import Format
from scoring.house.parameters import HouseParameters
from scoring.results import Finish, Result
from scoring.scheme import Feature

BARS_A_PLAYER = {CANNOT_BE_ENTERED, "not_on_roster", "under_age", "too_few_players"}
WORTH_KNOWING = {"week_taken", "night_size", "unranked"}
"""Of all that is said of a result, these can be told before it is played."""


class SeasonHost(Host):
    league: League

    def __init__(self, season: Season) -> None:
        self.season, self.league = season, season.league
        self.name, self.path = season.league.name, season.get_absolute_url()
        self.start_path = reverse("start-tournament", args=[season.pk])
        self.entry_path = reverse("enter", args=[season.pk])
        self.columns = {"season": season}
        self.subjects = {"host": season.league, "league": season.league}
        self.features = season.book.features

    @property
    def same_tv(self) -> QuerySet[Tournament]:
        return Tournament.objects.filter(season__league=self.league)

    def require_reader(self, reader: Reader) -> None:
        access.require(Power.READ, self.league, reader)

    def require_runner(self, reader: Reader, *, overriding: bool = False) -> None:
        if not access.require(Power.ORGANISE, self.league, reader).governs and overriding:
            raise PermissionDenied("You cannot override this league's rules.")

    def locked(self, *, publishing: bool = False) -> "SeasonHost":
        lock_one(League.objects.all(), self.league.pk)  # Its seasons share a TV.
        return SeasonHost(lock_season(self.season.pk))

    def format(self) -> Format:
        book = self.season.book
        return replace(book.format, structure=structure_of(self.league, book))

    def candidates(self, reader: Reader) -> list[Candidate]:
        """A night's next game expects whoever played the one before."""
        tonight = self.tournaments.filter(played_on=self.season.today).exclude(number=None).first()
        expected, names = tonight.play.entrants if tonight else (), self.names()
        return [
            Candidate(each.id, names[each.id], each.regular and each.active, each.id in expected)
            for each in choices(self.league)
        ]

    def names(self) -> dict[str, str]:
        return labels_in(self.league)

    def occasion(self) -> Occasion:
        season, today = self.season, self.season.today
        if not season.starts_on <= today <= season.ends_on:
            dates = f"{day(season.starts_on)} to {day(season.ends_on)}"
            detail = f"This season runs from {dates}, so today's game cannot belong to it."
            raise Refused(Problem("outside_season", detail, conflict=True))
        return Occasion(today, next_game_number(season))

    def admit(
        self, occasion: Occasion, players: Sequence[str], *, seated: Sequence[str] = ()
    ) -> list[Problem]:
        field = enumerate([*players, *seated], 1)
        finishes = tuple(Finish(player, place) for place, player in field)
        sources = tuple(f"Player {each.place}" for each in finishes)
        entry = Entry(Result(occasion.played_on, finishes, occasion.number), sources)
        (plan,) = plan_games(Ledger(self.season), [entry], NO_OVERRIDE)
        found = [replace(each, attr="players") for each in (*plan.errors, *plan.warnings)]
        refuse_if(each for each in found if each.code in BARS_A_PLAYER)
        return [each for each in found if each.code in WORTH_KNOWING]

    def night(self, tournament: Tournament) -> Night | None:
        parameters = self.season.book.parameters
        if not isinstance(parameters, HouseParameters):
            return None
        midnight = datetime.combine(tournament.played_on + DAY, time(), self.season.zone)
        return Night(parameters.max_games, midnight, asdict(parameters.chip_values))

    def stakes(self, entrants: Sequence[str]) -> Stakes:
        if Feature.NIGHTS in self.features:
            return Stakes()
        points = points_by_place(self.season.book, len(entrants))
        return Stakes(points, bounties_on(entrants, self.season) if any(points) else {})

    def preview(self, tournament: Tournament, actor: User) -> str:
        proposal = Proposal((self._game(tournament),))
        draft = save_draft(
            self.season, proposal, actor=actor, way=Draft.Way.TAP, played_on=tournament.played_on
        )
        Tournament.objects.filter(draft=draft).update(draft=None)
        Tournament.objects.filter(pk=tournament.pk).update(draft=draft)
        onward = {"next": tournament.get_absolute_url()} if tournament.number else None
        return reverse("preview", args=[draft.pk], query=onward)

    def publish(self, tournament: Tournament, actor: User, terms: Terms) -> Published:
        """A late result may be sent again, with an override."""
        if tournament.game and tournament.game.status != GameStatus.LATE:
            return Published(is_news=False, game=tournament.game)
        game = replace(self._game(tournament), moved=terms.moved, away=terms.away)
        entry = Entry(game.as_result([line.player for line in game.lines]))
        receipt = publish_game(self.season, entry, actor=actor, override=terms.override)
        return Published(receipt.is_news, receipt.warnings, receipt.game)

    def _game(self, tournament: Tournament) -> ProposedGame:
        return as_proposed(tournament.play, self.names(), tournament.played_on, tournament.number)
