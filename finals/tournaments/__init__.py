"""Regionals and nationals, run live."""
