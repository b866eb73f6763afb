"""What this app hears from those before it."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.matches import outbox
from games.matches.background import enqueue
from games.matches.models import Announcement, Match, Move, Pace, Seat
from games.players.models import Player
from games.rules.game import TIMEOUT

from . import actions, wording
from .models import Kind, Notice

THIS_DEVICE = "push_device"  # in the session


@outbox.listener("notices.turn", outbox.TURN)
def turn_came(announcement: Announcement) -> None:
    assert announcement.seat_id is not None and announcement.decision is not None
    actions.tell_of_turn(announcement.seat_id, announcement.decision)


@outbox.listener("notices.invited", outbox.INVITED)
def invited(announcement: Announcement) -> None:
    seat = announcement.seat
    if seat and seat.invited_id:
        text = (
            _("A rematch is offered") if announcement.match.rematch_of_id else _("You are invited")
        )
        # One for each table, however often the invitation is withdrawn and made again.
        _tell_at_once(announcement.match, seat, seat.invited_id, Kind.INVITATION, text)


@outbox.listener("notices.started", outbox.STARTED)
def started(announcement: Announcement) -> None:
    match = announcement.match
    if match.occasion == "ladder":
        # The first chair is the challenger's. The words must suit a nightly pairing too.
        text, key = _("You have a new ladder match"), f"challenge {match.pk}"
        challenged = (seat.player for seat in match.people if seat.chair)
        actions.notify(
            *(
                Notice(player=p, kind=Kind.INVITATION, key=key, text=text, match=match)
                for p in challenged
            )
        )
    elif match.pace == Pace.LIVE and match.host_id and match.people[1:]:
        # The host may have waited long for company, and be looking elsewhere.
        seat = next(seat for seat in match.people if seat.player_id == match.host_id)
        _tell_at_once(match, seat, match.host_id, Kind.TURN, _("Your live match has started"))


def _tell_at_once(match: Match, seat: Seat, player_id: int, kind: Kind, text: str) -> None:
    key = f"{kind} {seat.pk}"
    actions.notify(
        Notice(player_id=player_id, kind=kind, key=key, text=text, match=match, seat=seat)
    )
    enqueue("games.notifications.tasks.send_push")


@outbox.listener("notices.ended", outbox.ENDED, outbox.ANNULLED)
def ended(announcement: Announcement) -> None:
    match = announcement.match
    actions.notify(
        *(
            Notice(
                player=seat.player,
                kind=Kind.RESULT,
                key=f"{match.status} {match.pk}",
                text=wording.outcome(match, seat),
                match=match,
            )
            for seat in _may_have_missed_the_end(match)
        )
    )


def _may_have_missed_the_end(match: Match) -> list[Seat]:
    if match.sealed or match.occasion == "box":  # The tournament tells of these, after its close.
        return []
    if match.status != Match.Status.FINISHED or any(s.withdrawal == TIMEOUT for s in match.table):
        return match.people
    if match.pace == Pace.LIVE or (match.pace == Pace.UNTIMED and not match.people[1:]):
        return []
    last = match.moves.filter(number=match.move_count, by=Move.By.PLAYER).first()
    return [seat for seat in match.people if not last or seat.pk != last.seat_id]


@receiver(user_logged_out)
def logged_out(request: HttpRequest, user: Player | None, **kwargs: Any) -> None:
    """The next person at a shared computer must not get this one's notices."""
    if user and THIS_DEVICE in request.session:
        actions.remove_device(user, request.session[THIS_DEVICE])
