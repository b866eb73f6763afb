"""The nightly run: when it acts, and that nothing can make it act twice or by halves."""

from datetime import UTC, date, datetime, time, timedelta
from io import StringIO
from itertools import count, pairwise

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.utils import timezone

from games.ladders import actions, queries
from games.ladders.actions import closing
from games.ladders.models import Ladder, Night

from .club import CRIBBAGE, MAHE, club, order, score
from .evening import AFTER_THE_CLOSE, busy_evening, outcome

pytestmark = pytest.mark.usefixtures("clock")


def nights():
    return list(Night.objects.filter(ladder=CRIBBAGE).order_by("date"))


def nightly(*arguments):
    out = StringIO()
    call_command("nightly", *arguments, stdout=out)
    return out.getvalue()


def test_a_night_closes_at_the_hour_and_not_before(clock):
    club("AB", entered=True)
    score(B=1)
    clock.wait_until(datetime(2030, 6, 4, 2, 59, 59, tzinfo=UTC))
    assert not actions.run_night(CRIBBAGE)
    clock.wait(seconds=1)
    assert actions.run_night(CRIBBAGE) and not actions.run_night(CRIBBAGE)
    assert [(night.date.day, night.stage) for night in nights()] == [(3, "closed"), (4, "open")]
    assert order() == "BA"


def test_after_downtime_the_open_night_closes_and_missed_ones_are_not_made_up(clock):
    a, _ = club("AB", entered=True)
    score(B=1)
    clock.jump(days=5)
    actions.run_night(CRIBBAGE)
    assert [(night.date.day, night.stage) for night in nights()] == [(3, "closed"), (8, "open")]
    assert (order(), queries.member(a, CRIBBAGE).missed) == ("BA", 1)


@pytest.mark.parametrize(
    ("zone", "hour", "first", "hours"),
    [
        ("Europe/London", time(3), date(2031, 3, 28), [24, 23, 24]),
        ("Europe/London", time(3), date(2030, 10, 25), [24, 25, 24]),
        ("Europe/Berlin", time(2, 30), date(2031, 3, 28), [24, 24, 23]),  # an hour that is skipped
        ("Europe/Berlin", time(2, 30), date(2030, 10, 25), [24, 24, 25]),  # one that comes twice
        ("America/Santiago", time(0), date(2030, 9, 6), [24, 24, 23]),  # a day with no midnight
    ],
)
def test_a_change_of_the_clocks_leaves_one_tournament_a_night(
    clock, settings, zone, hour, first, hours
):
    settings.SITE_TIME_ZONE, settings.NIGHTLY_AT = zone, hour
    clock.wait_until(datetime.combine(first - timedelta(days=1), time(23), UTC))
    club("AB", entered=True)
    while len(nights()) < 5:
        # Each night the lower of the two wins, so one counted twice or never would show.
        score(**{order()[1]: 1})
        tonight = queries.open_night(CRIBBAGE)
        clock.wait_until(tonight.closes_at - timedelta(hours=2))
        ran = []
        for _ in range(9):
            ran.append(actions.run_night(CRIBBAGE))
            clock.jump(minutes=30)
        assert ran == [False] * 4 + [True] + [False] * 4
        assert order() == ("AB" if len(nights()) % 2 else "BA")
    assert [night.date for night in nights()] == [first + timedelta(days=n) for n in range(-1, 4)]
    lengths = [b.closes_at - a.closes_at for a, b in pairwise(nights()[:4])]
    assert lengths == [timedelta(hours=each) for each in hours]


def test_moving_the_hour_later_does_not_open_a_date_twice(clock, settings):
    club("AB", entered=True)
    settings.NIGHTLY_AT = time(22)
    clock.wait_until(queries.open_night(CRIBBAGE).closes_at)
    actions.run_night(CRIBBAGE)
    assert [night.date.day for night in nights()] == [3, 4]


@pytest.mark.both_databases
def test_one_clean_run_closes_ranks_tells_draws_and_pairs(clock):
    clock.wait_until(busy_evening().closes_at)
    actions.run_night(CRIBBAGE)
    assert outcome() == AFTER_THE_CLOSE


class PowerCut(BaseException):
    pass


def run_until_write(number):
    """Run the night, but stop dead before one of its writes. Says whether it got that far."""
    writes = count(1)

    def cut(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and next(writes) == number:
            raise PowerCut
        return execute(sql, *rest)

    try:
        with connection.execute_wrapper(cut):
            actions.run_night(CRIBBAGE)
    except PowerCut:
        return True
    return False


def test_a_run_that_is_stopped_before_any_write_is_finished_by_the_next(clock):
    clock.wait_until(busy_evening().closes_at)
    for write in count(1):
        with transaction.atomic():
            was_cut = run_until_write(write)
            actions.run_night(CRIBBAGE)
            assert outcome() == AFTER_THE_CLOSE, f"stopped before write {write}"
            transaction.set_rollback(True)
        if not was_cut:
            break
    assert write > 30


def test_the_command_does_what_is_due_and_says_how_it_went(clock):
    club("AB", entered=True)
    clock.jump(days=1)
    assert nightly("--status").splitlines()[:3] == [
        "Cribbage",
        "  last run: never",
        "  open:     2030-06-03, entrants: 2, overdue since 2030-06-04 03:00 UTC",
    ]
    _, last_run, *rest = nightly().splitlines()[:4]
    assert last_run.startswith("  last run: 2030-06-04 12:00 UTC, succeeded in ")
    assert rest == [
        "  closed:   2030-06-03, entrants: 2, boxes: 1",
        "  open:     2030-06-04, entrants: 2, closes 2030-06-05 03:00 UTC",
    ]
    assert nightly().startswith("Nothing was due.")


def test_a_ladder_that_fails_is_reported_and_retried_and_holds_up_no_other(clock, monkeypatch):
    def fail_in_cribbage(night, results):
        if night.ladder_id == CRIBBAGE:
            raise OSError("disk full")

    actions.run_all()
    clock.jump(days=1)
    with monkeypatch.context() as broken:
        broken.setattr(closing, "add_to_season", fail_in_cribbage)
        with pytest.raises(CommandError, match=r"failed for Cribbage\.$"):
            nightly()
    assert Ladder.objects.get(game=CRIBBAGE).last_run_error == "OSError: disk full"
    assert queries.open_night(MAHE).date == timezone.now().date()
    assert "failed" not in nightly()
    assert queries.open_night(CRIBBAGE).date == timezone.now().date()
