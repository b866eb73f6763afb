import math
from statistics import fmean

import pytest

from games.ladders import actions, queries
from games.ladders.models import Rating, RatingChange
from games.ladders.skill import Skill, rate
from games.matches import actions as matches
from games.matches import outbox
from games.players import actions as players
from tests.factories import CORRESPONDENCE, make_match, make_player

from .club import CRIBBAGE, MAHE, end_with, lose

NEW = Skill(1500, 30)


def gains(ranks):
    return [side[0].mu - NEW.mu for side in rate([[NEW]] * len(ranks), ranks)]


def rated(sitters, game=CRIBBAGE):
    return make_match(game, sitters, rated=True, **CORRESPONDENCE)


def mu(player):
    return Rating.objects.get(player=player).mu


@pytest.mark.parametrize("lead", [0, 60, -200])
def test_a_win_pays_by_how_unlikely_the_logistic_curve_made_it(lead):
    variance = 30**2 + 0.5**2
    scale = math.sqrt(173.7**2 + 2 * variance)
    gain = variance / scale * (1 - 1 / (1 + math.exp(-lead / scale)))
    [winner], [loser] = rate([[Skill(1500 + lead, 30)], [NEW]], [1, 2])
    assert (winner.mu - lead, loser.mu) == pytest.approx((1500 + gain, 1500 - gain))
    assert winner.sigma < 30


@pytest.mark.parametrize("seats", range(2, 8))
def test_at_a_table_a_better_place_pays_more_and_the_gains_cancel(seats):
    paid = gains(range(1, seats + 1))
    assert paid == sorted(set(paid), reverse=True)
    assert sum(paid) == pytest.approx(0, abs=1e-9)


def test_those_who_tie_get_the_mean_of_the_places_that_they_share():
    first, second, third, fourth = gains([1, 2, 3, 4])
    assert gains([2, 1, 2, 4]) == pytest.approx(
        [fmean([second, third]), first, fmean([second, third]), fourth]
    )
    assert gains([1, 1, 1]) == pytest.approx([0, 0, 0], abs=1e-9)


def test_a_draw_brings_unequal_players_closer():
    [strong], [weak] = rate([[Skill(1600, 30)], [NEW]], [1, 1])
    assert 1500 < weak.mu < strong.mu < 1600


def test_a_rating_is_provisional_for_about_fifty_matches():
    sides, played = [[NEW], [NEW]], 0
    while Rating(mu=1500, sigma=sides[0][0].sigma).is_provisional:
        sides, played = rate(sides, [1, 2] if played % 2 else [2, 1]), played + 1
    assert 45 <= played <= 55


@pytest.mark.django_db
class TestStored:
    def test_partners_rise_and_fall_together(self):
        table = [make_player() for _ in range(4)]
        actions.rate(end_with(rated(table), (121, 90, 121, 90)))
        north, east, south, west = map(mu, table)
        assert north == south > 1500 > east == west

    def test_each_game_has_its_own_rating(self):
        table = [make_player() for _ in range(3)]
        actions.rate(end_with(rated(table, MAHE), (5, 20, 9)))
        assert [r.player for r in queries.by_rating(MAHE)] == [table[1], table[2], table[0]]
        assert not queries.by_rating(CRIBBAGE)

    def test_casual_matches_and_those_with_computers_guests_or_bots_are_not_rated(self):
        ann = make_player()
        for other in ("club", make_player(kind="guest"), make_player(kind="bot")):
            lose(rated([ann, other]), ann)
        lose(make_match(sitters=[ann, make_player()]), ann)
        assert not RatingChange.objects.exists()

    def test_a_player_who_turns_out_to_be_a_bot_moves_no_rating(self):
        ann, bob = make_player(), make_player()
        match = rated([ann, bob])
        players.declare_bot(bob)
        lose(match, ann)
        assert not RatingChange.objects.exists()

    def test_overlapping_matches_both_apply_and_the_history_adds_up(self):
        ann, bob, cat = (make_player() for _ in range(3))
        first, second = rated([ann, bob]), rated([ann, cat])
        for match in (lose(second, cat), lose(first, bob)):
            actions.rate(match)
        rating = Rating.objects.get(player=ann)
        earlier, later = queries.rating_history(rating)
        assert (earlier.match, later.match, rating.matches) == (second, first, 2)
        assert 0 < later.mu_change < earlier.mu_change
        assert rating.mu == later.mu == pytest.approx(1500 + earlier.mu_change + later.mu_change)

    def test_an_annulment_takes_back_its_change_once_and_leaves_later_ones(self):
        ann, bob = make_player(), make_player()
        first, _ = lose(rated([ann, bob]), bob), lose(rated([ann, bob]), ann)
        matches.annul(first.pk)
        outbox.deliver_all()
        actions.rate(first)
        rating = Rating.objects.get(player=ann)
        _won, lost, _annulled = queries.rating_history(rating)
        assert (rating.mu, rating.matches) == (pytest.approx(1500 + lost.mu_change), 1)
