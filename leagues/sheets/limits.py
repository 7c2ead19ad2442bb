"""The most that any one upload may hold."""

MAX_BYTES = 5 * 1024 * 1024
MAX_ROWS = 50_000
MAX_PLAYERS = 1_000
MAX_NAME_LENGTH = 80
