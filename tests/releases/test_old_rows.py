"""What the migrations make of rows that release 0.1's demo did not have."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.system.processes import Host

pytestmark = pytest.mark.standalone

DATABASE = Path(__file__).parent / "0.1" / "database.sql.gz"
LEAGUES = [
    ("A", "pub", 3, '{"points_per_player": 40, "weekly": {"weeks": 12, "min_games": 10}}'),
    ("B", "pub", 5, '{"points_per_player": 50}'),
    ("C", "pub", 3, '{"weekly": {"min_games": 8}}'),
    ("D", "custom", 3, "{}"),
]


def add_leagues(database):
    database.execute(
        "CREATE TEMP TABLE league AS SELECT * FROM leagues_league WHERE venue_id NOTNULL LIMIT 1"
    )
    for league in LEAGUES:
        database.execute(
            "UPDATE league SET id = ?1, name = ?1, rules = ?2, qualifying_places = ?3,"
            " parameters = ?4",
            league,
        )
        database.execute("INSERT INTO leagues_league SELECT * FROM league")


def add_resolved_report(database):
    database.execute("CREATE TEMP TABLE report AS SELECT * FROM leagues_report")
    database.execute("UPDATE report SET id = 'dealtwith2', resolved_at = sent_at")
    database.execute("INSERT INTO leagues_report SELECT * FROM report")


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    host = Host(tmp_path_factory.mktemp("upgrading"))
    (host.folder / "data").mkdir()
    with closing(sqlite3.connect(host.folder / "data" / "pubpoker.sqlite3")) as database:
        database.executescript(gzip.decompress(DATABASE.read_bytes()).decode())
        add_leagues(database)
        add_resolved_report(database)
        database.commit()
        host.run("pubpoker", "migrate")
        yield database


def test_an_upgrade_keeps_each_leagues_own_numbers_and_who_feeds_finals(upgraded):
    rows = upgraded.execute(
        "SELECT feeds_finals, qualifying_places, has_own_places, departures"
        " FROM leagues_league WHERE length(id) = 1 ORDER BY id"
    )
    assert list(rows) == [
        (1, 3, 0, "[]"),
        (1, 5, 1, '["scoring"]'),
        (1, 3, 0, '["min_games"]'),
        (0, 3, 0, "[]"),
    ]


def test_an_upgrade_puts_no_report_back_on_the_board(upgraded):
    rows = upgraded.execute("SELECT resolved_at IS NOT NULL, noted FROM leagues_report")
    assert sorted(rows) == [(0, 0), (1, 1)]
