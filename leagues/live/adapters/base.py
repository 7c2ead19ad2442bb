"""What a tournament needs of the season or final that it is played for."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet

from leagues.access import Reader
from leagues.live.models import SpareLink, Tournament
from leagues.live.rules.play import Play
from leagues.models import Game, League, Season
from pubpoker.accounts.models import User
from pubpoker.shared.problems import NO_OVERRIDE, Override, Problem
from scoring.formats import Format
from scoring.results import Away, Move
from scoring.scheme import Feature


@dataclass(frozen=True)
class Candidate:
    """A player who can be chosen for the draw."""

    id: str
    name: str
    likely: bool = True
    expected: bool = False
    """Ticked to begin with."""
    kept_out: bool = False
    """By a suspension or a bar."""


@dataclass(frozen=True)
class GameSlot:
    played_on: date
    number: int | None = None


@dataclass(frozen=True)
class NightLimits:
    max_games: int
    midnight: datetime
    chip_values: dict[str, int]


@dataclass(frozen=True)
class Stakes:
    points: Sequence[Decimal] = ()
    """By place, before any knockouts. Empty where going out earns nothing."""
    bounties: Mapping[str, tuple[Decimal, Decimal]] = field(default_factory=dict)
    """Each player's, and the points that it is worth in this game."""


@dataclass(frozen=True)
class PublishOptions:
    """What the publisher may add to a result."""

    override: Override = NO_OVERRIDE
    moved: Move | None = None
    away: Away | None = None


@dataclass(frozen=True)
class Published:
    is_news: bool
    warnings: tuple[Problem, ...] = ()
    game: Game | None = None
    version: int | None = None
    """Of a final's result."""


@dataclass(frozen=True)
class Finisher:
    name: str
    place: int | None
    chips: int | None = None


class Competition(ABC):
    """The interface through which live play uses a season or a final. Each has an adapter."""

    name: str
    path: str
    """Its public page, with the standings."""
    start_path: str
    entry_path: str
    """Where a result is entered by hand."""
    columns: Mapping[str, object]
    """Those that tie a tournament to it."""
    subjects: Mapping[str, Any]
    """For the audit trail. The key `host` names the league or the final."""
    features: frozenset[Feature] = frozenset()
    league: League | None = None
    season: Season | None = None
    """Whose standings its TV leads to. A league's own final has one too."""

    @property
    def tournaments(self) -> QuerySet[Tournament]:
        return Tournament.objects.filter(**self.columns)

    @property
    def same_tv(self) -> QuerySet[Tournament]:
        """The games that take turns on one link."""
        return self.tournaments

    @property
    def spare_links(self) -> QuerySet[SpareLink]:
        return SpareLink.objects.filter(**self.columns)

    def on_its_terms(self, play: Play) -> Play:
        """With the features, prices and caps that it has now."""
        stacks = self.starting_stacks() | play.starting_stacks  # Those that were dealt stand.
        return replace(play, features=self.features, starting_stacks=stacks)

    def starting_stacks(self) -> dict[str, int]:
        """By player, where they do not all start alike."""
        return {}

    def hides_money_from(self, reader: Reader) -> bool:
        return False

    def tied_hands(self, tournament: Tournament, play: Play) -> list[str]:
        """Those who must draw for the best hand's bonus."""
        return []

    def night(self, tournament: Tournament) -> NightLimits | None:
        return None

    def stakes(self, entrants: Sequence[str]) -> Stakes:
        return Stakes()

    def note_seated(self, players: Collection[str], actor: User) -> None:  # noqa: B027
        """These have been dealt into one of its games."""

    def note_unseated(  # noqa: B027
        self, tournament: Tournament, players: Collection[str], actor: User
    ) -> None:
        """These were dealt in by mistake, and are no longer in the game."""

    @abstractmethod
    def require_reader(self, reader: Reader) -> None: ...

    @abstractmethod
    def require_runner(self, reader: Reader, *, overriding: bool = False) -> None: ...

    @abstractmethod
    def locked(self, *, widely: bool = False) -> "Competition":
        """Take the lock that guards its tournaments, and any that must come before it.

        Lock `widely` to publish a result, or to change who is playing.
        """

    @abstractmethod
    def format(self) -> Format: ...

    @abstractmethod
    def candidates(self, reader: Reader, on: date | None = None) -> list[Candidate]:
        """For a game on that day, by default today."""

    @abstractmethod
    def names(self) -> dict[str, str]:
        """Of everyone who could play, by id, with namesakes told apart."""

    @abstractmethod
    def occasion(self) -> GameSlot:
        """Which game one drawn now would be. Raises `Refused` if none can be."""

    @abstractmethod
    def admit(
        self, occasion: GameSlot, players: Sequence[str], *, seated: Sequence[str] = ()
    ) -> list[Problem]:
        """Raises `Refused` for those who cannot play, and warns of what would stop the result."""

    @abstractmethod
    def preview(self, tournament: Tournament, actor: User) -> str:
        """Hand a finished game to the usual preview, and give that page's address."""

    @abstractmethod
    def update_previews(self, tournament: Tournament, before: Play) -> None:
        """Bring up to date everyone's drafts of the game as it was `before`."""

    @abstractmethod
    def drop_previews(self, tournament: Tournament) -> None:
        """Discard everyone's drafts of the game as it stands."""

    @abstractmethod
    def result(self, tournament: Tournament) -> list[Finisher]:
        """A closed game's result as it stands today. Empty if that was withdrawn."""

    @abstractmethod
    def publish(self, tournament: Tournament, actor: User, terms: PublishOptions) -> Published: ...
