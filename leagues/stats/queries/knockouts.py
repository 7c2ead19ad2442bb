"""Who knocks out whom."""

from dataclasses import dataclass

from django.db.models import Count

from leagues.models import Season
from leagues.queries.names import page_labels
from leagues.queries.seasons import counted_placings
from leagues.sheets.names import name_key


@dataclass(frozen=True)
class Victim:
    player: str
    name: str
    times: int


@dataclass(frozen=True)
class Hunter:
    player: str
    name: str
    victims: list[Victim]
    """The most frequent first. Anyone unnamed is left out."""
    knockouts: int


def knockout_records(season: Season) -> list[Hunter]:
    """Everyone with a knockout in a ranked game, the most first."""
    labels = page_labels(season.league)
    placings = counted_placings().filter(game__season=season, knocked_out_by__isnull=False)
    pairs = placings.values_list("knocked_out_by__player", "entry__player").annotate(Count("pk"))
    taken: dict[str, dict[str, int]] = {}
    for hunter, victim, times in pairs.order_by():
        taken.setdefault(hunter, {})[victim] = times

    def hunter_of(player: str, counts: dict[str, int]) -> Hunter:
        victims = [Victim(each, labels[each], times) for each, times in counts.items() if each]
        victims.sort(key=lambda each: (-each.times, name_key(each.name)))
        return Hunter(player, labels[player], victims, sum(counts.values()))

    hunters = (hunter_of(*each) for each in taken.items())
    return sorted(hunters, key=lambda each: (-each.knockouts, name_key(each.name)))
