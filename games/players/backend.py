from allauth.account.auth_backends import AuthenticationBackend

from . import queries
from .models import Player


class NameOrEmailBackend(AuthenticationBackend):  # type: ignore[misc]
    """allauth's backend, finding names by their key: SQLite knows the case of ASCII only."""

    def _authenticate_by_username(self, username: str, password: str) -> Player | None:
        named = queries.by_name(username) or queries.by_former_name(username)
        player: Player | None = self._check_password(named, password)
        return player
