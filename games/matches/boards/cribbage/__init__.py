from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from games.rules import Event
from games.rules.cribbage import View

from ..board import Board
from ..scene import Scene


class CribbageBoard(Board[View]):
    game = "cribbage"
    title = _("Cribbage")
    blurb = _("Fifteen two, fifteen four, and a race to peg out. For two, three, or four in pairs.")
    option_names = {"target": _("Length"), "counting": _("Counting")}

    def describe(self, event: Event, scene: Scene[View]) -> str:
        return str(event)

    def box_standing(
        self, scores: Sequence[int], ranks: Sequence[int], seat: int
    ) -> tuple[int, ...]:
        return (scores[seat] - scores[1 - seat],)
