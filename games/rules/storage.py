"""States, views and events as plain JSON values, and back."""

import functools
import operator
from typing import Any

import msgspec

from .cards import Card, parse_card
from .game import AnyGame, Event, Game, S, Withdrew


def to_plain(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=str)


def load_state(game: Game[S, Any], plain: object) -> S:
    return msgspec.convert(plain, game.state_type, dec_hook=_load_card)


def load_events(game: AnyGame, plain: object) -> list[Event]:
    events: list[Event] = msgspec.convert(plain, _event_list(game), dec_hook=_load_card)
    return events


@functools.cache
def _event_list(game: AnyGame) -> Any:
    kinds: Any = functools.reduce(operator.or_, game.event_types, Withdrew)
    return list[kinds]


def _load_card(kind: type, text: str) -> Card:
    return parse_card(text)
