"""What the site asks of the computer's players for one game."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from games.rules.game import V

LEVELS = ("random", "beginner", "club", "expert")


class Bot(ABC, Generic[V]):
    """Chooses from a seat's view alone, so it cannot cheat."""

    @abstractmethod
    def choose(self, level: str, view: V, moves: Sequence[str], dice: random.Random) -> str:
        """One of two or more legal moves, at any level above `random`."""
