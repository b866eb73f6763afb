"""How each level plays Mahé."""

import random
from collections.abc import Sequence

from games.rules.mahe import View, distance, landing, square_of

from ..bot import Bot

CLUB_ROLLS_UP_TO = 3
# By the total so far. People cash in small totals, and now and then chase a big one.
BEGINNER_ROLLS = {1: 1.0, 2: 0.85, 3: 0.6, 4: 0.45, 5: 0.2, 6: 0.0}


class MaheBot(Bot[View]):
    def choose(self, level: str, view: View, moves: Sequence[str], dice: random.Random) -> str:
        return beginner(view, moves, dice) if level == "beginner" else club(view)


def club(view: View) -> str:
    """The fixed yardstick: roll again on a total of 3 or less."""
    if view.phase == "choose":
        return "turtle 0"
    return "roll" if sum(view.dice) <= CLUB_ROLLS_UP_TO else "stop"


def beginner(view: View, moves: Sequence[str], dice: random.Random) -> str:
    """Takes an egg that is in reach, and otherwise goes by feel, blind to other turtles."""
    if view.phase == "choose":
        return dice.choice(moves)
    _, wins_egg = landing(square_of(view.track, view.moving[0]), distance(view.dice))
    return "roll" if not wins_egg and dice.random() < BEGINNER_ROLLS[sum(view.dice)] else "stop"
