"""Pubs that may have been added twice."""

from leagues.models import Venue
from leagues.office.rules import pub_key, pub_name_key
from pubpoker.shared.problems import Problem
from pubpoker.shared.search import words_in


def duplicate_warnings(venue: Venue) -> list[Problem]:
    """One for each other pub of its name in its town. The venue need not be saved."""
    key = pub_key(venue.name, venue.town, venue.region_id)
    others = Venue.objects.filter(words_in(pub_name_key(venue.name), "name")).exclude(pk=venue.pk)
    return [
        Problem("duplicate_venue", f"{each.name} ({each.location}) is already here.", "name")
        for each in others.select_related("region")
        if pub_key(each.name, each.town, each.region_id) == key
    ]
