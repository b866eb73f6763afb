"""The computer's players and the coach. No Django."""

import random
from collections.abc import Sequence
from typing import Any

from .bot import LEVELS

__all__ = ["LEVELS", "choose_move"]


def choose_move(game: str, level: str, view: Any, moves: Sequence[str], seed: int) -> str:
    """The move that a level makes. It depends only on the seed and on what the seat sees."""
    return random.Random(seed).choice(moves)
