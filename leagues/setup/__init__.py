"""Starting a league, and setting its scoring scheme, members and secret link."""
