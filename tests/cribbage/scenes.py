"""Scenes straight from the rules, with no database."""

import random

from django.template.loader import render_to_string

from games.matches import boards
from games.matches.boards.scene import Scene, Sitter
from games.matches.scenes import WINDOW, happenings
from games.rules import KeyedChance, get_game, seen_by

GAME = get_game("cribbage")
BOARD = boards.get("cribbage")
NAMES = ("Ann", "Bob", "Cat", "Dan")


def positions(seats=2, seed=1, resign_at=None, **options):
    """The state and the log after each move of a random game."""
    chance, choose = KeyedChance(bytes([seed]) * 32), random.Random(seed).choice
    state, events = GAME.start(seats, options, chance)
    log = [(0, events)]
    yield state, log
    while choices := GAME.choices(state):
        seat = choose(list(choices))
        move = "resign" if len(log) == resign_at else choose(choices[seat])
        state, events = GAME.follow(state, seat, move, chance)
        log = [*log, (len(log), events)]
        yield state, log


def scene_at(state, log, me=0, *, fresh=1, **fields):
    number = len(log) - 1
    choices = GAME.choices(state)
    return Scene(
        view=GAME.view(state, me),
        sitters=[Sitter(n, NAMES[n], is_me=n == me) for n in range(state.seats)],
        number=number,
        history=happenings([(n, seen_by(e, me)) for n, e in log[-WINDOW:]], number - fresh),
        me=me,
        moves=choices.get(me, ()),
        over=not choices,
        **fields,
    )


def drawn(scene):
    return render_to_string(BOARD.templates["board"], {"scene": scene, **BOARD.context(scene)})
