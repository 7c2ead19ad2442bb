from dataclasses import dataclass

from leagues.live.handbook import Topic, search, topics
from leagues.live.queries.structures import structure_of
from leagues.models import League
from leagues.queries.seasons import current_season
from scoring.formats import Structure


@dataclass(frozen=True)
class Handbook:
    structure: Structure
    topics: list[Topic]


def handbook_of(league: League, question: str = "") -> Handbook:
    """With the numbers of the season in play."""
    book, structure = (current_season(league) or league).book, structure_of(league)
    return Handbook(structure, search(topics(book, structure), question))
