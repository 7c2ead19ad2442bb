"""A draft's games as they would be published."""

from dataclasses import dataclass

from leagues.models import Season
from leagues.rules.changes import describe_changes
from leagues.services.drafts import Review
from leagues.services.games import Plan
from leagues.sheets.limits import MAX_PLAYERS
from leagues.sheets.names import name_key
from scoring.results import Finish, Score


@dataclass(frozen=True)
class PreviewedLine:
    finish: Finish
    name: str | None
    written_as: str
    """Set when that is not the name that will be shown."""
    is_new: bool
    in_question: bool
    score: Score


@dataclass(frozen=True)
class PreviewedGame:
    plan: Plan
    lines: list[PreviewedLine]


def previewed_games(season: Season, review: Review) -> list[PreviewedGame]:
    """Of a file with games from other seasons too, only those in this one are drawn up."""
    shown = [
        (plan, game)
        for plan, game in zip(review.plans, review.proposal.games, strict=True)
        if (plan.week or len(review.plans) == 1) and len(game.lines) <= MAX_PLAYERS
    ]
    scored = season.book.score_season([plan.entry.result for plan, _ in shown])
    new = {person.id for person in review.matching.newcomers}
    doubtful = {question.key for question in review.matching.unanswered}

    def line(finish: Finish, written: str | None, score: Score) -> PreviewedLine:
        person = review.people.get(finish.player or "")
        name = person.name if person else written
        return PreviewedLine(
            finish,
            name,
            written_as=written if written and written != name else "",
            is_new=finish.player in new,
            in_question=name_key(written or "") in doubtful,
            score=score,
        )

    return [
        PreviewedGame(
            plan,
            list(
                map(
                    line,
                    plan.entry.result.finishes,
                    [each.name for each in game.lines],
                    outcome.scores,
                )
            ),
        )
        for (plan, game), outcome in zip(shown, scored.games, strict=True)
    ]


def previewed_changes(review: Review) -> list[str]:
    """For a sound correction, what it would change."""
    amendment = review.amendment
    if not amendment or not amendment.entry or amendment.errors:
        return []
    names = {player: person.name for player, person in review.people.items()}
    return describe_changes(amendment.game.result, amendment.entry.result, names)
