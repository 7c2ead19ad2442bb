"""Finding players, and telling apart those who share a name."""

from collections.abc import Iterable

from django.db.models import F, QuerySet

from finals.models import Final, Offer, Seat
from leagues.access import Reader, is_head_office
from leagues.identity.queries.duplicates import kept_apart
from leagues.identity.rules import WITHIN_A_LEAGUE, Candidate, Likeness, likely_pairs
from leagues.models import Player
from leagues.queries.names import labels_across, page_labels
from leagues.sheets.names import name_key
from pubpoker.shared.search import words_in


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


def labels_for(players: Iterable[str], reader: Reader) -> dict[str, str]:
    """By id, names told apart from each other's and from those of all who have had a seat."""
    ids = set(players)
    names = Player.objects.filter(pk__in=ids).values("name")
    namesakes = list(Player.objects.filter(name__in=names).values_list("pk", flat=True))
    seated = Offer.objects.filter(player__in=namesakes, final__season=None)
    return labels_across(ids.union(seated.values_list("player", flat=True)), reader)


def labels_at(final: Final, players: Iterable[str], reader: Reader) -> dict[str, str]:
    """The same, except that a league's own final calls them what its standings do."""
    return labels_for(players, reader) | roster_labels(final)


def label_at(final: Final, player: Player, reader: Reader) -> str:
    return labels_at(final, [player.pk], reader)[player.pk]


def roster_labels(final: Final) -> dict[str, str]:
    return page_labels(final.league) if final.league else {}


def players_matching(search: str, final: Final) -> QuerySet[Player]:
    """Each word must be in their name, or their home league's or its town's."""
    players = Player.objects.filter(merged_into=None).select_related("home_league__venue__region")
    if final.league:
        return players.filter(words_in(search, "name"), roster_entries__league=final.league)
    return players.filter(words_in(search, "name", "home_league__name", "home_league__venue__town"))


def next_in_table(seat: Seat) -> QuerySet[Player]:
    """Those who never had a seat at its final, each with their `place` where it was won."""
    players = Player.objects.select_related("home_league__venue__region")
    if seat.qualification:
        players = players.filter(standings__season=seat.qualification.season_id)
        players = players.annotate(place=F("standings__rank"))
    elif seat.won_at_id:
        players = players.filter(finishes__final=seat.won_at_id)
        players = players.annotate(place=F("finishes__place"))
    else:
        return players.none()
    had_one = Offer.objects.blocking().filter(final=seat.final_id)
    return players.exclude(pk__in=had_one.values("player")).order_by("place", "name", "pk")
