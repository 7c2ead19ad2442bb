"""The most that any one upload may hold."""

MAX_BYTES = 5 * 1024 * 1024
MAX_ROWS = 50_000
MAX_PLAYERS = 1_000
MAX_NAME_LENGTH = 80
MAX_OTHER_LINES = 5_000
"""Text with more lines than this that are not placings is something other than a result."""
MAX_CHIP_LINES = 2_000
"""In a message of chips, whose lines take far longer to read than a table's rows."""
MAX_CELLS = 2_000_000
MAX_CELL_LENGTH = 300
"""Longer text is cut before any pattern sees it. No name, place or date comes near this."""
MAX_POST_LENGTH = 3_000
"""But for a line of text, which may hold a whole game."""
WORKBOOK_MEMORY = 512 * 1024 * 1024
WORKBOOK_SECONDS = 15
