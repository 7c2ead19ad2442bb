"""Reads. Each takes a fixed number of queries, however long its list."""
