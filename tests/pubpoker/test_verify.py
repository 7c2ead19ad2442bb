from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from finals.models import Offer
from leagues.models import Placing, RoundTotal, Standing, Week
from tests.build import table
from tests.finals.services.circuit import Circuit
from tests.leagues.steps import send
from tests.locks import locking


def verify(*flags):
    """What it printed, and whether it passed."""
    try:
        call_command("verify", *flags, stdout=(output := StringIO()))
    except CommandError:
        return output.getvalue(), False
    return output.getvalue(), True


@pytest.mark.parametrize(
    ("model", "words"),
    [(Placing, "wrong points"), (Standing, "wrong standings"), (RoundTotal, "11 wrong national")],
)
def test_a_wrong_figure_is_reported_and_repaired_only_when_asked(
    season, players, owner, model, words
):
    send(season, players, owner)
    right = table(season)
    assert verify()[1]
    model.objects.update(points=7)
    for _ in range(2):
        output, passed = verify()
        assert (words in output, passed) == (True, False)
    assert "Repaired" in verify("--repair")[0]
    assert (verify()[1], table(season)) == (True, right)


def test_a_week_or_a_seat_at_odds_is_left_to_head_office(office, clock):
    clock("2027-04-01 12:00")
    circuit = Circuit(office)
    circuit.pub("Ada Bo Cy Di")
    circuit.award()
    assert "Seat" not in verify()[0]
    Offer.objects.filter(player__name="Bo").update(state="declined")
    output, passed = verify("--repair")
    assert "is marked as held, and nobody holds it. This needs head office." in output
    assert f"{Week.objects.get()} is marked published, which its games do not bear out" in output
    assert not passed


@pytest.mark.django_db(transaction=True)
def test_it_takes_no_lock_and_writes_nothing_unless_it_repairs(season, players, owner):
    send(season, players, owner)
    Standing.objects.update(points=7)
    with CaptureQueriesContext(connection) as queries:
        assert "wrong standings" in verify()[0]
    assert locking(queries) == []
