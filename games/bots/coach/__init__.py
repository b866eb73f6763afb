"""The coach: one way to review a match, for every game that has a `Judge`."""

from .judge import Chances, Judge, Reason
from .judges import coached_games
from .reviewing import Account, Decision, Hint, Review, chances_at, hint, review

__all__ = [
    "Account",
    "Chances",
    "Decision",
    "Hint",
    "Judge",
    "Reason",
    "Review",
    "chances_at",
    "coached_games",
    "hint",
    "review",
]
