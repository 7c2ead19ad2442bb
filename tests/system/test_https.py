"""The hosting guide's own Caddyfile, on loopback, with a certificate from Caddy's local CA."""

import re
import ssl
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener

import pytest
from django.urls import reverse

from tests.ports import free_port
from tests.system.processes import CHECKOUT, PATIENCE, fetch

pytestmark = [pytest.mark.standalone, pytest.mark.caddy]

ON_LOOPBACK = """{{
    admin off
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
    http_port {http}
    https_port {https}
    storage file_system caddy
}}
"""


def hidden_fields(page):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))


@pytest.mark.usefixtures("migrated")
def test_the_guides_recipe_signs_someone_in_over_https(host, port):
    http, https = free_port(), free_port()
    site = host.environment["PUBPOKER_URL"] = f"https://localhost:{https}"
    [recipe] = re.findall(r"```caddy\n(.*?)```", (CHECKOUT / "docs/hosting.md").read_text(), re.S)
    recipe = recipe.replace("poker.example.org", "localhost").replace(":8000", f":{port}")
    (host.folder / "Caddyfile").write_text(ON_LOOPBACK.format(http=http, https=https) + recipe)
    link = host.run("pubpoker", "invite", "me@example.com").stdout.splitlines()[-1]
    own_folders = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(host.folder))

    with host.serve(port), host.start("caddy", "run", **own_folders) as caddy:
        caddy.wait_for("certificate obtained successfully")
        caddy.wait_for("serving initial configuration")
        plain = fetch(http, "/", {"Host": "localhost"})
        assert (plain.status, plain.headers["Location"][:17]) == (308, "https://localhost")

        root, cookies = host.folder / "caddy/pki/authorities/local/root.crt", CookieJar()
        browser = build_opener(
            ProxyHandler({}),
            HTTPSHandler(context=ssl.create_default_context(cafile=root)),
            HTTPCookieProcessor(cookies),
        )

        def visit(address, form=None):
            request = Request(address, form and urlencode(form).encode(), {"Origin": site})
            try:
                response = browser.open(request, timeout=PATIENCE)
            except HTTPError as error:
                response = error
            with response:
                return response, response.read().decode()

        welcome, page = visit(link)
        assert welcome.headers["Strict-Transport-Security"] == "max-age=31536000"
        assert visit(site + re.search(r'"(/static/[^"]+\.css)"', page)[1])[0].status == 200

        board, page = visit(link, {**hidden_fields(page), "name": "Olive"})
        assert (board.status, board.url[: len(site)]) == (200, site)
        assert "<title>Board" in page
        assert {each.name: each.secure for each in cookies}.items() >= {
            ("csrftoken", True),
            ("sessionid", True),
        }
        account = site + reverse("account")
        large = {**hidden_fields(visit(account)[1]), "name": "Ol", "large": "x" * 15_000_000}
        assert "Saved." in visit(account, large)[1]
