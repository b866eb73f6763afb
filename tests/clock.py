"""Time under the test's control."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from games.matches import actions
from games.matches.models import Heartbeat

NOON = datetime(2030, 6, 3, 12, tzinfo=UTC)  # a Monday


class Clock:
    def __init__(self, traveller):
        self.traveller = traveller

    def jump(self, **span):
        """Time passes with no sweep, as when the site is down."""
        self.traveller.shift(timedelta(**span))

    def wait(self, **span):
        """Time passes with the site up, and the sweep has just run."""
        self.wait_until(timezone.now() + timedelta(**span))

    def wait_until(self, moment):
        self.traveller.move_to(moment.astimezone(UTC))
        Heartbeat.objects.update(at=moment)
        actions.sweep()


@pytest.fixture
def clock(db):
    """Time stands still at NOON until the test moves it."""
    with time_machine.travel(NOON, tick=False) as traveller:
        actions.sweep()
        yield Clock(traveller)
