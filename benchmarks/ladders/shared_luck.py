"""How much of their luck two box-mates share: the correlation of their margins on one key.

python -m benchmarks.ladders.shared_luck cribbage 2 --keys 300
"""

import argparse
import math
from itertools import pairwise
from statistics import correlation, fmean, stdev

from games.bots import LEVELS, arena
from games.rules import get_game

ENTRANTS = ("beginner", "club", "expert")


def margin(game, level, opponents, key):
    """The entrant's score, less the mean of the computers'."""
    *_, (state, _, _) = arena.play(game, [level, *opponents], {}, key)
    own, *others = game.result(state).scores
    return own - fmean(others)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("seats", type=int)
    parser.add_argument("--keys", type=int, default=300)
    parser.add_argument("--opponent", choices=LEVELS, default=LEVELS[-1])
    chosen = parser.parse_args()
    game, opponents = get_game(chosen.game), [chosen.opponent] * (chosen.seats - 1)
    margins = {
        level: [margin(game, level, opponents, f"box {n}".encode()) for n in range(chosen.keys)]
        for level in ENTRANTS
    }
    for level, each in margins.items():
        print(f"{level}: mean margin {fmean(each):+.1f}, standard deviation {stdev(each):.1f}")
    for one, other in pairwise(ENTRANTS):
        shared = correlation(margins[one], margins[other])
        error = arena.Z * (1 - shared**2) / math.sqrt(chosen.keys)
        print(f"{one} and {other}: correlation {shared:.2f} ± {error:.2f}")


if __name__ == "__main__":
    main()
