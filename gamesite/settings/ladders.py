"""Ladders, ratings and the nightly tournament. docs/ladders.md says what each number does."""

import math
from datetime import time
from zoneinfo import ZoneInfo

from django.core.exceptions import ImproperlyConfigured
from tzlocal import get_localzone_name

from .environment import text


def _whole(name: str, default: int, least: int = 1, most: int = 1000) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and len(value) < 9 and least <= int(value) <= most):
        raise ImproperlyConfigured(
            f"{name} must be a whole number from {least} to {most}, not {value!r}."
        )
    return int(value)


def _positive(name: str, default: float) -> float:
    value = text(name, str(default))
    try:
        if 0 < float(value) < math.inf:
            return float(value)
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} must be a number above 0, not {value!r}.")


def _time_of_day(name: str, default: str) -> time:
    value = text(name, default)
    hour, _colon, minute = value.replace(".", ":").partition(":")
    try:
        return time(int(hour), int(minute or 0))
    except (ValueError, OverflowError):
        raise ImproperlyConfigured(f"{name} must be a time like 03:00, not {value!r}.") from None


def _zone(name: str) -> str:
    value = text(name)
    try:
        return ZoneInfo(value or get_localzone_name() or "UTC").key
    except (LookupError, ValueError, OSError):
        if not value:
            return "UTC"  # The machine does not know its own zone.
        raise ImproperlyConfigured(
            f"{name} must be a time zone like Europe/London, not {value!r}."
        ) from None


LADDER_REACH_PERCENT = _whole("GAMESITE_LADDER_REACH_PERCENT", 40, 0, 100)
LADDER_REACH_RUNGS = _whole("GAMESITE_LADDER_REACH_RUNGS", 3)
LADDER_CHALLENGES_OUT = _whole("GAMESITE_LADDER_CHALLENGES_OUT", 3)
LADDER_CHALLENGES_IN = _whole("GAMESITE_LADDER_CHALLENGES_IN", 3)
LADDER_CHALLENGES_A_DAY = _whole("GAMESITE_LADDER_CHALLENGES_A_DAY", 3)
LADDER_COOL_DOWN_DAYS = _whole("GAMESITE_LADDER_COOL_DOWN_DAYS", 7, 0)
LADDER_DAYS_A_MOVE = _whole("GAMESITE_LADDER_DAYS_A_MOVE", 3, 1, 14)
LADDER_FORFEIT_RUNGS = _whole("GAMESITE_LADDER_FORFEIT_RUNGS", 1, 0)
LADDER_SINK_RUNGS = _whole("GAMESITE_LADDER_SINK_RUNGS", 1, 0)

SITE_TIME_ZONE = _zone("GAMESITE_TIME_ZONE")
NIGHTLY_AT = _time_of_day("GAMESITE_NIGHTLY_AT", "03:00")
NIGHTLY_BOX_SIZE = _whole("GAMESITE_NIGHTLY_BOX_SIZE", 4, 3, 8)
NIGHTLY_MISSES = _whole("GAMESITE_NIGHTLY_MISSES", 2)

RATING_START = _positive("GAMESITE_RATING_START", 1500)
RATING_SIGMA = _positive("GAMESITE_RATING_SIGMA", 30)
RATING_SCALE = _positive("GAMESITE_RATING_SCALE", 173.7)
RATING_DRIFT = _positive("GAMESITE_RATING_DRIFT", 0.5)
RATING_SETTLED_SIGMA = _positive("GAMESITE_RATING_SETTLED_SIGMA", 26)
