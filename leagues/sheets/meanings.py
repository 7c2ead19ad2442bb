"""What a column, a row or a cell can hold."""

from enum import StrEnum


class Cells(StrEnum):
    PLACES = "places"
    POINTS = "points"


class Meaning(StrEnum):
    """Leagues store these values."""

    PLAYER = "player"
    FIRST_NAME = "first_name"
    SURNAME = "surname"
    NICKNAME = "nickname"
    PLACE = "place"
    POINTS = "points"
    RESULT = "result", "Place or points"
    SCORE = "score", "Score, highest wins"
    TOTAL = "total", "Season total"
    DATE = "date"
    WEEK = "week"
    GAME = "game", "Game number"
    SEASON = "season"
    DIVISION = "division"
    FIELD_SIZE = "field_size", "Number of players"
    PRESENT = "present"
    ABSENT = "absent"
    KNOCKED_OUT = "knocked_out", "Who went out, first out first"
    KNOCKED_OUT_BY = "knocked_out_by"
    EXIT_ORDER = "exit_order", "Order of going out"
    EVENT = "event", "What happened, in a clock's log"
    TIME = "time", "Time of going out"
    CHIPS = "chips", "Final chips"
    DEAD_CHIPS = "dead_chips"
    HAND = "hand", "Best hand"
    DRAW = "draw", "Won draw"
    BUY_IN = "buy_in", "Buy-in"
    REBUYS = "rebuys"
    ADDONS = "addons", "Add-ons"
    KNOCKOUTS = "knockouts"
    BOUNTY = "bounty"
    BONUS = "bonus"
    PENALTY = "penalty"
    BONUS_LABEL = "bonus_label", "Bonus for"
    WINNINGS = "winnings"
    PRIZE_PENCE = "prize_pence", "Prize in pence"
    DEAL = "deal"
    WEIGHT = "weight"
    TITLE = "title", "Game title"
    HEADING = "heading"
    IGNORE = "ignore", "Leave out"
    # These three are for `ReadOptions.columns`. A `Layout` says the same with its `games`.
    ONE_GAME = "one_game", "One game's results"
    ONE_PLAYER = "one_player", "One player's results"
    ONE_PLACE = "one_place", "Who took one place"

    label: str

    def __new__(cls, value: str, label: str = "") -> "Meaning":
        member = str.__new__(cls, value)
        member._value_, member.label = value, label or value.replace("_", " ").capitalize()
        return member


NAMES = (Meaning.PLAYER, Meaning.FIRST_NAME, Meaning.SURNAME, Meaning.NICKNAME, Meaning.KNOCKED_OUT)
LABELS = (Meaning.DATE, Meaning.WEEK, Meaning.GAME)
"""Those that say which game something is."""
