import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.system.processes import Host

DATABASE = Path(__file__).parent / "0.1" / "database.sql.gz"


@pytest.mark.standalone
def test_an_upgrade_puts_no_report_back_on_the_board(tmp_path):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "pubpoker.sqlite3")) as database:
        database.executescript(gzip.decompress(DATABASE.read_bytes()).decode())
        database.executescript(
            "CREATE TEMP TABLE copy AS SELECT * FROM leagues_report;"
            "UPDATE copy SET id = 'dealtwith2', resolved_at = sent_at;"
            "INSERT INTO leagues_report SELECT * FROM copy;"
        )
        Host(tmp_path).run("pubpoker", "migrate")
        rows = database.execute("SELECT resolved_at IS NOT NULL, noted FROM leagues_report")
        assert sorted(rows) == [(0, 0), (1, 1)]
