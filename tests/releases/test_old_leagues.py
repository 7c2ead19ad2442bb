import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.system.processes import Host

DATABASE = Path(__file__).parent / "0.1" / "database.sql.gz"
LEAGUES = [
    ("A", "pub", 3, '{"points_per_player": 40, "weekly": {"weeks": 12, "min_games": 10}}'),
    ("B", "pub", 5, '{"points_per_player": 50}'),
    ("C", "pub", 3, '{"weekly": {"min_games": 8}}'),
    ("D", "custom", 3, "{}"),
]


@pytest.mark.standalone
def test_an_upgrade_keeps_each_leagues_own_numbers_and_who_feeds_finals(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "pubpoker.sqlite3")) as database:
        database.executescript(gzip.decompress(DATABASE.read_bytes()).decode())
        database.execute(
            "CREATE TEMP TABLE copy AS SELECT * FROM leagues_league WHERE venue_id NOTNULL LIMIT 1"
        )
        for league in LEAGUES:
            database.execute(
                "UPDATE copy SET id = ?1, name = ?1, rules = ?2, qualifying_places = ?3,"
                " parameters = ?4",
                league,
            )
            database.execute("INSERT INTO leagues_league SELECT * FROM copy")
        database.commit()
        Host(tmp_path).run("pubpoker", "migrate")
        rows = database.execute(
            "SELECT feeds_finals, qualifying_places, has_own_places, departures"
            " FROM leagues_league WHERE length(id) = 1 ORDER BY id"
        )
        assert list(rows) == [
            (1, 3, 0, "[]"),
            (1, 5, 1, '["scoring"]'),
            (1, 3, 0, '["min_games"]'),
            (0, 3, 0, "[]"),
        ]
