"""The leagues' JSON API. Each module holds one subject's shapes and routes."""
