"""What notices say. They are made from names, scores and deadlines, never from a position."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urlencode

from django.contrib.humanize.templatetags.humanize import ordinal
from django.urls import reverse
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.matches.models import Match, Seat
from games.rules.game import RESIGN, TIMEOUT

from .models import Kind, Notice

URGENCY = (Kind.TIME, Kind.TURN, Kind.INVITATION, Kind.RESULT, Kind.TOURNAMENT)


@dataclass(frozen=True)
class Line:
    """A notice as it reads now."""

    kind: str
    text: str
    about: str
    url: str
    deadline: datetime | None

    @classmethod
    def of(cls, notice: Notice) -> "Line":
        about = describe(notice.match, notice.player_id) if notice.match else ""
        deadline = notice.seat.deadline if notice.seat else None
        return cls(notice.kind, notice.text, about, notice.url, deadline)

    @property
    def asks_for_a_move(self) -> bool:
        return self.kind in (Kind.TURN, Kind.TIME)

    def __str__(self) -> str:
        if not self.about:
            return self.text
        return _("%(news)s: %(match)s") % {"news": self.text, "match": self.about}


def bundle(notices: Sequence[Notice]) -> list[Line]:
    """The lines of one message, most pressing first. A warning stands in for its turn."""
    lines = [Line.of(notice) for notice in notices]
    warned = {line.url for line in lines if line.kind == Kind.TIME}
    lines = [line for line in lines if line.kind != Kind.TURN or line.url not in warned]
    return sorted(lines, key=lambda line: (URGENCY.index(line.kind), _seconds(line.deadline)))


def _seconds(deadline: datetime | None) -> float:
    return deadline.timestamp() if deadline else float("inf")


def headline(lines: Sequence[Line]) -> str:
    first, others = lines[0], len(lines) - 1
    if not others:
        return str(first)
    if all(line.kind == Kind.TURN for line in lines):
        text = ngettext(
            "Your turn in %(count)d match", "Your turn in %(count)d matches", len(lines)
        )
        return text % {"count": len(lines)}
    text = ngettext("%(first)s, and %(count)d more", "%(first)s, and %(count)d more", others)
    return text % {"first": first, "count": others}


def by_way_of_log_in(path: str) -> str:
    """A link that asks for the log-in first, so that nobody arrives as a spectator."""
    return f"{reverse('notifications:open')}?{urlencode({'to': path}, safe='/')}"


def describe(match: Match, player_id: int | None) -> str:
    """Such as "Cribbage with Ann and the computer"."""
    names = [seat.name for seat in match.people if seat.player_id != player_id]
    if any(seat.level for seat in match.table):
        names.append(_("the computer"))
    if not names:
        return str(match.board.title)
    company = get_text_list(list(names), _("and"))
    return _("%(game)s with %(company)s") % {"game": match.board.title, "company": company}


def outcome(match: Match, seat: Seat) -> str:
    """How a match that has ended went for one seat."""
    if match.status == Match.Status.ANNULLED:
        return _("The staff annulled your match")
    if seat.rank is None:
        if seat.withdrawal == TIMEOUT:
            return _("Aborted, as you did not move in time")
        if any(other.withdrawal == TIMEOUT for other in match.table):
            return _("Aborted, as a player never moved")
        return _("Your match was aborted")
    if seat.withdrawal:
        return _("You ran out of time") if seat.withdrawal == TIMEOUT else _("You resigned")
    others = [other for other in match.table if other != seat]
    if all(other.rank == seat.rank for other in others):
        return _("You drew")
    if len(others) > 1:
        place = {"place": ordinal(seat.rank), "seats": match.seat_count}
        if seat.rank == 1:
            return _("You won")
        is_last = all((other.rank or 0) <= seat.rank for other in others)
        return _("You lost") if is_last else _("You came %(place)s of %(seats)d") % place
    if others[0].withdrawal:
        return (
            _("You won by resignation") if others[0].withdrawal == RESIGN else _("You won on time")
        )
    text = (
        _("You won, %(own)d to %(other)d")
        if seat.rank == 1
        else _("You lost, %(own)d to %(other)d")
    )
    return text % {"own": seat.score, "other": others[0].score}
