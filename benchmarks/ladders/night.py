"""A night for 10,000 entrants, beside one for 1,000.

    python -m benchmarks.ladders.night

The time is that of the whole run: the close, the next night's boxes and the pairing.
`entrants.py` says what the night holds.
"""

import tempfile
from contextlib import ExitStack

from benchmarks.site.harness import heading, options, row
from tests.support.services import Postgres
from tests.support.sites import Site

DATABASES = {"one": "SQLite", "club": "PostgreSQL"}
GAMES = ("cribbage", "mahe", "beggar-my-neighbour")


def time_nights(size, postgres):
    """Wall and CPU seconds for each game, on a site of its own that is not serving."""
    variables = {"DATABASE_URL": postgres.new_database()} if postgres else {}
    with tempfile.TemporaryDirectory(prefix="gamesite-") as folder:
        site = Site(folder, **variables).with_tables()
        try:
            site.manage("migrate")
            site.run("from benchmarks.ladders import entrants; entrants.sign_up(size)", size=size)
            return [site.run("entrants.time_a_night(game)", game=game) for game in GAMES]
        finally:
            site.close()


def main():
    chosen = options(__doc__)
    sizes = (200, 2000) if chosen.short else (1000, 10_000)
    columns = (f"{size:,}: {clock}, s" for size in sizes for clock in ("wall", "CPU"))
    heading("Database", "Game", *columns, "Ratio, wall", "Ratio, CPU")
    for setup in chosen.setups:
        with ExitStack() as stack:
            postgres = stack.enter_context(Postgres(durable=True)) if setup == "club" else None
            times = [time_nights(size, postgres) for size in sizes]
        for game, small, large in zip(GAMES, *times, strict=True):
            row(DATABASES[setup], game, *small, *large, large[0] / small[0], large[1] / small[1])


if __name__ == "__main__":
    main()
