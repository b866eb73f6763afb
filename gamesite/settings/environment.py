"""Where settings come from. A bad variable is refused by name, and a URL is never repeated."""

import os
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()


def text(name: str, default: str = "") -> str:
    """An empty variable counts as unset, since compose files pass unset ones that way."""
    return os.environ.get(name, "").strip() or default


def words(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").split()


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < 1:
        raise ImproperlyConfigured(f"{name} must be a whole number above 0, not {value!r}.")
    return int(value)


def choice(name: str, *allowed: str) -> str:
    """One of the allowed words, the first by default."""
    value = text(name, allowed[0]).lower()
    if value not in allowed:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(allowed)}, not {value!r}.")
    return value


def flag(name: str) -> bool:
    yes = ("1", "true", "yes", "on")
    return choice(name, "0", "false", "no", "off", *yes) in yes


def url(name: str, *schemes: str, like: str) -> str:
    value = text(name)
    if not value:
        return ""
    try:
        parts = urlsplit(value)
        # Reading the port is what checks it.
        well_formed = parts.scheme in schemes and "://" in value and parts.port != 0
    except ValueError:
        well_formed = False
    if not well_formed:
        raise bad_url(name, like)
    return value


def bad_url(name: str, like: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} is not a usable address. It should look like {like}")
