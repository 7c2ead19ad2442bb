"""A request's idempotency key, and the receipt that only its sender can find or read."""

from base64 import urlsafe_b64encode
from dataclasses import dataclass
from functools import partial

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac

HEADER = "Idempotency-Key"
FIELD = "form_key"


class _Response(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes


@dataclass(frozen=True)
class Key:
    secret: str
    """The key with its sender and route. It is stored nowhere."""
    request_hash: str
    from_form: bool

    @classmethod
    def of(cls, request: HttpRequest) -> "Key | None":
        if request.method not in ("POST", "PUT", "PATCH", "DELETE"):
            return None
        from_form = not request.path.startswith("/api/")
        if not from_form and HEADER not in request.headers:
            return None
        # A browser picks a new boundary each time that it sends the same file.
        boundary = (request.content_params or {}).get("boundary", "")
        content = request.body.replace(boundary.encode(), b"")
        if from_form:
            key, sender = request.POST.get(FIELD), request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        else:
            key, sender = request.headers[HEADER], request.headers.get("Authorization")
        if not key:
            return None
        secret = repr((key, sender, request.method, request.get_full_path()))
        return cls(secret, _hash(secret, content).hex(), from_form)

    @property
    def receipt_id(self) -> str:
        return _hash("idempotency.id", self.secret).hex()

    def encrypt(self, response: HttpResponse) -> bytes:
        cookies = [each.OutputString() for each in response.cookies.values()]
        parts = _Response(response.status_code, dict(response.headers), cookies, response.content)
        return self._cipher.encrypt(msgspec.msgpack.encode(parts))

    def decrypt(self, stored: bytes) -> HttpResponse:
        parts = msgspec.msgpack.decode(self._cipher.decrypt(stored), type=_Response)
        location = parts.headers.get("Location")
        kind = partial(HttpResponseRedirect, location) if location else HttpResponse
        response = kind(content=parts.content, status=parts.status, headers=parts.headers)
        for cookie in parts.cookies:
            response.cookies.load(cookie)
        return response

    @property
    def _cipher(self) -> Fernet:
        return Fernet(urlsafe_b64encode(_hash("idempotency.cipher", self.secret)))


def _hash(salt: str, value: str | bytes) -> bytes:
    return salted_hmac(salt, value, algorithm="sha256").digest()
