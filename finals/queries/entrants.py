"""Who may play in a final, as those who run it on the day need to know them."""

from dataclasses import dataclass

from finals.models import Final
from finals.queries.trip import trip_of
from finals.rules.offers import HOLDING, OfferState
from leagues.access import Reader, listed_for
from leagues.models import Player
from leagues.rules.people import Person
from leagues.sheets.names import name_key


@dataclass(frozen=True)
class Entrant:
    id: str
    """The player's."""
    name: str
    league: str = ""
    """Empty if the reader may not list it."""
    offer: str = ""
    """Empty in Las Vegas, where the seats come from stacks and nobody checks in."""
    accepted: bool = False
    checked_in: bool = False

    def as_person(self) -> Person:
        return Person(self.id, self.name)


def entrants_of(final: Final, reader: Reader) -> list[Entrant]:
    """In order of name."""
    found = _at_the_table(final) if final.kind == Final.Kind.VEGAS else _seated(final, reader)
    return sorted(found, key=lambda each: (name_key(each.name), each.id))


def _seated(final: Final, reader: Reader) -> list[Entrant]:
    offers = final.offers.holding()
    leagues = listed_for(reader).filter(pk__in=offers.values("league"))
    league_names = dict(leagues.values_list("pk", "name"))
    return [
        Entrant(
            offer.player_id,
            offer.player.name,
            league_names.get(offer.league_id, ""),
            offer.pk,
            accepted=offer.state == OfferState.ACCEPTED,
            checked_in=offer.checked_in_at is not None,
        )
        for offer in offers.select_related("player")
        if offer.current_state in HOLDING
    ]


def _at_the_table(vegas: Final) -> list[Entrant]:
    seated = [each.player for each in trip_of(vegas.championship).table]
    return [Entrant(player.pk, player.name) for player in Player.objects.filter(pk__in=seated)]
