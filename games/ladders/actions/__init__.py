"""The only code that writes ladders. Whatever refuses raises `Refused` and changes nothing."""

from .challenges import challenge, settle
from .entries import ask_computer, play_tonight, set_entry
from .members import come_back, join, leave, retire, set_order, set_pairing
from .nights import run_all, run_night, skip_night
from .ratings import rate

__all__ = [
    "ask_computer",
    "challenge",
    "come_back",
    "join",
    "leave",
    "play_tonight",
    "rate",
    "retire",
    "run_all",
    "run_night",
    "set_entry",
    "set_order",
    "set_pairing",
    "settle",
    "skip_night",
]
