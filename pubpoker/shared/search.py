"""The one way to search the database. Rows that are already in memory use `folding.matches`."""

from django.db.models import Q

from pubpoker.shared.folding import word_patterns


def words_in(search: str, *fields: str) -> Q:
    """Each word of the search must be in one of the fields. An empty search matches every row."""
    return Q(
        *(
            Q(*((f"{field}__regex", pattern) for field in fields), _connector=Q.OR)
            for pattern in word_patterns(search)
        )
    )
