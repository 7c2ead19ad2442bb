"""CASA: points for position, a bounty on every player, and a few points for joining in."""

import calendar
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal
from typing import Annotated

from msgspec import Meta

from pubpoker.shared.phrases import counted, day, ordinal
from pubpoker.shared.phrases import points as shown
from scoring.formats import PUB_STRUCTURE, Format
from scoring.knockouts import check_knockouts, without_collector
from scoring.ranking import rank
from scoring.results import (
    MoveReason,
    Part,
    Result,
    Score,
    ScoredGame,
    ScoredSeason,
    Tally,
    own_points,
    played_order,
)
from scoring.scheme import (
    Amount,
    BadParameter,
    Fault,
    Feature,
    Parameters,
    Players,
    Schedule,
    Scheme,
    Submission,
    placings_only,
)
from scoring.tallies import Tallies

POSITION, BOUNTY, JOINING = "position", "bounty", "joining"
"""The labels of a score's parts."""

Positive = Annotated[int, Meta(ge=1, le=100_000)]
Seats = Annotated[int, Meta(ge=0, le=20)]


@dataclass(frozen=True, kw_only=True)
class CasaParameters(Parameters):
    position_points: Annotated[Amount, Meta(title="Position points for each player")] = 70
    bounty_points: Annotated[Amount, Meta(title="Bounty points for each player")] = 20
    joining_points: Annotated[Amount, Meta(title="Points for joining")] = 10
    bounty_base_points: Annotated[Positive, Meta(title="Points added in a bounty")] = 400
    bounty_base_matches: Annotated[Positive, Meta(title="Matches added in a bounty")] = 4
    halving_field: Annotated[Players, Meta(title="Field in which each place earns half")] = 5
    flattening_field: Annotated[Players, Meta(title="Field past which the curve holds")] = 25
    flattening_rate: Annotated[int, Meta(title="Players that double the ratio", ge=10, le=1000)] = (
        50
    )
    min_ranked_players: Annotated[Players, Meta(title="Fewest players in a ranked match")] = 5
    match_day: Annotated[int, Meta(title="Match day (0 is Monday)", ge=0, le=6)] = calendar.FRIDAY
    away_notice_days: Annotated[int, Meta(title="Days' notice for out of town", ge=0, le=365)] = 14
    regular_percent: Annotated[int, Meta(title="A regular's % of matches", ge=1, le=100)] = 30
    regular_matches: Annotated[Amount, Meta(title="Matches until last season stops counting")] = 5
    regular_ranks: Annotated[Amount, Meta(title="Top ranks that are regulars")] = 5
    unranked_count: Annotated[bool, Meta(title="Count unranked matches as played")] = False
    fellow_matches: Annotated[Amount, Meta(title="Matches for a fellow")] = 100
    fellow_wins: Annotated[Amount, Meta(title="Wins for a fellow")] = 10
    organisation_fewest: Annotated[Seats, Meta(title="Seats that the organisation must fill")] = 2
    organisation_most: Annotated[int, Meta(title="Seats in the organisation", ge=1, le=20)] = 3
    organisation_outsiders: Annotated[Seats, Meta(title="Seats open to those outside CASA")] = 1
    summer: bool = False
    """Set on a season, never on a league, so it has no title for the rules form."""

    def __post_init__(self) -> None:
        if self.flattening_field > (most := self.halving_field + self.flattening_rate):
            complaint = f"Expected at most {most}, or a lower place would earn more than a higher"
            raise BadParameter("flattening_field", complaint)

    @property
    def schedule(self) -> Schedule:
        fewest = self.min_players if self.summer else self.min_ranked_players
        return Schedule(weekday=self.match_day, min_players=fewest)


def position_points(players: int, parameters: CasaParameters) -> list[Decimal]:
    """For each place. Each earns the same fraction of the one above."""
    field = min(players, parameters.flattening_field) - parameters.halving_field
    ratio = 2 ** (Decimal(field) / parameters.flattening_rate - 1)
    weights = [ratio**place for place in range(1, players + 1)]
    scale = parameters.position_points * players / sum(weights, Decimal(0))
    return [weight * scale for weight in weights]


def bounty(points: Decimal, played: int, parameters: CasaParameters) -> Decimal:
    """On a player with this record in the season's ranked matches so far."""
    # Imported points can be negative, and a bounty cannot.
    total = parameters.bounty_base_points + max(points, Decimal(0))
    return total / (parameters.bounty_base_matches + played)


def bounty_scale(at_stake: Sequence[Decimal], parameters: CasaParameters) -> Decimal:
    """Turns a bounty into points, in a match whose players carry these."""
    return parameters.bounty_points * len(at_stake) / sum(at_stake, Decimal(0))


def unranked_reasons(result: Result, parameters: CasaParameters) -> Iterator[str]:
    if len(result.finishes) < parameters.min_ranked_players and not parameters.summer:
        yield f"It had fewer than {parameters.min_ranked_players} players, outside a summer season."
    if result.played_on is None:
        return
    if result.away:
        notice = (result.played_on - result.away.announced_on).days
        if notice < parameters.away_notice_days:
            yield (
                f"It was held out of town on {counted(max(notice, 0), 'day')} of notice, and "
                f"needed {parameters.away_notice_days}."
            )
    if result.history:
        return
    monday = result.played_on - timedelta(days=result.played_on.weekday())
    move = result.moved
    if move and move.was_on and not 0 <= (move.was_on - monday).days < 7:
        yield f"It was moved out of its week, from {day(move.was_on)}."
    elif result.played_on.weekday() == parameters.match_day:
        return
    elif move is None:
        yield f"It was not on a {calendar.day_name[parameters.match_day]}, with no move recorded."
    elif move.reason == MoveReason.OTHER:
        yield "It was moved for something other than a club event, a holiday or a poll."
    elif move.announced_on > monday:
        yield f"Its move was announced on {day(move.announced_on)}, after that week's Monday."


def score_season(
    games: Sequence[Result], parameters: CasaParameters, earlier: Mapping[str, Tally]
) -> ScoredSeason:
    """Replays the matches as they were played, since each sets the bounties for the next."""
    tallies, newcomer = Tallies(earlier), Tally()
    scored: dict[int, ScoredGame] = {}
    for index, result in sorted(enumerate(games), key=lambda each: played_order(each[1])):
        if reasons := " ".join(unranked_reasons(result, parameters)):
            scored[index] = ScoredGame((Score(),) * len(result.finishes), reasons)
            continue
        records = {f.player: tallies.get(f.player or "", newcomer) for f in result.finishes}
        bounties = {p: bounty(each.points, each.played, parameters) for p, each in records.items()}
        scored[index] = _score_match(result, bounties, parameters)
        tallies.add(result, scored[index])
    in_order = tuple(scored[index] for index in range(len(games)))
    return ScoredSeason(in_order, rank(tallies, []), tallies)


def _score_match(
    result: Result, bounties: Mapping[str | None, Decimal], parameters: CasaParameters
) -> ScoredGame:
    if result.has_own_points:
        return ScoredGame(tuple(map(own_points, result.finishes)))
    size = len(result.finishes)
    scale = bounty_scale([bounties[each.player] for each in result.finishes], parameters)
    collected: defaultdict[str | None, list[Part]] = defaultdict(list)
    for finish in result.finishes:
        collector = finish.player if finish.place == 1 else finish.knocked_out_by
        collected[collector].append(Part(BOUNTY, bounties[finish.player] * scale, finish.player))
    by_place = dict(enumerate(position_points(size, parameters), 1))
    joining = Part(JOINING, Decimal(parameters.joining_points))
    scores = tuple(
        Score((Part(POSITION, by_place[each.place]), *collected[each.player], joining))
        if each.player and each.place in by_place
        else Score()
        for each in result.finishes
    )
    lost = len(collected[None])
    flag = f"{counted(lost, 'bounty', 'bounties')} had no collector, and went unawarded."
    return ScoredGame(scores, flag=flag if lost else "")


def arrange(result: Result, parameters: CasaParameters) -> Result:
    placings = placings_only(result, keep=["knocked_out_by"])
    return replace(placings, moved=result.moved, away=result.away)


def check(submission: Submission, parameters: CasaParameters) -> Iterator[Fault]:
    result = submission.result
    yield from check_knockouts(submission)
    for index, (above, finish) in enumerate(
        zip(result.finishes, result.finishes[1:], strict=False), 1
    ):
        if finish.place and finish.place == above.place and not result.has_own_points:
            detail = (
                f"{submission.names[index]} shares {ordinal(finish.place)}, and these rules share "
                "no place. The larger stack goes higher, or else the higher card."
            )
            yield Fault("shared_place", detail, index)
    for attr, notice in (("moved", result.moved), ("away", result.away)):
        if notice and result.played_on and notice.announced_on > result.played_on:
            yield Fault(
                "announced_late", "Notice cannot come after the match. Check its date.", attr=attr
            )
    reasons = " ".join(unranked_reasons(result, parameters))
    if reasons:
        yield Fault(
            "unranked", f"This match does not count in the standings. {reasons}", is_warning=True
        )
    elif names := without_collector(submission):
        cure = (
            "Those bounties go unawarded." if result.history else "Every bounty needs a collector."
        )
        detail = f"Nothing says who knocked out {names}. {cure}"
        yield Fault("no_collector", detail, is_warning=result.history)


def describe(parameters: CasaParameters) -> list[str]:
    return [
        f"A match shares out {parameters.position_points} position points for each player in it. "
        "Each place earns a fixed fraction of the one above.",
        f"It also shares out {parameters.bounty_points} for each player in proportion to their "
        "bounties. You collect those of the players you knock out, and the winner their own.",
        f"Your bounty is ({parameters.bounty_base_points:,} + your points) ÷ "
        f"({parameters.bounty_base_matches} + your matches), so everyone starts on "
        f"{shown(bounty(Decimal(0), 0, parameters))}.",
        f"Joining in earns {parameters.joining_points}. Outside summer, a match needs "
        f"{parameters.min_ranked_players} players to count.",
    ]


SCHEME = Scheme(
    key="casa",
    title="CASA",
    defaults=CasaParameters(),
    score_season=score_season,
    features=lambda _: {
        Feature.KNOCKOUTS,
        Feature.BOUNTIES,
        Feature.MOVES,
        Feature.SUMMER,
        Feature.HONOURS,
    },
    describe=describe,
    arrange=arrange,
    check=check,
    format=lambda _: Format(structure=replace(PUB_STRUCTURE, table_size=10), merges_at_half=True),
    time_zone="Europe/Amsterdam",
)
