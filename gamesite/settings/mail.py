"""The mail server. With none, mail goes to the console."""

from urllib.parse import unquote, urlsplit

from .environment import bad_url, text, url
from .security import SITE_URL

_ports = {"smtp": 25, "smtp+tls": 587, "smtps": 587, "smtp+ssl": 465}
_like = "smtp+tls://user:password@mail.example.org:587"
EMAIL_URL = url("EMAIL_URL", *_ports, like=_like)
DEFAULT_FROM_EMAIL = SERVER_EMAIL = text(
    "GAMESITE_MAIL_FROM", f"Parlour <parlour@{urlsplit(SITE_URL).hostname}>"
)
EMAIL_TIMEOUT = 20
EMAIL_BACKEND = f"django.core.mail.backends.{'smtp' if EMAIL_URL else 'console'}.EmailBackend"

if EMAIL_URL:
    _server = urlsplit(EMAIL_URL)
    if not _server.hostname:
        raise bad_url("EMAIL_URL", _like)
    EMAIL_HOST = _server.hostname
    EMAIL_PORT = _server.port or _ports[_server.scheme]
    EMAIL_HOST_USER = unquote(_server.username or "")
    EMAIL_HOST_PASSWORD = unquote(_server.password or "")
    EMAIL_USE_SSL = _server.scheme == "smtp+ssl" or EMAIL_PORT == 465
    EMAIL_USE_TLS = _server.scheme != "smtp" and not EMAIL_USE_SSL
