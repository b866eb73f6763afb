"""Cribbage positions and whole records for the tests of the computer and the coach."""

from functools import cache

from msgspec.structs import replace

from games.bots import arena, choose_move
from games.rules import KeyedChance, get_game
from games.rules.cards import PACK, parse_cards
from games.rules.records import Record

CRIBBAGE = get_game("cribbage")


class Stacked:
    """Deals the cards given, and then the rest of the pack."""

    def __init__(self, cards):
        self.cards = parse_cards(cards)

    def draw(self, label, pool, count):
        return (*self.cards, *(card for card in PACK if card not in self.cards))[:count]


def position(cards, *moves, scores=(0, 0), **options):
    """Seat 0 deals `cards`, seat 1's first. A move is (seat, text), or text when on turn."""
    chance = Stacked(cards)
    state, _ = CRIBBAGE.start(len(scores), options, chance)
    state = replace(state, scores=scores)
    for move in moves:
        seat, text = (state.turn, move) if isinstance(move, str) else move
        state, _ = CRIBBAGE.follow(state, seat, text, chance)
    return state


def asked(state, seat):
    return CRIBBAGE.view(state, seat), CRIBBAGE.choices(state)[seat]


def move_of(level, state, seat, seed=1):
    return choose_move("cribbage", level, *asked(state, seat), seed)


@cache
def recorded(game, levels, number=0, **options):
    rules, key = get_game(game), f"test {number}".encode()
    moves = tuple((seat, move) for _, seat, move in arena.play(rules, levels, options, key))[:-1]
    chance = KeyedChance(key)
    state, _ = rules.start(len(levels), options, chance)
    for seat, move in moves:
        state, _ = rules.apply(state, seat, move, chance)
    return Record(game, rules.version, len(levels), options, tuple(chance.outcomes), moves)
