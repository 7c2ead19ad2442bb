from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from django import template

from pubpoker.shared.phrases import counted, points
from scoring.casa import BOUNTY
from scoring.results import Part

register = template.Library()


@register.filter
def spelled_out(parts: Iterable[Part]) -> str:
    """The sum behind a score. Its bounties are added up first."""
    terms: defaultdict[str, list[Decimal]] = defaultdict(list)
    for part in parts:
        terms[part.label].append(part.points)
    labels = {BOUNTY: counted(len(terms.get(BOUNTY, ())), "bounty", "bounties")}
    return " + ".join(
        f"{points(sum(each))} ({labels.get(label, label)})" for label, each in terms.items()
    )
