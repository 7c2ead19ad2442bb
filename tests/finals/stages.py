"""Moving the shared championship on a stage, for tests of what its pages then say."""

from datetime import date
from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from finals.rules.trip import Stack
from finals.services import overrides, qualifying, regional_results, results
from leagues.models import Player
from tests.build import override

PASSED_DOWN = "Won by coming 2nd at The Crown, declined on 1 Apr, passed to 4th"
"""The story of the seat that The Crown 2 declines."""


def award(regional, office):
    qualifying.award_seats([regional], actor=office)


def play(regional, pubs, office):
    """Twelve qualifiers give one seat in November, which The Crown 1 wins."""
    award(regional, office)
    order = [player.pk for pub in pubs for player in pub.players[:3]]
    regional_results.enter_order(regional, order, actor=office)
    regional.refresh_from_db()
    return order


def finish_national(national, stacks, office):
    """`stacks` maps players to chips. Each is given a seat if need be, and is made 40."""
    for player in stacks:
        if not national.offers.holding().filter(player=player).exists():
            overrides.add_seat(national, player, actor=office, override=override("no_seat"))
        Player.objects.filter(pk=player.pk).update(born_on=date(1988, 1, 1))
    results.enter_stacks(national, [Stack(p.pk, n) for p, n in stacks.items()], actor=office)


def queries_of(read):
    with CaptureQueriesContext(connection) as queries:
        read()
    return len(queries)


def words(response):
    """The page's text, with its tags out and its spaces closed up."""
    return " ".join(unescape(strip_tags(response.text)).split())


def offered(name, rank):
    """How a preview says that a seat passes down."""
    return f"{name}, {rank}, is offered the seat"
