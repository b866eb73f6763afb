"""The bots, by game. Each is imported on first use, as its tables take time and memory."""

import random
from collections.abc import Sequence
from functools import cache
from pkgutil import resolve_name
from typing import Any

from games.rules import IllegalMove, get_game

from .bot import Bot, check_level

_BOTS: dict[str, str] = {}


def register(game: str, bot_class: str) -> None:
    """Name a game's `Bot` as `module:Class`. A game without skill needs none."""
    _BOTS[game] = bot_class


@cache
def _load(bot_class: str) -> Bot[Any]:
    bot: Bot[Any] = resolve_name(bot_class)()
    return bot


def choose_move(game: str, level: str, view: Any, moves: Sequence[str], seed: int) -> str:
    """The move that a level makes. It depends only on the seed and on what the seat sees."""
    check_level(level)
    if not moves:
        raise IllegalMove("there is no move to make")
    if len(moves) == 1:
        return moves[0]
    dice = random.Random(seed)
    if level == "random" or not get_game(game).has_skill:
        return dice.choice(moves)
    if game not in _BOTS:
        raise LookupError(f"no bot is registered for {game}")
    return _load(_BOTS[game]).choose(level, view, moves, dice)


register("cribbage", "games.bots.cribbage:CribbageBot")
register("mahe", "games.bots.mahe:MaheBot")
