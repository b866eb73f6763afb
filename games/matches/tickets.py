"""A promise of a secret, made before its table exists.

A player's word proves nothing unless the site has committed to the secret first. So that one
click can still open a table, the form carries a ticket: a match id and a commitment, signed.
The id can be used once, so a secret that has been shown can never be played again.
"""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from django.core import signing
from django.utils.crypto import salted_hmac

from games.rules.chance import commitment

from .models import new_match_id

LIFETIME = timedelta(days=1)
_SALT = "games.matches.tickets"


@dataclass(frozen=True)
class Ticket:
    match_id: str
    nonce: str

    @classmethod
    def new(cls) -> "Ticket":
        return cls(new_match_id(), secrets.token_hex(16))

    @classmethod
    def read(cls, text: str) -> "Ticket | None":
        try:
            signed = signing.TimestampSigner(salt=_SALT).unsign(text, max_age=LIFETIME)
        except signing.BadSignature:
            return None
        return cls(*signed.split("."))

    def __str__(self) -> str:
        return signing.TimestampSigner(salt=_SALT).sign(f"{self.match_id}.{self.nonce}")

    @property
    def secret(self) -> str:
        value = f"{self.match_id}.{self.nonce}"
        return salted_hmac(f"{_SALT}.secret", value, algorithm="sha256").hexdigest()

    @property
    def commitment(self) -> str:
        return commitment(bytes.fromhex(self.secret))
