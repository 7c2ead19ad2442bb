"""A national company's published rules."""

POOL = "if(place <= 8, 200 * players * choose(place, 30, 20, 13, 10, 9, 7, 6, 5) / 100, 50)"
EXAMPLE = {
    "rules": "custom",
    "parameters": {"formula": POOL},
    "qualifying": {"percent": 25, "at_most": 15},
}
