from typing import Any

from allauth.account.signals import password_reset
from django.dispatch import receiver

from games.players.models import Player

from . import actions


@receiver(password_reset)
def revoke_on_reset(user: Player, **kwargs: Any) -> None:
    """A reset is how an account is taken back, so whoever had it must keep no way in."""
    actions.revoke_all(user)
