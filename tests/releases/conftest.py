from io import StringIO

import pytest
from django.core.management import call_command
from django.db import transaction

from tests.rows import read_rows, run_statements, statements_between

_restored = {}


@pytest.fixture
def restored(release, transactional_db, clock):
    """The release's backup under today's code. Migrating is slow, so later tests copy the rows."""
    if release in _restored:
        with transaction.atomic():
            run_statements(_restored[release])
    else:
        call_command("restore", release / "backup.zip", stdout=StringIO())
        _restored[release] = statements_between({}, read_rows())
