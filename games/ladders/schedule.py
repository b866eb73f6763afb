"""When nights open and close. A night bears the date on which it opens."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings

ONE_DAY = timedelta(days=1)


def opening(day: date) -> datetime:
    """An hour that the clocks repeat counts the first time; one that they skip, an hour on."""
    return datetime.combine(day, settings.NIGHTLY_AT, _zone()).astimezone(UTC)


def closing(day: date) -> datetime:
    return opening(day + ONE_DAY)


def night_of(moment: datetime) -> date:
    """The date of the night that is open at this moment."""
    day = moment.astimezone(_zone()).date()
    while moment < opening(day):
        day -= ONE_DAY
    return day


def last_midnight(moment: datetime) -> datetime:
    return datetime.combine(moment.astimezone(_zone()).date(), time(), _zone())


def _zone() -> ZoneInfo:
    return ZoneInfo(settings.SITE_TIME_ZONE)
