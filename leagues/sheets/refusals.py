"""The reasons for which a whole file is refused."""

from leagues.sheets.limits import MAX_BYTES, MAX_PLAYERS, MAX_ROWS
from pubpoker.shared.problems import Problem, Refused

_FORMATS = "Use a CSV, TSV, text, XLSX, XLS, ODS, HTML or TDT file, or paste the names."
_LAYOUT = "Give each placing a row of its own, with its place and the player's name."


def unsupported(shape: str = "a table of standings") -> Refused:
    """Poker results, but in a layout that would be misread as a finishing order."""
    detail = f"This looks like {shape}, which cannot be read as a result. {_LAYOUT}"
    return Refused(Problem("unsupported_shape", detail))


def empty() -> Refused:
    return Refused(Problem("empty_file", "This is empty. List the players in finishing order."))


def no_result() -> Refused:
    return Refused(Problem("no_result", f"No players in finishing order were found. {_LAYOUT}"))


def no_names() -> Refused:
    detail = (
        "This has numbers, not names, where the players should be. Put each player's name "
        "instead. If it is a list of prizes or points, it holds no result."
    )
    return Refused(Problem("no_result", detail))


def no_chips() -> Refused:
    detail = (
        "No players with their chips were found. List everyone who started, in columns headed "
        'Player and Chips, or in lines such as "Ash 9,000" and "Ed out".'
    )
    return Refused(Problem("no_chips", detail))


def wrong_format(kind: str) -> Refused:
    return Refused(Problem("wrong_format", f"This is {kind}, so it cannot be read. {_FORMATS}"))


def too_large() -> Refused:
    detail = f"This is over the limit of {MAX_BYTES // 2**20} MB. Send the results in parts."
    return Refused(Problem("too_large", detail))


def too_many_rows() -> Refused:
    detail = (
        f"This is over the limit of {MAX_ROWS:,} rows. Delete anything far below the results, "
        "or send them in parts."
    )
    return Refused(Problem("too_many_rows", detail))


def too_many_players(where: str) -> Refused:
    detail = (
        f"{where}: this game is over the limit of {MAX_PLAYERS:,} players. If these are several "
        "games, give each its date."
    )
    return Refused(Problem("too_many_players", detail))
