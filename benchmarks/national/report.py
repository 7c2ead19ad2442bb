"""Tables of ratios, in Markdown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median, quantiles

Times = Sequence[float]


@dataclass(frozen=True)
class RatioRow:
    work: str
    ratio: float
    target: float | None
    detail: str


def paired(work: str, times: Times, against: Times, target: float | None) -> RatioRow:
    """The median of ratios that were each taken within one turn."""
    ratios = [each / other for each, other in zip(times, against, strict=True)]
    detail = f"{milliseconds(median(times))} and {milliseconds(median(against))}"
    if len(ratios) > 1:
        low, _, high = quantiles(ratios, method="inclusive")
        detail += f"; quartiles {low:.2f}–{high:.2f}"
    return RatioRow(work, median(ratios), target, detail)


def percentile_95(times: Times) -> float:
    return quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else times[0]


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.1f} ms"


def show(heading: str, rows: Iterable[RatioRow]) -> None:
    lines = [f"\n### {heading}\n", "| Work | Ratio | At most | Met | From |", "| --- " * 5 + "|"]
    for row in rows:
        met = "" if row.target is None else "yes" if row.ratio <= row.target else "NO"
        lines.append(
            f"| {row.work} | {row.ratio:.2f} | {row.target or ''} | {met} | {row.detail} |"
        )
    print(*lines, sep="\n")
