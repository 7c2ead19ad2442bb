"""Searching the conduct records."""

from django.db.models import QuerySet

from leagues.models import Sanction
from pubpoker.shared.search import words_in


def sanctions_matching(search: str = "") -> QuerySet[Sanction]:
    rows = Sanction.objects.select_related("player", "league__venue__region", "recorded_by")
    return rows.filter(words_in(search, "player__name", "league__name"))
