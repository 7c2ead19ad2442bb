"""What an organiser can say that a column, or a grid's cells, hold."""

from enum import StrEnum


class Cells(StrEnum):
    PLACES = "places"
    POINTS = "points"


class Meaning(StrEnum):
    """Leagues store these values."""

    PLAYER = "player"
    FIRST_NAME = "first_name"
    SURNAME = "surname"
    PLACE = "place"
    POINTS = "points"
    DATE = "date"
    WEEK = "week"
    GAME = "game"
    KNOCKED_OUT = "knocked_out"
    KNOCKED_OUT_BY = "knocked_out_by"
    CHIPS = "chips"
    HAND = "hand"
    TOTAL = "total"
    ONE_GAME = "one_game"
    ONE_PLAYER = "one_player"
    ONE_PLACE = "one_place"
    IGNORE = "ignore"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Meaning.PLAYER: "Player",
    Meaning.FIRST_NAME: "First name",
    Meaning.SURNAME: "Surname",
    Meaning.PLACE: "Place",
    Meaning.POINTS: "Points",
    Meaning.DATE: "Date",
    Meaning.WEEK: "Week",
    Meaning.GAME: "Game number",
    Meaning.KNOCKED_OUT: "Who went out, first out first",
    Meaning.KNOCKED_OUT_BY: "Knocked out by",
    Meaning.CHIPS: "Final chips",
    Meaning.HAND: "Best hand",
    Meaning.TOTAL: "Season total",
    Meaning.ONE_GAME: "One game's results",
    Meaning.ONE_PLAYER: "One player's results",
    Meaning.ONE_PLACE: "Who took one place",
    Meaning.IGNORE: "Leave out",
}
