import itertools
import subprocess
import sys

import pytest

from games.bots import LEVELS, UnknownLevel, arena, choose_move
from games.rules import BadSetup, IllegalMove, game_names, get_game


def setups():
    for game in map(get_game, game_names()):
        names = [option.name for option in game.options]
        # The first and last value of each option: those between differ only in a number.
        ends = [dict.fromkeys((option.values[0], option.values[-1])) for option in game.options]
        for seats, values in itertools.product(game.seat_counts, itertools.product(*ends)):
            try:
                options = game.check_setup(seats, dict(zip(names, values, strict=True)))
            except BadSetup:
                continue
            yield pytest.param(game, seats, options, id=f"{game.name}-{seats}-{values}")


@pytest.mark.parametrize(("game", "seats", "options"), list(setups()))
def test_every_level_moves_legally_and_repeatably_at_every_table(game, seats, options):
    moves = arena.play(game, ["random"] * seats, options, b"key")
    for state, seat, _ in itertools.islice(moves, 0, 60, 5):
        if seat is None:
            break
        legal, view = game.choices(state)[seat], game.view(state, seat)
        for level in LEVELS:
            move = choose_move(game.name, level, view, legal, 7)
            assert move in legal
            assert move == choose_move(game.name, level, view, legal, 7)


def test_random_makes_every_move():
    moves = {choose_move("mahe", "random", None, ("roll", "stop"), seed) for seed in range(20)}
    assert moves == {"roll", "stop"}


def test_an_unknown_level_is_refused_even_for_a_forced_move():
    with pytest.raises(UnknownLevel, match="'master'; the levels are random, beginner"):
        choose_move("mahe", "master", None, ("roll",), 1)


def test_a_seat_without_a_move_is_refused():
    with pytest.raises(IllegalMove):
        choose_move("mahe", "club", None, (), 1)


def test_numpy_is_not_loaded_until_a_bot_thinks():
    program = (
        "import sys, games.bots, games.bots.arena;"
        "games.bots.choose_move('beggar-my-neighbour', 'expert', None, ['flip'], 1);"
        "print('numpy' in sys.modules, 'django' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False False\n"
