import json
import random

import pytest
from django.core.management import CommandError, call_command

from games.bots import arena
from games.bots.arena import Contest


def report(capsys, *arguments):
    call_command("arena", *arguments, "--json")
    return json.loads(capsys.readouterr().out)


def test_equal_levels_share_exactly_because_each_gets_the_same_luck():
    standings = arena.run(Contest("mahe", ("club",) * 3), 9)
    assert standings.win_share == pytest.approx([1 / 3] * 3)


def test_shares_come_in_the_order_given(capsys):
    result = report(capsys, "mahe", "random", "club", "random", "--games", "30", "--jobs", "1")
    assert result["games"] == 30
    assert result["win_share"][1] > 0.6
    assert sum(result["win_share"]) == pytest.approx(1)
    assert all(0 < margin < 0.3 for margin in result["margin"])


def test_games_are_rounded_up_to_whole_groups(capsys):
    assert report(capsys, "Mahé", "club", "CLUB", "club", "--games", "4")["games"] == 6


def test_partners_are_measured_as_a_side(capsys):
    levels = ("club", "random", "club", "random")
    result = report(capsys, "cribbage", *levels, "--games", "12", "--option", "target=61")
    strong, weak = result["sides"]
    assert (strong["entrants"], weak["entrants"]) == ([0, 2], [1, 3])
    assert strong["win_share"] > 0.7
    assert strong["win_share"] == pytest.approx(result["win_share"][0] + result["win_share"][2])
    assert result["options"] == {"target": 61}


def test_the_seed_alone_decides_the_result():
    contest = Contest("mahe", ("beginner", "club"), seed=3)
    assert arena.run(contest, 40, jobs=2) == arena.run(contest, 40, jobs=1)
    other = Contest("mahe", contest.levels, seed=4)
    assert [arena.play_group(other, n) for n in range(8)] != [
        arena.play_group(contest, n) for n in range(8)
    ]


@pytest.mark.parametrize(("chance", "groups"), [(0.5, 200), (0.63, 30), (0.97, 10)])
def test_the_interval_covers_the_truth_about_95_times_in_100(chance, groups):
    dice = random.Random(1)
    covered = 0
    for _ in range(500):
        shares = [sum(dice.random() < chance for _ in "ab") / 2 for _ in range(groups)]
        covered += abs(sum(shares) / groups - chance) <= arena.margin(shares)
    assert covered >= 465


def test_the_interval_is_the_usual_one_for_many_groups():
    assert arena.margin([0, 1] * 5000) == pytest.approx(0.0098, abs=1e-4)


def test_results_and_progress_go_to_different_streams(capsys):
    call_command("arena", "mahe", "club", "club", "--games", "2", "--option", "open-eggs=True")
    printed = capsys.readouterr()
    assert "club   50.0% +/- " in printed.out
    assert printed.err == "2 of 2 games\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess club club", "unknown game 'chess'"),
        ("mahe club master", "unknown level 'master'"),
        ("mahe club", "2 to 7 seats, not 1"),
        ("mahe club club --option wings=2", "no option 'wings'"),
        ("mahe club club --option turtles=3", "turtles cannot be 3"),
        ("mahe club club club club --option turtles=2", "two or three players"),
        ("mahe club club --option turtles", "not NAME=VALUE"),
        ("mahe club club --games 0", "from 1 to 10,000,000"),
        ("mahe club club --games 99999999999", "from 1 to 10,000,000"),
        ("mahe club club --jobs many", "'many' is not a whole number"),
    ],
)
def test_a_refusal_names_its_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("arena", *arguments.split())
