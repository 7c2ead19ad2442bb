"""The leagues' JSON API. Each module holds one subject's serializers and viewsets."""
