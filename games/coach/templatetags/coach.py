"""The coach's parts of other apps' pages."""

from typing import Any

from django import template
from django.template.defaultfilters import floatformat

from games.bots.coach import coached_games
from games.matches import boards
from games.matches.boards.cribbage.words import signs
from games.matches.models import Match, Seat
from games.players.models import Player

from .. import queries

register = template.Library()
register.filter(queries.has_review)


@register.inclusion_tag("coach/parts/hint_button.html")
def hint(match: Match, seat: Seat | None) -> dict[str, Any]:
    """A button for the board's form, while the viewer may have a hint."""
    offered = seat and queries.allows_hints(match) and queries.moves_to_weigh(match, seat)
    return {"match": match, "offered": offered}


@register.inclusion_tag("coach/parts/trend.html", takes_context=True)
def cost_trend(context: template.Context, player: Player) -> dict[str, Any]:
    """A panel for a profile. Private matches count only when the player is the one looking."""
    games = []
    for game in coached_games():
        if trend := queries.cost_trend(player, game, private_too=context.get("user") == player):
            title = boards.get(game).title
            points = [(form.ended_at, round(100 * form.cost, 2)) for form in trend]
            series = [{"label": title, "points": points}] if len(points) > 1 else []
            games.append({"title": title, "now": trend[-1].cost, "series": series})
    return {"games": games, "smoothing": queries.SMOOTHING}


@register.filter
def percent(chance: float, places: int = 1) -> str:
    return f"{floatformat(100 * chance, places)}%"


@register.filter
def signed(number: float, places: int = 1) -> str:
    sign = "" if not round(number, places) else "+" if number > 0 else "−"
    return sign + floatformat(abs(number), places)


@register.filter
def signed_percent(change: float) -> str:
    return f"{signed(100 * change)}%"


@register.filter
def as_printed(card: str) -> str:
    return signs([card])
