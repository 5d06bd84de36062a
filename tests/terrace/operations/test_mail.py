"""From EMAIL_URL to a real SMTP server on loopback, in each of the documented forms."""

import email
import email.policy
import ssl
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from terrace.errors import TerraceError
from terrace.operations.alerts import Alert
from terrace.operations.mail import email_alerts
from terrace.operations.models import SentAlert
from tests.support.databases import on_both, on_sqlite
from tests.support.processes import free_port

# aiosmtpd warns of its own attribute, and of sign-in without STARTTLS even on a TLS port.
pytestmark = [
    pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH"),
    on_sqlite,
]

ALERT = Alert("stale-1", "“やさしいニュース” brings nothing new.", "/admin/")


@pytest.fixture
def mail_server(read_settings, settings, admin_user, tmp_path, monkeypatch):
    received, authority = [], trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)

    async def keep(server, session, envelope):
        received.append(envelope)
        return "250 OK"

    def check(server, session, envelope, mechanism, given):
        right = (given.login, given.password) == (b"head@school.example", b"p/w")
        return AuthResult(success=right, handled=False)

    def start(scheme, password="p%2Fw", trusted=True):
        signing_in = {"authenticator": check, "auth_required": True}
        options = {
            "smtp": {},
            "smtp+tls": {"tls_context": tls, "require_starttls": True, **signing_in},
            "smtp+ssl": {"ssl_context": tls, "auth_require_tls": False, **signing_in},
        }[scheme]
        handler, port = SimpleNamespace(handle_DATA=keep), free_port()
        server = Controller(handler, "127.0.0.1", port, ready_timeout=60, **options)
        server.start()
        running.callback(server.stop)
        if trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        user = f"head%40school.example:{password}@" if options else ""
        read = read_settings(
            EMAIL_URL=f"{scheme}://{user}127.0.0.1:{port}", TERRACE_URL="https://terrace.example"
        )
        for name in (name for name in read if "EMAIL" in name or name == "TERRACE_URL"):
            setattr(settings, name, read[name])
        return received

    with ExitStack() as running:
        yield start


@on_both
@pytest.mark.parametrize("scheme", ["smtp", "smtp+tls", "smtp+ssl"])
def test_an_alert_arrives_once(mail_server, admin_user, scheme):
    received = mail_server(scheme)
    assert [email_alerts([ALERT]) for _ in range(2)] == [1, 0]
    [sent] = received
    assert (sent.mail_from, sent.rcpt_tos) == ("terrace@terrace.example", [admin_user.email])
    mail = email.message_from_bytes(sent.content, policy=email.policy.SMTP)
    assert mail["Subject"] == "Terrace needs your attention"
    assert mail.get_content().splitlines() == [ALERT.message, "https://terrace.example/admin/"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [({"password": "wrong"}, "535"), ({"trusted": False}, "CERTIFICATE_VERIFY_FAILED")],
)
def test_a_failure_is_named_and_the_alert_kept(mail_server, fault, cause):
    received = mail_server("smtp+tls", **fault)
    with pytest.raises(TerraceError, match=f"{cause}.*Check EMAIL_URL"):
        email_alerts([ALERT])
    assert not received and not SentAlert.objects.exists()
