"""How long the computer thinks, and how much memory it adds to a process.

    python -m benchmarks.bots

Times are CPU time on one core, for every decision with a choice in games between experts. The
baseline is `club` in the same positions. Memory is the peak over the whole run, less what the
process held before any bot was loaded: so it has NumPy, every table and the largest search.
"""

import argparse
import os
import resource
import sys
import time
from statistics import median, quantiles

from games.bots import arena, choose_move
from games.rules import get_game
from games.rules.game import Options

TABLES: list[tuple[str, int, Options]] = [
    *(("cribbage", seats, {}) for seats in range(2, 5)),
    *(("mahe", seats, {}) for seats in range(2, 8)),
    *(("mahe", seats, {"turtles": 2}) for seats in (2, 3)),
]


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def milliseconds(name: str, seats: int, options: Options, count: int) -> dict[str, list[float]]:
    game = get_game(name)
    times: dict[str, list[float]] = {"expert": [], "club": []}
    while len(times["club"]) < count:
        key = f"thinking {len(times['club'])}".encode()
        for state, seat, _ in arena.play(game, ["expert"] * seats, options, key):
            if seat is not None and len(moves := game.choices(state)[seat]) > 1:
                view = game.view(state, seat)
                for level, taken in times.items():
                    started = time.process_time()
                    choose_move(name, level, view, moves, 1)
                    taken.append(1000 * (time.process_time() - started))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=2000, help="at each kind of table")
    given = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    before = peak_megabytes()
    print(f"{'Expert, ms':24}  median     99% slowest  club's median")
    for name, seats, options in TABLES:
        expert, club = milliseconds(name, seats, options, max(given.decisions, 2)).values()
        figures = median(expert), quantiles(expert, n=100, method="inclusive")[-1], max(expert)
        title = f"{name}, {seats}{', two turtles' * bool(options)}"
        print(f"{title:24}", *(f"{ms:7.2f}" for ms in figures), f"{median(club):7.3f}", flush=True)
    print(f"Memory added: {peak_megabytes() - before:.0f} MB")


if __name__ == "__main__":
    main()
