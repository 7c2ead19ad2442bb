"""The rules that can be set aside. Naming any other code in an override changes nothing."""

DEADLINE_PASSED = "deadline_passed"
HISTORY = "history"

PUBLIC_WORDS = {
    DEADLINE_PASSED: "The deadline was set aside",
    HISTORY: "Loaded as history, from before this site",
}
"""What anyone may know of an override. Its reason stays with head office and the organisers."""
