"""One identity for each player: aliases, duplicates and merges."""
