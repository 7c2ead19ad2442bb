"""The lock file installs anywhere, with no compiler."""

import re
import sys

import pytest

from tests.system.processes import CHECKOUT

pytestmark = pytest.mark.standalone

PLATFORMS = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_package_has_a_wheel_for_this_python(host, platform):
    plan = host.run(
        *(sys.executable, "-m", "uv", "sync", "--project", CHECKOUT, "--python", sys.executable),
        *("--frozen", "--offline", "--dry-run", "--no-build", "--python-platform", platform),
        "--no-install-project",
        "--no-install-package=odfpy",  # Pure Python, and for the tests alone.
        UV_PROJECT_ENVIRONMENT=str(host.folder / "venv"),
    )
    assert "+ cryptography==" in plan.stderr


def test_every_package_comes_from_pypi():
    hosts = re.findall(
        r'(?:url|registry) = "(?:\w+://)?([^/"]*)', (CHECKOUT / "uv.lock").read_text()
    )
    assert set(hosts) == {"pypi.org", "files.pythonhosted.org"}
