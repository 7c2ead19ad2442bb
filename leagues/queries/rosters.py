"""A league's roster, as a write to its games needs it."""

from functools import cached_property

from leagues.models import League, RosterEntry
from leagues.queries.names import PERSON_COLUMNS, people_of
from leagues.rules.people import Person, told_apart
from pubpoker.shared.prepared import Given, Prepared

_ENTRIES = Prepared(
    RosterEntry.objects.filter(league=Given("league"))
    .order_by("pk")
    .values_list("pk", "active", *PERSON_COLUMNS)
)


class Roster:
    """A league's players, read once for any number of its seasons."""

    def __init__(self, league: League) -> None:
        self.league = league
        self.entries: dict[str | None, int] = {}
        """Each player's id → their roster entry's."""
        self.inactive: set[int] = set()
        people = []
        for entry, active, player, *details in _ENTRIES.all(league=league.pk):
            self.entries[player] = entry
            people.append(Person(player, *details))
            if not active:
                self.inactive.add(entry)
        self.members = told_apart(people)

    @cached_property
    def people(self) -> list[Person]:
        """The members with what else matching names needs, which costs more queries."""
        return people_of(self.league)
