"""The session engine. It is Django's, with a column that finds one person's sessions."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends import db
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from pubpoker.accounts.models import Session, User
from pubpoker.shared.prepared import by_key

# In this order, as each browser's User-Agent also names the ones after it.
_BROWSERS = {
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")
_SESSIONS = Session.objects.all()


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def _get_session_from_db(self) -> Session | None:
        session = by_key(_SESSIONS, self.session_key)
        if session is None or session.expire_date <= timezone.now():
            self._session_key = None
            return None
        return session

    def create_model_instance(self, data: dict[str, Any]) -> Session:
        return Session(
            session_key=self._get_or_create_session_key(),  # type: ignore[attr-defined]
            session_data=self.encode(data),
            expire_date=self.get_expiry_date(),
            user_id=data.get(SESSION_KEY),
        )


@dataclass(frozen=True)
class SignIn:
    """A browser in which someone is signed in."""

    key: str
    device: str
    at: datetime | None

    @property
    def id(self) -> str:
        """Safe to show, as the key is not."""
        return salted_hmac("session-id", self.key).hexdigest()[:16]


@receiver(user_logged_in)
def record_device(request: HttpRequest, **kwargs: object) -> None:
    agent = request.META.get("HTTP_USER_AGENT", "")
    browser = next((name for word, name in _BROWSERS.items() if word in agent), "A browser")
    system = next((name for name in _SYSTEMS if name in agent), None)
    request.session["device"] = f"{browser} on {system}" if system else browser
    request.session["signed_in_at"] = timezone.now().isoformat()


def has_just_signed_in(request: HttpRequest) -> bool:
    at = request.session.get("signed_in_at")
    return at is not None and timezone.now() - datetime.fromisoformat(at) < timedelta(minutes=15)


def sign_ins(user: User) -> list[SignIn]:
    """The newest first, without those that a new password has ended."""
    found = []
    for row in user.sessions.filter(expire_date__gt=timezone.now()).order_by("-expire_date"):
        data = SessionStore().decode(row.session_data)
        if data.get(HASH_SESSION_KEY) == user.get_session_auth_hash():
            at = datetime.fromisoformat(data["signed_in_at"]) if "signed_in_at" in data else None
            found.append(SignIn(row.session_key, data.get("device", "A browser"), at))
    return found
