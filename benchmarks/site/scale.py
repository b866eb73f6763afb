"""Pages and sweeps with 100,000 matches stored, beside their times with 10,000.

    python -m benchmarks.site.scale

Both sites run at once and are asked in turn. `crowd.py` says what they hold.
"""

import asyncio
from functools import partial

from benchmarks.site.harness import SETUPS, heading, median_ms, options, row, running
from tests.support.wire import Connection

PAGES = [
    ("Home", "Usual", "/"),
    ("Lobby", "Usual", "/play/"),
    ("Profile", "Usual", "/players/Usual/"),
    ("Rankings by rung", "Usual", "/ladders/cribbage/"),
    ("Rankings by rating", "Usual", "/ladders/cribbage/ratings/"),
    ("Home, of a player in 1% of all matches", "Regular", "/"),
    ("Profile, of that player", "Regular", "/players/Regular/"),
]
SWEEPS = ("matches", "notifications", "ladders", "coach")
SWEEP = """
import importlib, time
sweep = importlib.import_module(f"games.{app}.tasks").sweep
started = time.perf_counter()
sweep()
time.perf_counter() - started
"""
WARM_UP = 3


async def page_seconds(connection, path):
    reply = await connection.request("GET", path)
    assert reply.status == 200, (path, reply.status)
    return reply.seconds


async def sweep_seconds(site, app):
    return site.run(SWEEP, app=app)


async def compare(setup, sites, repeats):
    async def report(what, timers):
        rounds = [[await timer() for timer in timers] for _ in range(WARM_UP + repeats)]
        small, large = map(median_ms, zip(*rounds[WARM_UP:], strict=True))
        row(SETUPS[setup], what, small, large, f"{large / small:.2f}")

    for what, viewer, path in PAGES:
        tabs = [Connection(site.port, site.cookies(viewer)) for site in sites]
        await report(what, [partial(page_seconds, tab, path) for tab in tabs])
        for tab in tabs:
            tab.close()
    for app in SWEEPS:
        await report(f"Sweep of {app}", [partial(sweep_seconds, site, app) for site in sites])


def main():
    chosen = options(__doc__)
    sizes, repeats = ((2000, 20_000), 9) if chosen.short else ((10_000, 100_000), 31)
    heading("Set-up", "What", *(f"{size:,} matches, ms" for size in sizes), "Ratio")
    for setup in chosen.setups:
        with running(setup) as small, running(setup) as large:
            for site, size in zip((small, large), sizes, strict=True):
                site.stop()  # Its sweep would only wait for the lock meanwhile.
                stored = site.run("from benchmarks.site.crowd import fill; fill(size)", size=size)
                assert stored >= size
                site.start()
            asyncio.run(compare(setup, (small, large), repeats))


if __name__ == "__main__":
    main()
