from django.utils.translation import gettext_lazy as _

from games.rules import Event
from games.rules.beggar import View

from ..board import Board, BoxTerms
from ..scene import Scene


class BeggarBoard(Board[View]):
    game = "beggar-my-neighbour"
    title = _("Beggar-My-Neighbour")
    blurb = _("Turn a card, pay your debts, and win the whole pack. For two to four, of any age.")
    option_names = {"minutes": _("Time limit")}
    box = BoxTerms(together=True)

    def describe(self, event: Event, scene: Scene[View]) -> str:
        return str(event)
