from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from games.rules import Event
from games.rules.game import OptionValue
from games.rules.mahe import View

from ..board import Board, BoxTerms
from ..scene import Scene


class MaheBoard(Board[View]):
    game = "mahe"
    title = _("Mahé")
    blurb = _(
        "Race turtles round an island, hitch a ride, and dare one more die. For two to seven."
    )
    usual_seats = 4
    option_names = {"turtles": _("Turtles"), "open_eggs": _("Egg cards")}
    box = BoxTerms(seats=4)

    def describe(self, event: Event, scene: Scene[View]) -> str:
        return str(event)

    def suggested_options(self, seats: int) -> dict[str, OptionValue]:
        return {"turtles": 2} if seats <= 3 else {}

    def box_standing(
        self, scores: Sequence[int], ranks: Sequence[int], seat: int
    ) -> tuple[int, ...]:
        return (-ranks[seat], scores[seat])
