"""Every write, once. Callers check permission with `leagues.access` first.

A service locks, reads again, applies the rules, saves and records, all in one transaction.
It raises `Refused` with every broken rule, and then nothing has changed.
"""
