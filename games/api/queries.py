import hashlib

from .models import Token


def digest_of(text: str) -> str:
    # A token is 256 random bits, so a fast hash is as safe as a slow one.
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def token_for(text: str) -> Token | None:
    """The token that this text is, unless it was revoked or its owner is suspended."""
    usable = Token.objects.filter(digest=digest_of(text), player__is_active=True)
    return usable.select_related("player").first()
