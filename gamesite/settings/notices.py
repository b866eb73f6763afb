"""When notices are sent, and where push may go."""

import re

from django.core.exceptions import ImproperlyConfigured

from .environment import number, words

# Seconds that a turn waits before it is sent, in case the player takes it or more turns come.
EMAIL_DELAY = number("EMAIL_DELAY", 10 * 60)
PUSH_DELAY = number("PUSH_DELAY", 60)
NOTICE_DAYS = 60
DEVICES_EACH = 10

PUSH_SERVICES = [
    "https://fcm.googleapis.com",
    "https://jmt17.google.com",  # Chromium's name for the same service
    "https://updates.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
]
for _origin in words("PUSH_SERVICES"):
    if not re.fullmatch(r"https?://(\*\.)?[a-z0-9.-]+(:[0-9]+)?/?", _origin.lower()):
        raise ImproperlyConfigured(
            f"PUSH_SERVICES takes origins such as https://push.example.org, not {_origin!r}."
        )
    PUSH_SERVICES.append(_origin.lower().rstrip("/"))
