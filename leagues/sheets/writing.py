"""A game as text that a person can edit, and that reads back as the same game."""

from collections.abc import Collection, Iterator

from leagues.sheets.proposal import ProposedGame
from scoring.scheme import Feature


def as_text(game: ProposedGame, features: Collection[Feature]) -> str:
    """The date and any move are left out: a date in the text would overrule the form's own."""
    if Feature.NIGHTS in features:
        return "\n".join(_stacks(game))
    return "\n".join(_placings(game, knockouts=Feature.KNOCKOUTS in features))


def _placings(game: ProposedGame, *, knockouts: bool) -> Iterator[str]:
    for line in game.lines:
        by = line.knocked_out_by if knockouts else None
        collector = None if by is None else game.lines[by].name
        yield f"{line.place}. {line.name or '?'}" + (f" (out to {collector})" if collector else "")


def _stacks(game: ProposedGame) -> Iterator[str]:
    if game.number and game.lines:
        yield f"Game {game.number}"
    for line in game.lines:
        yield f"{line.name or '?'}: " + (f"{line.chips:,}" if line.chips else "out")
        yield from (f"  Hand: {hand}" for hand in line.hands)
        if line.won_draw:
            yield "  Won the draw"
    if game.dead_chips:
        yield f"Dead chips: {game.dead_chips:,}"
