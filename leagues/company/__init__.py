"""What head office sets once for every pub: scoring, the calendar and who qualifies."""
