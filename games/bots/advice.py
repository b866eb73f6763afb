"""A level's move in a recorded position: the protocol of the `advise` command."""

from typing import Any

from games.rules.errors import BadRecord, IllegalMove, RulesError, quoted
from games.rules.records import last_position, to_record

from .registry import choose_move

DEFAULTS = {"level": "expert", "seed": 0}


class BadRequest(RulesError):
    """A request for advice that has the wrong shape."""


def advise(request: Any) -> str:
    """The move for a decoded request. Keys that are not known are ignored."""
    if not isinstance(request, dict):
        raise BadRequest('a request must be a JSON object with a "record" and a "seat"')
    request = DEFAULTS | request
    for key in ("record", "seat"):
        if key not in request:
            raise BadRequest(f'"{key}" is missing')
    for key in ("seat", "seed"):
        if type(request[key]) is not int:
            raise BadRequest(f'"{key}" must be a whole number, not {quoted(request[key])}')
    try:
        record = to_record(request["record"])
        state = last_position(record).state
    except BadRecord as error:
        raise BadRecord(f"in the record, {error}") from None
    game, seat = record.rule_book, request["seat"]
    choices = game.choices(state)
    if seat not in range(record.seats):
        raise BadRequest(f"there is no seat {quoted(seat)}; the seats are 0 to {record.seats - 1}")
    if not choices:
        raise IllegalMove("the match is over")
    if seat not in choices:
        waiting = " and ".join(f"seat {other}" for other in sorted(choices))
        raise IllegalMove(f"it is not seat {seat}'s turn; the match waits for {waiting}")
    view = game.view(state, seat)
    return choose_move(game.name, request["level"], view, choices[seat], request["seed"])
