"""Search, careers, head-to-heads, charts, what-ifs, sharing and calendar feeds."""
