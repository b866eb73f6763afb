"""How many visits a correspondence game of cribbage takes, with and without standing orders.

    python -m benchmarks.cribbage_visits [GAMES]

Two `club` players are never at the site together. A visit begins when a player is asked
something, and lasts until they are no longer on turn; they leave their orders as they go.
What orders cost in strength is measured against a `club` player who makes every move by hand,
with each pack played from both seats.
"""

import os
import sys
from math import sqrt
from statistics import fmean, stdev

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gamesite.settings")
django.setup()

from games.bots import choose_move  # noqa: E402
from games.matches.boards.cribbage.orders import can_give_orders, follow_orders  # noqa: E402
from games.rules import KeyedChance, get_game  # noqa: E402

GAME = get_game("cribbage")
BY_HAND, FORCED, POINTS, FULL = HABITS = (
    "every move by hand",
    "forced moves played",
    "and: score if I can",
    "and: an order of preference",
)


def orders_for(habit, view):
    """Lead the highest card under five, then play from the top down, and keep fives back."""
    orders = {"deal": view.deal, "replies": {}, "score_first": True, "prefer": []}
    if habit == FULL:
        cards = sorted(view.hand, key=lambda card: (card.rank == 5, -card.rank))
        leads = view.seat != view.dealer and not view.plays
        low = [card for card in cards if card.rank < 5][:leads]
        orders["prefer"] = low + [card for card in cards if card not in low]
    return orders


def play(habits, number):
    """Each seat's visits in one game, and the final scores."""
    chance = KeyedChance(number.to_bytes(32))
    state, _ = GAME.start(2, {}, chance)
    visits, orders, present = [0, 0], [{}, {}], None

    def unattended(seat, moves):
        if habits[seat] == BY_HAND:
            return None
        forced = GAME.forced(state).get(seat)
        return forced or follow_orders(orders[seat], GAME.view(state, seat), moves)

    while choices := GAME.choices(state):
        seat = present if present in choices else next(iter(choices))
        move = unattended(seat, choices[seat])
        if move is None:
            visits[seat] += seat != present
            present = seat
            move = choose_move("cribbage", "club", GAME.view(state, seat), choices[seat], number)
        state, _ = GAME.apply(state, seat, move, chance)
        if seat == present and habits[seat] in (POINTS, FULL):
            view = GAME.view(state, seat)
            if can_give_orders(view) and orders[seat].get("deal") != view.deal:
                orders[seat] = orders_for(habits[seat], view)
    return visits, state.scores


def visits(habits, games):
    counts = [play(habits, number)[0] for number in range(games)]
    return fmean(map(fmean, counts))


def against_hand_play(habit, games):
    """Mean visits, share of wins, and that share's 95% margin."""
    counts, wins = [], []
    for number in range(games):
        first, second = play((habit, BY_HAND), number), play((BY_HAND, habit), number)
        counts += [first[0][0], second[0][1]]
        wins.append(((first[1][0] == 121) + (second[1][1] == 121)) / 2)
    return fmean(counts), fmean(wins), 1.96 * stdev(wins) / sqrt(games)


def main(games=500):
    print(f"{games} games a figure; visits for one player in a game to 121")
    print(f"{'':28}{'both do so':>18}{'only I do':>18}{'my wins':>16}")
    baseline = None
    for habit in HABITS:
        both = visits((habit, habit), games)
        baseline = baseline or both
        alone, wins, margin = against_hand_play(habit, games)
        shares = "".join(f"{f'{n:.1f} ({n / baseline:.2f})':>18}" for n in (both, alone))
        print(f"{habit:28}{shares}{f'{wins:.1%} ± {margin:.1%}':>16}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
