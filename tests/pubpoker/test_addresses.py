import pytest
from django.core.exceptions import ImproperlyConfigured

from pubpoker.config.addresses import host_of, last_served, remember_served, url_at


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("https://poker.example.org", "poker.example.org"),
        (url_at("127.0.0.1", 8080), "127.0.0.1"),
        (url_at("::1", 8080), "[::1]"),
    ],
)
def test_the_host_is_as_a_browser_sends_it(url, host):
    assert host_of(url) == host


@pytest.mark.parametrize(
    "url", ["example.org", "ftp://example.org", "https://", "https://example.org/poker"]
)
def test_an_address_that_the_site_could_not_live_at_is_refused(url):
    with pytest.raises(ImproperlyConfigured, match="PUBPOKER_URL"):
        host_of(url)


def test_links_lead_to_the_default_port_until_the_site_is_served_on_another(tmp_path):
    assert last_served(tmp_path) == "http://127.0.0.1:8000"
    remember_served(tmp_path, "http://127.0.0.1:8080")
    assert last_served(tmp_path) == "http://127.0.0.1:8080"
