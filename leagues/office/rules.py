"""When two pubs are one, and what a pub's leagues are called."""

from pubpoker.shared.folding import fold


def pub_name_key(name: str) -> str:
    """Equal for "The Rose & Crown" and "rose and crown"."""
    return fold(name).removeprefix("the ") or name


def pub_key(name: str, town: str, region: str) -> tuple[str, str]:
    """With no town, only the id of its region tells one Red Lion from another."""
    return pub_name_key(name), fold(town) or region


def league_renamed(league: str, old_pub: str, new_pub: str) -> str:
    """A league that is named after its pub follows it: "Crown B" becomes "Swan B"."""
    words = league.split()
    for length in range(len(words), 0, -1):
        if pub_name_key(" ".join(words[:length])) == pub_name_key(old_pub):
            return " ".join([new_pub, *words[length:]])
    return league
