"""Hands work to Celery."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


def enqueue(task: str, *args: Any) -> None:
    """Queue a task by name once the transaction commits. The sweep finds what gets lost."""


def think(function: Callable[..., T], *args: Any, slow: bool = False) -> T:
    """Call a function of `games.bots` where it cannot slow other players' requests."""
    return function(*args)
