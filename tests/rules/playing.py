"""Whole matches played at random, and matches driven by hand."""

import hashlib
import itertools
import random
from contextlib import suppress

from games.rules import BadSetup, KeyedChance, RecordedChance, game_names, get_game
from games.rules.chance import commitment, draw_lots, match_key
from games.rules.proof import Proof
from games.rules.records import Record

LONGEST_MATCH = 20_000


def setups():
    """Every game, seat count and choice of options; of a long range, its first two and last."""
    for game in map(get_game, game_names()):
        values = [dict.fromkeys((*o.values[:2], o.values[-1])) for o in game.options]
        for seats, chosen in itertools.product(game.seat_counts, itertools.product(*values)):
            options = {o.name: value for o, value in zip(game.options, chosen, strict=True)}
            with suppress(BadSetup):
                yield game.name, seats, game.check_setup(seats, options)


def random_record(name, seats=2, options=None, *, seed=0, leave=0.0, stop_after=LONGEST_MATCH):
    """A match with its proof. `leave` is the chance, at each move, of some other way out."""
    game, dice, options = get_game(name), random.Random(seed), options or {}
    secret = hashlib.sha256(f"secret {seed}".encode()).digest()
    words = ("zebra", "", "Apple", "7up", "", "mango", "kiwi")[:seats]
    key = match_key(secret, words)
    chance = KeyedChance(key)
    state, _ = game.start(seats, options, chance)
    moves = []
    while (choices := game.choices(state)) and len(moves) < stop_after:
        seat = dice.choice(list(choices))
        move = seat, dice.choice(choices[seat])
        if dice.random() < leave:
            exits = [(seat, "timeout"), (dice.choice(game.still_in(state)), "resign")]
            move = dice.choice(exits + [(None, "time")] * bool(game.time_limit(options)))
        state, _ = game.follow(state, *move, chance)
        moves.append(move)
    proof = Proof(commitment(secret), secret, words, draw_lots(key, seats))
    return Record(name, game.version, seats, options, tuple(chance.outcomes), tuple(moves), proof)


class Table:
    """A match whose luck is given, with the events of its last step."""

    def __init__(self, name, seats, draws, **options):
        self.game = get_game(name)
        self.chance = RecordedChance(list(draws))
        self.state, self.events = self.game.start(seats, options, self.chance)

    def do(self, seat, move):
        self.state, self.events = self.game.follow(self.state, seat, move, self.chance)
        return self

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def to_move(self):
        return sorted(self.game.choices(self.state))

    @property
    def scores(self):
        return list(self.game.result(self.state).scores)

    @property
    def ranks(self):
        ranks = self.game.result(self.state).ranks
        return ranks and list(ranks)
