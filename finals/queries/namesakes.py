"""Players who may be one person, as when two pubs each add them."""

from collections.abc import Iterable

from leagues.access import Reader, is_head_office
from leagues.models import Player
from leagues.queries.duplicates import kept_apart
from leagues.rules.duplicates import WITHIN_A_LEAGUE, Candidate, Likeness, likely_pairs
from leagues.sheets.names import name_key


def namesakes(players: Iterable[Player], reader: Reader) -> list[Likeness]:
    """A round's qualifiers are few and a seat is at stake, so they are compared as one roster."""

    def candidate(player: Player) -> Candidate:
        by_name = Candidate(player.pk, name_key(player.name), frozenset())
        if not is_head_office(reader):
            return by_name
        return by_name._replace(born_on=player.born_on, email=player.email, phone=player.phone)

    pairs = list(likely_pairs([candidate(each) for each in players], WITHIN_A_LEAGUE))
    two_people = kept_apart({each.id for pair in pairs for each in (pair.one, pair.other)})
    return [each for each in pairs if frozenset((each.one.id, each.other.id)) not in two_people]
