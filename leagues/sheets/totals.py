"""A file's own totals, set beside ours."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal

from leagues.sheets.names import name_key
from leagues.sheets.proposal import Total
from pubpoker.shared.phrases import points
from pubpoker.shared.problems import Problem


@dataclass(frozen=True)
class Difference:
    name: str
    theirs: Decimal
    ours: Decimal
    where: str

    @property
    def warning(self) -> Problem:
        detail = (
            f"{self.where}: {self.name}'s total is {points(self.theirs)} in the file, but the "
            f"games come to {points(self.ours)}."
        )
        return Problem("total_differs", detail)


def differences(totals: Iterable[Total], ours: Mapping[str, Decimal]) -> list[Difference]:
    """`ours` is by `name_key`. A player's totals are added up, and may have been rounded."""
    by_player: dict[str, list[Total]] = {}
    for total in totals:
        by_player.setdefault(name_key(total.name), []).append(total)
    found = []
    for key, own in by_player.items():
        theirs, our = sum((each.points for each in own), Decimal(0)), ours.get(key, Decimal(0))
        if abs(theirs - our) > sum(_rounding(each.points) for each in own):
            found.append(Difference(own[0].name, theirs, our, own[0].where))
    return found


def _rounding(total: Decimal) -> Decimal:
    """Half of its last figure, down to the hundredths that we show."""
    places = min(max(-int(total.as_tuple().exponent), 0), 2)
    return Decimal("0.5").scaleb(-places)
