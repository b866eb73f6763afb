"""What the coach needs to know about one game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from msgspec import Struct

from games.rules.game import S, V

# Each seat's chance of winning. Partners hold the same number, and the sides add up to 1.
Chances = tuple[float, ...]


class Reason(Struct, frozen=True):
    """Why one move is better than another: the name of a sentence, and what goes in its gaps."""

    code: str
    figures: dict[str, int | float] = {}


class Judge(ABC, Generic[S, V]):
    """Puts a chance of winning on positions and moves. The same input gives the same answer."""

    @abstractmethod
    def chances(self, state: S) -> Chances:
        """For a match that is not over. It may look at every hand, but at no luck to come."""

    @abstractmethod
    def appraise(self, view: V, moves: Sequence[str]) -> dict[str, Chances]:
        """The chances after each of two or more legal moves, as far as the seat can tell."""

    @abstractmethod
    def explain(self, view: V, played: str, best: str) -> Reason:
        """The main thing that `best` has over `played`."""
