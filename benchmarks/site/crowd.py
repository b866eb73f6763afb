"""Fills a site with many matches, by copying a few real ones. Runs in the site's shell.

The site grows as a whole. For each 100 matches there are 5 players, all on the ladder and rated,
and 2 of the 100 are still being played. One table is open for each 500.
"""

import copy
import random
from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from games.ladders import actions as ladders
from games.ladders.models import Member, Rating
from games.matches import actions
from games.matches.models import Match, Seat, new_match_id
from games.matches.terms import Terms
from games.players.models import Player
from tests.factories import CORRESPONDENCE, make_match, make_player, play_out, reload

BATCH = 2000
# These two have the same matches at any size. The regular's history grows with the site.
USUAL, REGULAR = "Usual", "Regular"


@transaction.atomic
def fill(count):
    luck, now = random.Random(1), timezone.now()
    usual, regular = make_player(USUAL), make_player(REGULAR)
    pair = [make_player(), make_player()]
    finished = [play_out(make_match(game, pair)) for game in ("cribbage", "mahe")]
    running = reload(make_match("cribbage", pair, **CORRESPONDENCE))
    table = reload(actions.open_table(pair[0], Terms("cribbage", **CORRESPONDENCE)))

    crowd = Player.objects.bulk_create(
        Player(username=f"Crowd {n:,}".replace("1", "x"), last_seen=now - timedelta(minutes=n))
        for n in range(count // 20)
    )
    ladders.join(usual, "cribbage")
    ladders.join(regular, "cribbage")
    Member.objects.bulk_create(
        Member(ladder_id="cribbage", player=player, rung=rung, joined_at=now)
        for rung, player in enumerate(crowd, 3)
    )
    Rating.objects.bulk_create(
        Rating(game="cribbage", player=player, mu=luck.gauss(1500, 100), sigma=40, matches=40)
        for player in crowd
    )

    plan = [(running, [viewer, luck.choice(crowd)]) for viewer in (usual, regular) * 5]
    plan += [(luck.choice(finished), [usual, luck.choice(crowd)]) for _ in range(100)]
    plan += [(luck.choice(finished), [regular, luck.choice(crowd)]) for _ in range(count // 100)]
    plan += [(running, luck.sample(crowd, 2)) for _ in range(count // 50)]
    plan += [(table, [luck.choice(crowd), None]) for _ in range(count // 500)]
    plan += [(luck.choice(finished), luck.sample(crowd, 2)) for _ in range(count - len(plan))]
    luck.shuffle(plan)
    for start in range(0, count, BATCH):
        copies = [
            copy_of(original, players, timedelta(seconds=count - number))
            for number, (original, players) in enumerate(plan[start : start + BATCH], start)
        ]
        Match.objects.bulk_create(match for match, _ in copies)
        Seat.objects.bulk_create(seat for _, seats in copies for seat in seats)
    # PostgreSQL would soon gather its statistics by itself. Nothing gathers SQLite's.
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
    return Match.objects.count()


def copy_of(original, players, age):
    match = copy.copy(original)
    match.pk, match.host_id = new_match_id(), players[0].pk
    match.created_at -= age
    match.ended_at = match.ended_at and match.ended_at - age
    seats = [copy.copy(seat) for seat in original.table]
    for seat, player in zip(seats, players, strict=True):
        seat.pk, seat.match, seat.player, seat.ended_at = None, match, player, match.ended_at
    return match, seats
