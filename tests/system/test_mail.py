"""The site's own processes, against a real mail server."""

import json
import re
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from leagues.queries.due import SWEEP
from pubpoker.accounts.credentials import issue_token
from pubpoker.accounts.models import User
from pubpoker.audit.models import Heartbeat
from pubpoker.outbox.models import Mail
from tests.smtp import mail_server
from tests.system.processes import CHECKOUT, PATIENCE, shared_database_url, wait_until

PATIENT_SETTINGS = """
from tests.system.hurried_settings import *
EMAIL_TIMEOUT = None
"""
"""With these, whatever waits for a silent mail server waits for ever."""

INVITE = """
from pubpoker.accounts.services import add_staff
add_staff("new@example.com", actor=None)
"""


def test_a_silent_mail_server_stops_neither_requests_nor_the_sweep(transactional_db, host, port):
    office = User.objects.create_user("office@example.com", is_head_office=True)
    token, site = issue_token(office, actor=None), f"http://127.0.0.1:{port}"
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    (host.folder / "patient.py").write_text(PATIENT_SETTINGS)
    host.environment.update(
        DATABASE_URL=shared_database_url(),
        DJANGO_SETTINGS_MODULE="patient",
        PYTHONPATH=f"{CHECKOUT}:{host.folder}",
    )

    def send(path, body=None, **headers):
        request = Request(site + path, body and body.encode(), headers)
        with browser.open(request, timeout=PATIENCE) as response:
            return response.read().decode()

    with (
        mail_server() as smtp,
        host.serve(port, EMAIL_URL=f"smtp://127.0.0.1:{smtp.port}") as server,
    ):
        smtp.silent = True
        headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
        for email in ("a@example.com", "b@example.com"):
            assert email in send("/api/v1/staff/", json.dumps({"email": email}), **headers)
        wait_until(lambda: smtp.calls == 1, lambda: server.output)

        csrf = re.search(r'csrfmiddlewaretoken" value="(\w+)', send("/sign-in/code/"))[1]
        form = urlencode({"csrfmiddlewaretoken": csrf, "email": office.email})
        assert 'name="code"' in send("/sign-in/code/", form)
        wait_until(lambda: smtp.calls == 2, lambda: "The code is waiting behind the backlog")

        Heartbeat.objects.all().delete()
        wait_until(Heartbeat.objects.filter(job=SWEEP).exists, lambda: server.output)

        smtp.silent = False
        wait_until(lambda: len(smtp.taken) == 3, lambda: server.output)
    assert sorted(smtp.recipients) == ["a@example.com", "b@example.com", office.email]
    assert not Mail.objects.filter(to=office.email).exists()


@pytest.fixture
def certificate(tmp_path):
    """One file, with a key and a certificate for 127.0.0.1 that it signed itself."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Mail server")
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
    )
    pem, path = serialization.Encoding.PEM, tmp_path / "mail.pem"
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.write_bytes(private + signed.public_bytes(pem))
    return path


@pytest.mark.standalone
@pytest.mark.usefixtures("migrated")
@pytest.mark.parametrize(
    ("scheme", "option"), [("smtps", "ssl_context"), ("smtp+tls", "tls_context")]
)
def test_each_scheme_speaks_its_own_kind_of_tls(host, certificate, scheme, option):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)
    host.run("pubpoker", "shell", "-c", INVITE)
    with mail_server(**{option: context}, require_starttls=True) as smtp:
        url = f"{scheme}://127.0.0.1:{smtp.port}"
        swept = host.run("pubpoker", "sweep", EMAIL_URL=url, SSL_CERT_FILE=str(certificate))
    assert smtp.recipients == ["new@example.com"]
    assert "send-waiting-mail: 1 sent" in swept.stdout
