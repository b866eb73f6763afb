"""How each game appears on the site, by name."""

from .beggar import BeggarBoard
from .board import AnyBoard, Board
from .cribbage import CribbageBoard
from .mahe import MaheBoard

__all__ = ["AnyBoard", "Board", "every", "get", "register"]

_BOARDS: dict[str, AnyBoard] = {}


def register(board: AnyBoard) -> None:
    _BOARDS[board.game] = board


def get(game: str) -> AnyBoard:
    return _BOARDS[game]


def every() -> list[AnyBoard]:
    return list(_BOARDS.values())


register(CribbageBoard())
register(MaheBoard())
register(BeggarBoard())
