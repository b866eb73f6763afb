"""Leaving the site."""

import logging
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.matches import actions as matches
from games.matches import outbox
from games.matches.models import Match, Seat
from games.players import actions as players
from games.players.errors import Refused
from games.players.models import Player

from .holdings import HOLDINGS

logger = logging.getLogger(__name__)

GUESTS_AT_ONCE = 1000


def leave_tables(player: Player, *, resign: bool = True) -> None:
    """Get up from open tables, decline invitations, and resign what is running."""
    for seats in (player.invitations.all(), player.seats.filter(ended_at=None)):
        for seat in list(seats):
            with suppress(Refused):  # It has started.
                matches.leave(seat.match_id, player)
    if resign:
        for seat in list(player.seats.filter(ended_at=None)):
            with suppress(Refused):  # It has ended, or goes on without them.
                matches.resign(seat)
            # Ladders count the loss now, while the player still has a rung to lose.
            outbox.deliver_all(match=seat.match_id)


def delete_account(player: Player) -> None:
    """Each step commits alone, since no ladder may be locked with a match. Safe to repeat."""
    leave_tables(player)
    with transaction.atomic():
        players.wipe(player)
        _erase_holdings(player)
    leave_tables(player)  # Whatever began in the meantime.
    _delete_solitary_matches(player)


def _erase_holdings(player: Player) -> None:
    for holding in HOLDINGS:
        if holding.erased:
            holding.rows(player).delete()


def _delete_solitary_matches(player: Player) -> None:
    """Friendly games against the computer are in nobody else's history."""
    company = Seat.objects.filter(match=OuterRef("pk"), player__isnull=False).exclude(player=player)
    alone = Match.objects.filter(~Exists(company), seats__player=player, occasion="")
    for match in alone.defer("snapshot", "opening"):
        matches.erase(match)


def clear_guests() -> None:
    """Delete guests who have stayed away. Only those who played a person leave a row behind."""
    cutoff = timezone.now() - timedelta(days=settings.GUEST_DAYS)
    gone = Q(last_seen__lt=cutoff) | Q(last_seen=None, date_joined__lt=cutoff)
    abandoned = Player.objects.filter(gone, kind=Player.Kind.GUEST)
    for guest_id in list(abandoned.values_list("pk", flat=True)[:GUESTS_AT_ONCE]):
        try:
            if guest := abandoned.filter(pk=guest_id).first():  # Unless they have just come back.
                delete_account(guest)
                if not guest.seats.exists():
                    guest.delete()
        except Exception:  # One guest must not hold up the rest for ever.
            logger.exception("Could not clear guest %s.", guest_id)
