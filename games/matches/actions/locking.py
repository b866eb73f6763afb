"""Every change to a match happens under its lock, in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import models, transaction
from django.utils.translation import gettext as _

from games.players.errors import Refused

from .. import live
from ..models import Match


@contextmanager
def locked(match_id: str) -> Iterator[Match]:
    """The match as it stands. Whatever the block changes on it or its seats is then saved."""
    with transaction.atomic():
        try:
            match = Match.objects.select_for_update(no_key=True).get(pk=match_id)
        except Match.DoesNotExist:
            raise Refused(_("That match does not exist.")) from None
        with saving(match):
            yield match


@contextmanager
def saving(match: Match) -> Iterator[None]:
    """Write only the fields that change, and tell the pages that show them."""
    match_before = _values(match)
    seats_before = [(seat, _values(seat)) for seat in match.table]
    yield
    changed = _changed(match, match_before)
    channels = set()
    seats_changed = False
    for seat, before in seats_before:
        fields = _changed(seat, before)
        if fields:
            seat.save(update_fields=fields)
        # Orders are private: not even the moment of a change may show.
        seats_changed |= bool(fields - {"orders", "seen"})
        if "status" in changed or fields & {"on_turn", "player_id", "invited_id"}:
            people = {seat.player_id, seat.invited_id, before["player_id"], before["invited_id"]}
            channels |= {f"player:{person}" for person in people if person}
    if changed or seats_changed:
        match.revision += 1
        match.save(update_fields={*changed, "revision"})
        if match.public and match_before["status"] == Match.Status.OPEN:
            channels.add("lobby")
        live.publish(f"match:{match.pk}", *channels)


def _values(row: models.Model) -> dict[str, Any]:
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def _changed(row: models.Model, before: dict[str, Any]) -> set[str]:
    return {name for name, value in before.items() if getattr(row, name) != value}
