"""The rules that can be set aside. Naming any other code in an override changes nothing."""

DEADLINE_PASSED = "deadline_passed"
HISTORY = "history"

RULES_FIXED = "rules_fixed"
SEATS_AWARDED = "seats_awarded"

BOOK_LIMITS = {
    "night_size": "The limit on a night's players was set aside",
    "too_many_games": "The limit on a night's games was set aside",
    "too_many_survivors": "The game stopped with more survivors than the rules allow",
    "cannot_be_entered": "A limit on who could be entered was set aside",
}
"""A rule book's own objections to a game that can be overridden."""

PUBLIC_WORDS = {
    **BOOK_LIMITS,
    SEATS_AWARDED: "Changed after the season's seats were awarded",
    RULES_FIXED: "The season was rescored under changed rules",
    DEADLINE_PASSED: "The deadline was set aside",
    HISTORY: "Loaded as history, from before this site",
}
"""What anyone may know of an override. Its reason stays with head office and the organisers."""
