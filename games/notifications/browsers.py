"""What a request says about the browser that made it."""

from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext as _

# A browser also claims to be those after it, so the order matters.
BROWSERS = {
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {
    "Android": "Android",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Windows": "Windows",
    "CrOS": "ChromeOS",
    "Mac": "Mac",
    "Linux": "Linux",
}


def name(request: HttpRequest) -> str:
    """Such as "Firefox, Android". It is made from our own words, not the request's."""
    agent = request.headers.get("User-Agent", "")
    found = (
        next((label for sign, label in signs.items() if sign in agent), "")
        for signs in (BROWSERS, SYSTEMS)
    )
    return ", ".join(filter(None, found)) or _("A browser")


def allows_push(request: HttpRequest) -> bool:
    """Browsers offer push only to a page on HTTPS or on their own machine."""
    host = split_domain_port(request.get_host())[0]
    return request.is_secure() or host in ("localhost", "127.0.0.1", "[::1]")
