"""Warnings, suspensions and bars."""
