"""Importing a league's history, and exporting tables and whole leagues."""
