import pytest
from django.test import Client


@pytest.fixture
def browse(db):
    """`browse(owner)` is a client signed in as that person, and `browse()` a visitor."""

    def client_for(user=None):
        client = Client()
        if user:
            client.force_login(user)
        return client

    return client_for
