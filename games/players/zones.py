"""Time zones by name."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest

COOKIE = "zone"  # Set by static/js/zone.js.


@cache
def known() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def of_browser(request: HttpRequest) -> str:
    name = request.COOKIES.get(COOKIE, "")
    return name if name and name in known() else ""


def named(name: str) -> ZoneInfo:
    """The zone of that name, or UTC."""
    return ZoneInfo(name if name and name in known() else "UTC")
