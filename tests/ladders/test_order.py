"""How players move, with no database."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.ladders.order import Order, reach, split


@pytest.mark.parametrize(
    ("rung", "highest"), [(2, 1), (4, 1), (5, 2), (9, 6), (10, 6), (12, 8), (100, 60)]
)
def test_reach_is_two_fifths_of_the_rung_and_at_least_three(rung, highest):
    assert reach(rung) == range(highest, rung)


def test_the_top_rung_reaches_nobody():
    assert not reach(1)


@pytest.mark.parametrize(
    ("marks", "after"),
    [
        ({"a": 4, "b": 3, "c": 2, "d": 1}, "abcdefghij"),
        ({"a": 1, "b": 2, "c": 3, "d": 4}, "dcbaefghij"),
        ({"a": 1, "b": 1, "c": 1, "d": 1}, "abcdefghij"),
        ({"a": 1, "b": 3, "c": 3, "d": 2}, "bcdaefghij"),
        ({"b": 1, "e": 2}, "aebcdfghij"),  # past those who did not enter, too
        ({"a": 1, "e": 2}, "abcdefghij"),  # out of reach
        ({"a": 1, "g": 1, "j": 2}, "abcdefjghi"),
        ({"a": 1, "gone": 3, "b": 2}, "bacdefghij"),
    ],
)
def test_each_passes_the_highest_box_mate_in_reach_that_they_beat(marks, after):
    order = Order("abcdefghij")
    order.climb({player: (mark,) for player, mark in marks.items()})
    assert "".join(order.players) == after


@pytest.mark.parametrize(
    ("inactive", "after"), [("a", "bacd"), ("ab", "cabd"), ("cd", "abcd"), ("ac", "badc")]
)
def test_the_inactive_sink_but_never_past_each_other(inactive, after):
    order = Order("abcd")
    order.sink(inactive)
    assert "".join(order.players) == after


@given(st.integers(0, 60), st.integers(3, 8), st.integers(0, 20))
def test_boxes_are_neighbours_and_nobody_is_alone_who_need_not_be(entrants, size, night):
    boxes = split(range(entrants), size, night)
    assert [player for box in boxes for player in box] == list(range(entrants))
    assert all(min(2, entrants) <= len(box) <= size for box in boxes)


@pytest.mark.parametrize("entrants", range(2, 30))
def test_any_two_neighbours_share_a_box_within_three_nights(entrants):
    boxes = [box for night in range(3) for box in split(range(entrants), 4, night)]
    assert {pair for box in boxes for pair in pairwise(box)} == set(pairwise(range(entrants)))
