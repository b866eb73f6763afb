"""The one address of each question that the analyser can be asked."""

from collections.abc import Iterable

from django.urls import reverse

from games.rules.cards import Card, in_order


def analyser_address(
    cards: Iterable[Card], own_crib: bool, scores: tuple[int, int] | None = None, target: int = 121
) -> str:
    query = {"cards": " ".join(in_order(cards)), "crib": "mine" if own_crib else "theirs"}
    if scores:
        query |= {"me": str(scores[0]), "them": str(scores[1]), "target": str(target)}
    return reverse("coach:analyser", query=query)
