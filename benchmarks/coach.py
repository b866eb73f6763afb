"""Are the coach's chances calibrated, does luck average zero, and do the levels come out in order?

python -m benchmarks.coach cribbage 2 --games 2000 --groups 150
"""

import argparse
import math
import sys
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean, stdev

from games.bots import LEVELS, arena, coach
from games.bots.coach.judges import judge_of
from games.rules import AnyGame, KeyedChance, get_game
from games.rules.records import Record

Z = 1.96
SAMPLED = 7  # one position in this many

# For each match, the chances that were stated and the results that followed.
Calls = list[list[tuple[float, float]]]


def calibration(game: AnyGame, seats: int, games: int, seed: int) -> None:
    """Experts play; the chart's chance and the best move's are set against who won."""
    judge = judge_of(game.name)
    calls: dict[str, Calls] = {"On the chart": [], "For a decision": []}
    for number in range(games):
        steps = list(arena.play(game, ["expert"] * seats, {}, f"calls {seed} {number}".encode()))
        results = coach.chances_at(game, steps[-1][0])
        chart, decisions = [], []
        for state, seat, move in steps[number % SAMPLED : -1 : SAMPLED]:
            assert seat is not None and move is not None
            chart += zip(judge.chances(state), results, strict=True)
            if len(moves := game.choices(state)[seat]) > 1:
                chances = judge.appraise(game.view(state, seat), moves)[move]
                decisions += zip(chances, results, strict=True)
        calls["On the chart"].append(chart)
        calls["For a decision"].append(decisions)
        print(f"\r{number + 1} of {games} games", end="", file=sys.stderr)
    print(file=sys.stderr)
    for title, matches in calls.items():
        print(f"{title}, over {games} games\n  called  won")
        for tenth in range(11):
            near = [[call for call in match if round(10 * call[0]) == tenth] for match in matches]
            if any(near):
                print(f"  {_called_and_won(near)}")


def _called_and_won(matches: Calls) -> str:
    called, won = map(fmean, zip(*(call for match in matches for call in match), strict=True))
    # The positions of one match share its result, so the match is the independent trial.
    squares = sum(sum(result - won for _, result in match) ** 2 for match in matches)
    margin = Z * math.sqrt(squares) / sum(map(len, matches))
    return f"{called:6.1%}  {won:.1%} ± {100 * margin:.1f}"


def luck_and_skill(game: AnyGame, seats: int, groups: int, seed: int) -> None:
    """Each level plays among clubs, in every seat with the same luck."""
    print(f"Among clubs, over {groups * seats} games each")
    for level in reversed(LEVELS):
        parts = defaultdict(list)
        for number in range(groups):
            key = f"luck {seed} {level} {number}".encode()
            accounts = []
            for seat in range(seats):
                levels = [level if other == seat else "club" for other in range(seats)]
                accounts.append(coach.review(recorded(game, levels, key)).accounts[seat])
            for part in ("result", "skill", "others", "luck", "mean_cost"):
                parts[part].append(fmean(getattr(account, part) for account in accounts))
        figures = (f"{name} {_mean(values)}" for name, values in parts.items())
        print(f"  {level:9}", *figures, sep="  ", flush=True)


def recorded(game: AnyGame, levels: Sequence[str], key: bytes) -> Record:
    moves = tuple((seat, move) for _, seat, move in arena.play(game, levels, {}, key) if move)
    chance = KeyedChance(key)
    state, _ = game.start(len(levels), {}, chance)
    for seat, move in moves:
        state, _ = game.follow(state, seat, move, chance)
    return Record(game.name, game.version, len(levels), {}, tuple(chance.outcomes), moves)


def _mean(values: Sequence[float]) -> str:
    return f"{fmean(values):.2%} ± {100 * Z * stdev(values) / math.sqrt(len(values)):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=coach.coached_games())
    parser.add_argument("seats", type=int)
    parser.add_argument("--games", type=int, default=2000, help="for the calibration")
    parser.add_argument("--groups", type=int, default=150, help="of games, for luck and skill")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    game = get_game(given.game)
    if given.games:
        calibration(game, given.seats, given.games, given.seed)
    if given.groups > 1:
        luck_and_skill(game, given.seats, given.groups, given.seed)


if __name__ == "__main__":
    main()
