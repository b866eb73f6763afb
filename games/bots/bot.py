"""What the site asks of the computer's players for one game."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from games.rules.errors import RulesError, quoted
from games.rules.game import V

LEVELS = ("random", "beginner", "club", "expert")


class UnknownLevel(RulesError):
    """A name that is not one of `LEVELS`."""


def check_level(level: object) -> None:
    if level not in LEVELS:
        raise UnknownLevel(f"unknown level {quoted(level)}; the levels are {', '.join(LEVELS)}")


class Bot(ABC, Generic[V]):
    """Chooses from a seat's view alone, so it cannot cheat."""

    @abstractmethod
    def choose(self, level: str, view: V, moves: Sequence[str], dice: random.Random) -> str:
        """One of two or more legal moves, at any level above `random`."""
