"""Whether the site's parts are alive."""

import time
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db import Error as DatabaseError
from django.db import connection

from games.matches.live import redis_client

HEARTBEAT_SECONDS = 5
LATE_SECONDS = 60


def note_seen(part: str) -> None:
    cache.set(f"seen:{part}", time.time(), timeout=None)


def report() -> dict[str, Any]:
    """`down` without the database; `degraded` if people can move but something else has stopped."""
    parts: dict[str, dict[str, Any]] = {
        "database": {"ok": database_answers(), "kind": connection.vendor},
        "broker": {"ok": broker_answers(), "kind": "redis" if settings.REDIS_URL else "memory"},
        "worker": last_seen("worker"),
        "beat": last_seen("beat"),
    }
    if not parts["database"]["ok"]:
        status = "down"
    else:
        status = "ok" if all(part["ok"] for part in parts.values()) else "degraded"
    return {"status": status, **parts}


def database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return False
    return True


def broker_answers() -> bool:
    if not settings.REDIS_URL:
        return True
    from redis import RedisError

    try:
        return bool(redis_client().ping())
    except RedisError:
        return False


def last_seen(part: str) -> dict[str, Any]:
    seen = cache.get(f"seen:{part}")
    if seen is None:
        return {"ok": False, "last_seen": None, "seconds_ago": None}
    age = max(0.0, time.time() - seen)
    return {
        "ok": age < LATE_SECONDS,
        "last_seen": datetime.fromtimestamp(seen, UTC).isoformat(timespec="seconds"),
        "seconds_ago": round(age, 1),
    }
