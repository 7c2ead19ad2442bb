"""Every write to the finals, once. Callers check permission with `finals.access` first.

A service locks a regional's round of seasons, then the championship, which guards all its seats.
One that moves seats returns the events that it caused, and `dry_run` shows them beforehand.
"""
