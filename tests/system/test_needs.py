"""The plugin that decides what a skip means."""

import sys

import pytest

from tests.system.processes import CHECKOUT

pytestmark = pytest.mark.standalone

NEEDS_POSTGRES = "import pytest\n@pytest.mark.postgres\ndef test_it(): pass"
SKIPS_ITSELF = "import pytest\npytest.importorskip('no_such_module')"


def run_pytest(host, source, **variables):
    (host.folder / "test_it.py").write_text(source)
    host.environment.update(
        PYTHONPATH=str(CHECKOUT), PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_ADDOPTS=""
    )
    command = (sys.executable, "-m", "pytest", "-p", "tests.needs", "-rs", "test_it.py")
    return host.run(*command, check=False, TEST_DATABASE_URL="", **variables)


def test_a_skipped_test_says_what_it_lacked(host):
    done = run_pytest(host, NEEDS_POSTGRES, CI="")
    assert done.returncode == 0
    assert "needs PostgreSQL at TEST_DATABASE_URL" in done.stdout


@pytest.mark.parametrize("source", [NEEDS_POSTGRES, SKIPS_ITSELF], ids=["marker", "whole file"])
def test_in_ci_a_skip_is_a_failure(host, source):
    done = run_pytest(host, source, CI="true")
    assert done.returncode != 0
    assert "CI allows no skips" in done.stdout
