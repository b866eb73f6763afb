"""Results in words."""

from collections.abc import Sequence

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _

from .models import Result


def outcome(result: Result, box_size: int) -> str:
    """A night's result, told to its player."""
    if not result.played:
        text = _("You did not finish your box") if result.effort else _("You missed your box")
    elif box_size == 1:
        matched = _("You did at least as well as the computer")
        text = matched if result.won else _("The computer did better than you")
    elif result.won:
        text = _("You won your box")
    else:
        text = _("You came %(place)s of %(size)d in your box")
        text %= {"place": ordinal(result.place), "size": box_size}
    moved = {"outcome": text, "rung": result.rung_after}
    if result.climbed > 0:
        return _("%(outcome)s, and climbed to rung %(rung)d") % moved
    if result.climbed < 0:
        return _("%(outcome)s, and are now on rung %(rung)d") % moved
    return text


def score(scores: Sequence[int], ranks: Sequence[int], seat: int) -> str:
    """How a seat's match ended."""
    if len(scores) == 2:
        return f"{scores[seat]}–{scores[1 - seat]}"
    return _("%(place)s with %(score)d") % {"place": ordinal(ranks[seat]), "score": scores[seat]}


def score_of(result: Result) -> str:
    if not result.played:
        return result.get_effort_display()
    if result.entry.box.night.board.box.together:
        return ""  # They shared one match, so the place says it all.
    return score(result.scores, result.ranks, result.seat)
