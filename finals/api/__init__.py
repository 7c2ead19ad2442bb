"""The finals in the JSON API."""
