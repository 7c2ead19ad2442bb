"""A player's own data: claiming their page, their choices, a download, and erasure."""
