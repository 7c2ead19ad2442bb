"""The one way to search the database. Rows that are already in memory use `folding.matches`."""

from typing import Any

from django.db.models import Field, Lookup, Q

from pubpoker.shared.folding import word_patterns, words_of

LETTERS_COMPARED = 100
"""SQLite limits the length of a `LIKE` pattern."""


@Field.register_lookup
class MayHaveWord(Lookup[Any]):
    """Rules out plain text that lacks the word, as SQLite calls Python for each row's regex."""

    lookup_name = "may_have_word"
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "TRUE", []

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        text, own = self.process_lhs(compiler, connection)
        word = self.rhs[:LETTERS_COMPARED]
        # GLOB is slow too, so it sees only text with the word's letters in order. "&" is "and".
        letters = "%".join(word.replace("and", ""))
        sql = (
            f"({text} LIKE %s AND ({text} LIKE %s OR {text} GLOB '*[^a-zA-Z0-9 ]*') "
            f"OR length({text}) < length(CAST({text} AS BLOB)))"
        )
        return sql, [*own, f"%{letters}%", *own, f"%{word}%", *own, *own, *own]


def words_in(search: str, *fields: str) -> Q:
    """Each word of the search must be in one of the fields. An empty search matches every row."""
    return Q(
        *(
            Q(*(_has(field, word, pattern) for field in fields), _connector=Q.OR)
            for word, pattern in zip(words_of(search), word_patterns(search), strict=True)
        )
    )


def _has(field: str, word: str, pattern: str) -> Q:
    return Q((f"{field}__may_have_word", word), (f"{field}__regex", pattern))
