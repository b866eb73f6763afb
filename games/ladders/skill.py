"""What one result says about the players' skill."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from django.conf import settings
from openskill.models import PlackettLuce


class Skill(NamedTuple):
    mu: float
    sigma: float


def rate(sides: Sequence[Sequence[Skill]], ranks: Sequence[int]) -> list[list[Skill]]:
    """Each side's players after a match in which the sides took these ranks."""
    # The library adds beta squared once a side, so this keeps one scale at any table.
    model = PlackettLuce(
        mu=settings.RATING_START,
        sigma=settings.RATING_SIGMA,
        beta=settings.RATING_SCALE / math.sqrt(len(sides)),
        tau=settings.RATING_DRIFT,
        gamma=lambda *_: 1.0,
    )
    outcomes = [
        model.rate([[model.rating(*skill) for skill in side] for side in sides], ranks=order)
        for order in _tie_breaks(ranks)
    ]
    return [
        [
            Skill(fmean(rating.mu for rating in each), fmean(rating.sigma for rating in each))
            for each in zip(*side, strict=True)
        ]
        for side in zip(*outcomes, strict=True)
    ]


def _tie_breaks(ranks: Sequence[int]) -> Iterator[list[float]]:
    """Strict orders in which tied sides take each of their places equally often.

    Given a tie at a table, openskill 6.2 ranks those who shared a place as a block, and so
    pays them less than the mean of the places that they shared. It also drops a rank's
    fraction, so these are whole numbers.
    """
    tied = Counter(ranks)
    for turn in range(math.lcm(*tied.values())):
        yield [
            rank * len(ranks) + (ranks[:side].count(rank) + turn) % tied[rank]
            for side, rank in enumerate(ranks)
        ]
