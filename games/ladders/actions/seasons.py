"""Box wins add up to a month's season."""

from collections.abc import Sequence
from datetime import date

from django.db.models import F

from .. import notices, queries
from ..models import Ladder, Night, Result, Standing
from .rungs import grouped


def add_to_season(night: Night, results: Sequence[Result]) -> None:
    month = night.date.replace(day=1)
    season = Standing.objects.filter(ladder=night.ladder_id, month=month)
    gains = {r.entry.player_id: (int(r.won), r.beaten) for r in results if r.played}
    Standing.objects.bulk_create(
        Standing(ladder_id=night.ladder_id, month=month, player_id=player)
        for player in sorted(gains.keys() - set(season.values_list("player", flat=True)))
    )
    for (won, beaten), players in grouped(gains):
        season.filter(player__in=players).update(
            wins=F("wins") + won, beaten=F("beaten") + beaten, played=F("played") + 1
        )


def crown(ladder: Ladder, month: date) -> None:
    """Most box wins, then most box-mates beaten. Any who are still level share the title."""
    season = queries.by_season(ladder.game, month).filter(wins__gt=0)
    if best := season.first():
        champions = season.filter(wins=best.wins, beaten=best.beaten)
        notices.tell_champions(ladder, month, list(champions.values_list("player", flat=True)))
        champions.update(champion=True)
