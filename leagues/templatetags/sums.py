from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from django import template

from pubpoker.phrases import points
from scoring.results import Part

register = template.Library()


@register.filter
def spelled_out(parts: Iterable[Part]) -> str:
    """The sum behind a score. Parts of one kind, such as bounties, are added up first."""
    by_label: defaultdict[str, list[Decimal]] = defaultdict(list)
    for part in parts:
        by_label[part.label].append(part.points)
    return " + ".join(
        f"{points(sum(each))} ({label}{f' × {len(each)}' if len(each) > 1 else ''})"
        for label, each in by_label.items()
    )
