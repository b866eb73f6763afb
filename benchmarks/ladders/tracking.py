"""How well rung, rating and season track skill, beside a plain leapfrog ladder.

    python -m benchmarks.ladders.tracking

No cards are dealt. A game's margin is a known skill plus normal luck, of which box-mates share
a part that `shared_luck.py` measures. Boxes, rungs and ratings are moved by the site's own code.
Each figure is the rank correlation with true skill: 1 is the right order, and 0 a shuffle.
"""

import argparse
import math
import os
import random
from collections import Counter, defaultdict
from statistics import NormalDist, correlation, fmean, stdev

import numpy as np
from django.conf import settings

from games.ladders.order import Order, reach, split
from games.ladders.skill import Skill, rate

REPORTS = (30, 365)
SEASON = 30
# In units of one game's luck. One player in 200 beats the average one 59% of the time.
SPREAD = NormalDist().inv_cdf(0.59) / NormalDist().inv_cdf(0.995)


class Club:
    """Players of known skill, on a ladder that starts in a random order."""

    def __init__(self, skills, luck):
        self.skills, self.luck = skills, luck
        self.order = Order(range(len(skills)))
        self.ratings = [Skill(settings.RATING_START, settings.RATING_SIGMA)] * len(skills)
        self.boxes = []  # for each night, each player's (won, beaten)
        self.margins = Counter()

    def challenge(self, rated=False):
        """One game for each player, on average."""
        for _ in range(len(self.skills) // 2):
            rung = self.luck.randint(2, len(self.skills))
            pair = [self.order.players[r - 1] for r in (rung, self.luck.choice(reach(rung)))]
            if self.luck.gauss(self.skills[pair[0]] - self.skills[pair[1]], 1) < 0:
                pair.reverse()
            self.order.leapfrog(*pair)
            if rated:
                sides = rate([[self.ratings[player]] for player in pair], [1, 2])
                self.ratings[pair[0]], self.ratings[pair[1]] = sides[0][0], sides[1][0]

    def play_boxes(self, shared):
        results = {}
        for box in split(list(self.order.players), settings.NIGHTLY_BOX_SIZE, len(self.boxes)):
            deal = self.luck.gauss(0, math.sqrt(shared))
            margins = {p: self.luck.gauss(self.skills[p] + deal, (1 - shared) ** 0.5) for p in box}
            self.order.climb({player: (margin,) for player, margin in margins.items()})
            for player, margin in margins.items():
                beaten = sum(other < margin for other in margins.values())
                results[player] = (beaten == len(box) - 1, beaten)
                self.margins[player] += margin - fmean(margins.values())
        self.boxes.append(results)

    def rung(self, player):
        return -self.order.rungs[player]

    def rating(self, player):
        return self.ratings[player].mu

    def season(self, player):
        """Box wins, and between equals the box-mates beaten."""
        wins, beaten = map(
            sum, zip(*(night[player] for night in self.boxes[-SEASON:]), strict=True)
        )
        return 1000 * wins + beaten

    def margin(self, player):
        return self.margins[player]

    def tracking(self, measure):
        measured = [measure(self, player) for player in range(len(self.skills))]
        return correlation(ranks(self.skills), ranks(measured))


def ranks(values):
    """Those who are level get the mean of their places."""
    ordered = np.sort(values)
    return list(ordered.searchsorted(values) + ordered.searchsorted(values, "right") + 0.0)


def schemes(shared):
    """Each scheme's name, its night, and what is read from it."""
    in_boxes = {"rung": Club.rung, "season": Club.season}
    yield "Plain leapfrog, 1 game a night", lambda club: club.challenge(), {"rung": Club.rung}
    yield (
        "Boxes, 1 game a night",
        lambda club: club.play_boxes(shared),
        in_boxes | {"total margin over box-mates": Club.margin},
    )
    yield "Boxes with no shared luck, 1 game a night", lambda club: club.play_boxes(0), in_boxes
    yield (
        "Plain leapfrog, 2 games a night",
        lambda club: (club.challenge(), club.challenge()),
        {"rung": Club.rung},
    )
    yield (
        "A box and a challenge, 2 games a night",
        lambda club: (club.challenge(rated=True), club.play_boxes(shared)),
        in_boxes | {"rating": Club.rating},
    )


def simulate(players, runs, play_a_night, measures):
    found = defaultdict(list)
    for run in range(runs):
        luck = random.Random(run)  # Every scheme meets the same players.
        club = Club([luck.gauss(0, SPREAD) for _ in range(players)], luck)
        for night in range(1, max(REPORTS) + 1):
            play_a_night(club)
            if night in REPORTS:
                for name, measure in measures.items():
                    found[name, night].append(club.tracking(measure))
    return found


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--runs", type=int, default=30)
    parser.add_argument("--shared", type=float, default=0.7, help="box-mates' share of luck")
    chosen = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # The defaults, and no site's folder.
    print("| Scheme | Measure |", *(f"{nights} nights |" for nights in REPORTS))
    print("|", *["--- |"] * (2 + len(REPORTS)))
    for scheme, play_a_night, measures in schemes(chosen.shared):
        found = simulate(chosen.players, chosen.runs, play_a_night, measures)
        for name in measures:
            samples = (found[name, nights] for nights in REPORTS)
            cells = (f"{fmean(s):.2f} ± {1.96 * stdev(s) / len(s) ** 0.5:.2f} |" for s in samples)
            print(f"| {scheme} | {name} |", *cells, flush=True)


if __name__ == "__main__":
    main()
