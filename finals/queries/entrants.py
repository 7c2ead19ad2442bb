"""Who may play in a final, and a finishing order read against them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.utils import timezone

from finals.models import Final, Offer
from finals.queries.season_finals import chips_at
from finals.queries.trip import trip_of
from finals.rules.seats import HOLDING, OfferState
from leagues.access import Reader, listed_for
from leagues.entry.services.base import NO_GAMES
from leagues.live.models import Tournament
from leagues.models import League, Player
from leagues.queries.names import page_labels
from leagues.rules.matching import NameQuestion, match_names
from leagues.rules.people import Person
from leagues.sheets.names import name_key
from leagues.sheets.proposal import Line, Proposal, ProposedGame
from pubpoker.shared.phrases import ordinal
from pubpoker.shared.problems import Problem


@dataclass(frozen=True)
class Entrant:
    id: str
    """The player's."""
    name: str
    league: str = ""
    """Empty if the reader may not list it."""
    offer: str = ""
    """Empty on a trip, where the seats come from stacks and nobody checks in."""
    accepted: bool = False
    checked_in: bool = False
    chips: int | None = None
    """Their starting stack, where a formula gives it."""


def entrants_of(final: Final, reader: Reader) -> list[Entrant]:
    """In order of name."""
    found = _at_the_table(final, reader) if final.fed_by_stacks else _seated(final, reader)
    return sorted(found, key=lambda each: (name_key(each.name), each.id))


def under_way(offer: Offer) -> Problem | None:
    """Why its holder may already have played in this seat, if they may."""
    if offer.checked_in_at:
        return Problem("checked_in", "Its holder has checked in.", conflict=True)
    live = Tournament.objects.filter(final=offer.final_id, published_at=None)
    if offer.final.starts_at <= timezone.now() or live.exists():
        return Problem("final_started", "The final has started.", conflict=True)
    return None


def in_live_game(final: Final) -> set[str]:
    """Those dealt into a game that has no result yet, whether or not they are still in."""
    live = Tournament.objects.filter(final=final.pk, published_at=None)
    return {player for each in live for player in each.play.entrants}


@dataclass(frozen=True)
class OrderLine:
    line: Line
    player: Person | None
    """None until the line is known to mean someone who held a seat."""
    in_question: bool

    @property
    def name(self) -> str:
        return self.player.name if self.player else self.line.name or "Unnamed player"

    @property
    def written_as(self) -> str:
        written = self.line.name or self.name
        return "" if name_key(written) == name_key(self.name) else written

    def problem(self, code: str, detail: str) -> Problem:
        return Problem(code, f"{self.line.where or f'Place {self.line.place}'}: {detail}")


@dataclass(frozen=True)
class MatchedOrder:
    placed: tuple[OrderLine, ...]
    questions: tuple[NameQuestion, ...]
    errors: tuple[Problem, ...]

    @property
    def players(self) -> list[str]:
        """Those who are known so far, each once."""
        return list(dict.fromkeys(each.player.id for each in self.placed if each.player))

    @property
    def unanswered(self) -> list[NameQuestion]:
        return [each for each in self.questions if each.answer is None]


def stored_result(final: Final) -> ProposedGame:
    """As something to edit."""
    lines = tuple(
        Line(each.player.name, each.place, player=each.player_id, chips=each.chips)
        for each in final.finishers.select_related("player")
    )
    return ProposedGame(None, lines)


def read_order(
    proposal: Proposal, field: Sequence[Person], answers: Mapping[str, str]
) -> MatchedOrder:
    if not proposal.games:
        return MatchedOrder((), (), proposal.errors or (NO_GAMES,))
    game, people = proposal.games[0], {person.id: person for person in field}
    matching = match_names([game], field, answers)
    asked = {matching.players[question.key] for question in matching.unanswered}
    finishes = matching.entry(game).result.finishes
    placed = tuple(
        OrderLine(line, people.get(finish.player or ""), finish.player in asked)
        for line, finish in zip(game.lines, finishes, strict=True)
    )
    # An unreadable row also leaves a gap in the places, which would only be noise.
    errors = (*(proposal.errors or _gaps(placed)), *_ties(placed), *_wrong_names(placed))
    return MatchedOrder(placed, matching.questions, errors)


def _seated(final: Final, reader: Reader) -> list[Entrant]:
    offers = final.offers.holding()
    leagues = listed_for(reader).filter(pk__in=offers.values("league"))
    held = [each for each in offers.select_related("player") if each.current_state in HOLDING]
    if final.league:
        origins = _told_apart(held, final.league)
    else:
        origins = _origins(held, leagues.select_related("venue__region").in_bulk())
    stacks = chips_at(final)
    return [
        Entrant(
            offer.player_id,
            offer.player.name,
            origins.get(offer.pk, ""),
            offer.pk,
            accepted=offer.state == OfferState.ACCEPTED,
            checked_in=offer.checked_in_at is not None,
            chips=stacks.get(offer.player_id),
        )
        for offer in held
    ]


def _told_apart(offers: Sequence[Offer], league: League) -> dict[str, str]:
    """By offer, what a league calls those of its players who share a name."""
    labels = page_labels(league)
    return {
        each.pk: label
        for each in offers
        if (label := labels.get(each.player_id, each.player.name)) != each.player.name
    }


def _origins(offers: Sequence[Offer], leagues: Mapping[str, League]) -> dict[str, str]:
    """By offer, its league's name, with as much more as it takes to tell namesakes apart."""
    pubs = Counter(name_key(each.name) for each in leagues.values())
    teammates = Counter((each.league_id, name_key(each.player.name)) for each in offers)
    origins = {}
    for offer in offers:
        if league := leagues.get(offer.league_id):
            origins[offer.pk] = league.label if pubs[name_key(league.name)] > 1 else league.name
            if teammates[league.pk, name_key(offer.player.name)] > 1:
                known_as = page_labels(league).get(offer.player_id, offer.player.name)
                origins[offer.pk] += f", as {known_as}"
    return origins


def _at_the_table(final: Final, reader: Reader) -> list[Entrant]:
    seated = [each.player for each in trip_of(final.in_championship).table]
    players = Player.objects.filter(pk__in=seated).select_related("home_league__venue__region")
    names = Counter(name_key(each.name) for each in players)
    listed = listed_for(reader).values_list("pk", flat=True).filter(home_players__in=seated)
    return [
        Entrant(each.pk, each.name, each.home_league.label)
        if names[name_key(each.name)] > 1 and each.home_league_id in listed
        else Entrant(each.pk, each.name)
        for each in players
    ]


def _gaps(placed: Sequence[OrderLine]) -> Iterator[Problem]:
    above = 0
    for position, each in enumerate(placed, 1):
        place = each.line.place
        if place < 1 or place > max(above + 1, position):
            detail = f"{each.name} is {ordinal(place)}. Places count up from 1, with none left out."
            yield each.problem("gap_in_places", detail)
        above = place


def _ties(placed: Sequence[OrderLine]) -> Iterator[Problem]:
    first: dict[int, OrderLine] = {}
    for each in placed:
        if (other := first.setdefault(each.line.place, each)) is not each:
            yield each.problem(
                "tie",
                f"{each.name} shares a place with {other.name}, and a final has no ties. Of two "
                "who went out on one hand, the larger starting stack places higher.",
            )


def _wrong_names(placed: Sequence[OrderLine]) -> Iterator[Problem]:
    seen = set()
    for each in placed:
        if each.player in seen:
            detail = f"{each.name} is listed twice. Remove one or, for two people, tap their names."
            yield each.problem("listed_twice", detail)
        elif each.player:
            seen.add(each.player)
        elif not (each.line.name or each.line.player):
            yield each.problem("unnamed", "a final has no unnamed players. Say who this was.")
        elif not each.in_question:
            yield each.problem("no_seat", f"{each.name} held no seat at this final.")
