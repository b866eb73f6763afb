"""The table after each fresh event, so that the page can act them out knowing no rules."""

from collections.abc import Sequence
from typing import Any

from games.rules import Card
from games.rules.beggar import PAYMENTS, Flipped, TookTrick, View
from games.rules.game import Withdrew

from ..scene import Scene

CENTRE_SHOWN = 7
MOST_ACTED = 20  # moves; after more than these the board just shows where they led


def price_of(centre: Sequence[Card]) -> int:
    """What the last court card in the centre costs."""
    return next((PAYMENTS[card.rank] for card in reversed(centre) if card.rank in PAYMENTS), 0)


def frames(scene: Scene[View]) -> list[dict[str, Any]]:
    """The table as the viewer last saw it, then after each card and trick since."""
    steps = [h for h in scene.history if isinstance(h.event, Flipped | TookTrick)]
    fresh = [step for step in steps if step.fresh]
    if not fresh or scene.number - fresh[0].number >= MOST_ACTED:
        return []
    if any(isinstance(happening.event, Withdrew) for happening in scene.fresh):
        return []
    sizes, depth = list(scene.view.pile_sizes), len(scene.view.centre)
    for step in fresh:
        assert isinstance(step.event, Flipped | TookTrick)
        gained = step.event.size if isinstance(step.event, TookTrick) else -1
        sizes[step.event.seat] -= gained
        depth += gained
    centre: list[Card] = []
    film: list[dict[str, Any]] = []

    def frame(**what: Any) -> dict[str, Any]:
        price = price_of(centre)
        paid = next((n for n, card in enumerate(reversed(centre)) if card.rank in PAYMENTS), 0)
        shown = centre[-CENTRE_SHOWN:]
        return {
            "sizes": sizes[:],
            "centre": shown,
            "depth": depth,
            "price": price,
            "paid": paid,
        } | what

    for step in steps:
        event = step.event
        assert isinstance(event, Flipped | TookTrick)
        if step.fresh and not film:
            film.append(frame(number=step.number - 1))
        centre = [*centre, event.card] if isinstance(event, Flipped) else []
        if step.fresh:
            sizes[event.seat] += event.size if isinstance(event, TookTrick) else -1
            depth = depth + 1 if centre else 0
            film.append(frame(number=step.number, seat=event.seat))
    return film
