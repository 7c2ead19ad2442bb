"""A backup's secrets are encrypted with a passphrase, which is derived from the secret key.

So there is nothing to set up, and either the passphrase or the key itself opens every backup.
"""

import re
from base64 import b32encode, urlsafe_b64encode
from hashlib import sha256
from textwrap import wrap
from typing import Any

import msgspec
from cryptography.fernet import Fernet
from django.utils.crypto import salted_hmac


def site_passphrase() -> str:
    digest = salted_hmac("pubpoker-backup.passphrase", "", algorithm="sha256").digest()
    return "-".join(wrap(b32encode(digest[:15]).decode().lower(), 4))


class Cipher:
    def __init__(self, passphrase: str) -> None:
        # Its 120 bits are not chosen by a person, so a slow hash would add nothing.
        letters = re.sub(r"[\s-]", "", passphrase.lower()).encode(errors="replace")
        self._fernet = Fernet(urlsafe_b64encode(sha256(letters).digest()))

    def encrypt(self, value: object) -> str:
        return self._fernet.encrypt(msgspec.json.encode(value)).decode()

    def decrypt(self, token: str) -> Any:
        return msgspec.json.decode(self._fernet.decrypt(token))
