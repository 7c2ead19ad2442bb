"""The same cast in every test: head office, a league's owner, an outsider, and their pubs."""

import gc
import threading

import pytest
from _pytest import runner
from django.core.cache import cache
from django.core.signals import request_finished
from django.test import Client

from leagues.office.services.places import add_region
from leagues.services import calendar
from leagues.services.organisers import add_organiser
from pubpoker.accounts.models import User
from pubpoker.outbox.delivery import SENDER_THREAD
from pubpoker.shared.stack import call_with_room
from tests.api import Caller
from tests.build import MONDAY, NAMES, add_players, london, own_season, pub_league
from tests.smtp import mail_server
from tests.snapshots import built_once
from tests.world import build_world

pytest_plugins = ["tests.databases"]


@pytest.fixture(autouse=True)
def _no_leftover_rate_limits():
    cache.clear()


@pytest.fixture
def mailoutbox(mailoutbox, settings):
    """A test that reads mail has a mail server."""
    settings.HAS_MAIL_SERVER = True
    return mailoutbox


@pytest.fixture
def smtp(settings):
    with mail_server() as server:
        settings.HAS_MAIL_SERVER = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


def _wait_for_sign_in_mail(**signal):
    for thread in threading.enumerate():
        if thread.name == SENDER_THREAD and thread.is_alive():
            thread.join()


request_finished.connect(_wait_for_sign_in_mail)


@pytest.fixture
def page_cache(settings, request):
    own = {"BACKEND": "pubpoker.pages.memory.BoundedMemoryCache", "LOCATION": request.node.nodeid}
    settings.CACHES = {**settings.CACHES, "pages": own}


@pytest.fixture
def clock(time_machine):
    """Stopped at 11 pm on the Tuesday of week 1. `clock("2027-02-08 00:00")` moves it."""

    def move_to(when):
        time_machine.move_to(london(when) if isinstance(when, str) else when, tick=False)

    move_to("2027-01-05 23:00")
    return move_to


@pytest.fixture
@built_once
def office(db, clock):
    return User.objects.create_user("office@example.com", name="Olive Office", is_head_office=True)


@pytest.fixture
@built_once
def region(office):
    return add_region(actor=office, name="North")


@pytest.fixture
@built_once
def league(office, region):
    return pub_league("The Crown", region, office)


@pytest.fixture
@built_once
def owner(league, office):
    """The Crown's organiser."""
    return add_organiser(league, "owner@example.com", actor=office)[0]


@pytest.fixture
@built_once
def other_league(office, region):
    return pub_league("The Swan", region, office)


@pytest.fixture
@built_once
def outsider(other_league, office):
    """The Swan's organiser."""
    return add_organiser(other_league, "outsider@example.com", actor=office)[0]


@pytest.fixture
@built_once
def season(league, owner, office):
    """Monday 4 January to Sunday 28 March 2027. Week 1 is late from Monday 8 February."""
    return calendar.start_season(league, actor=office, starts_on=MONDAY)


@pytest.fixture
@built_once
def players(league, owner):
    """Eleven players on The Crown's roster, Ada first."""
    return add_players(league, owner, NAMES)


@pytest.fixture
@built_once
def house(owner):
    """The owner's home game in 2026, with its roster. Its nights were on last Fridays."""
    return own_season("Last Fridays", "house", owner)


@pytest.fixture
@built_once
def casa(owner):
    """The owner's CASA club in 2026, with its roster. 2 January was a Friday."""
    return own_season("Department Club", "casa", owner)


@pytest.fixture
@built_once
def world(season, players, owner, office, outsider, clock):
    return build_world(season, players, owner, office, clock)


@pytest.fixture
def browse(db):
    """`browse(owner)` is a client signed in as that person, and `browse()` a visitor."""

    def client_for(user=None):
        client = Client()
        if user:
            client.force_login(user)
        return client

    return client_for


@pytest.fixture
def people(office, owner, outsider):
    return {"visitor": None, "outsider": outsider, "owner": owner, "office": office}


@pytest.fixture
@built_once
def as_office(office):
    return Caller(office)


@pytest.fixture
@built_once
def as_owner(owner):
    return Caller(owner)


@pytest.fixture
@built_once
def as_outsider(outsider):
    return Caller(outsider)


@pytest.fixture
def as_visitor(db):
    return Caller()


def pytest_collection_finish():
    """All that has been imported stays, so the collector need not keep looking through it."""
    gc.freeze()
    gc.set_threshold(20_000, 20)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item, nextitem):
    return call_with_room(runner.pytest_runtest_protocol, item, nextitem)
