"""The public hand counter."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from games.rules.cards import PACK, SUITS, Card, parse_card, words_of
from games.rules.cribbage import show_items
from games.rules.cribbage.scoring import total
from games.rules.errors import BadCard

from .words import count_aloud, signs

FULL = 5


class HandForm(forms.Form):
    cards = forms.CharField(
        label=gettext_lazy("Four cards, then the starter"),
        max_length=100,
        required=False,
        widget=forms.TextInput(
            {"placeholder": "5H 5C 5S JD 5D", "autocomplete": "off", "spellcheck": "false"}
        ),
    )
    crib = forms.BooleanField(label=gettext_lazy("Count it as a crib"), required=False)

    def clean_cards(self) -> list[Card]:
        text = " ".join(words_of(self.cleaned_data["cards"]))
        cards: list[Card] = []
        # Cards may be run together, set apart from their suits, or parted by any sign.
        for word in re.findall(r"[2-9TJQKA] ?[CDHS](?=[2-9TJQKA] ?[CDHS]|\W|$)|\w+", text):
            try:
                card = parse_card(word.replace(" ", ""))
            except BadCard:
                reason = _("“%(word)s” is not a card. Write a rank and a suit, such as 5H or 10D.")
                raise forms.ValidationError(reason, params={"word": word}) from None
            if card in cards:
                reason = _("%(card)s is there twice, and a pack has only one.")
                raise forms.ValidationError(reason, params={"card": signs([card])})
            cards.append(card)
        if len(cards) > FULL:
            reason = _("That is %(number)d cards. A count takes four and the starter.")
            raise forms.ValidationError(reason, params={"number": len(cards)})
        return cards


def counted(cards: Sequence[Card], *, crib: bool = False) -> dict[str, Any]:
    """Four cards and a starter, as `count.html` draws them."""
    *hand, starter = cards
    items = show_items(hand, starter, crib=crib)
    return {
        "title": _("This crib") if crib else _("This hand"),
        "cards": hand,
        "starter": starter,
        "lines": count_aloud(items),
        "total": total(items),
    }


@require_safe
def hand_counter(request: HttpRequest) -> HttpResponse:
    form = HandForm(request.GET, label_suffix="")
    form.is_valid()
    cards: list[Card] = form.cleaned_data.get("cards", [])
    crib = form.cleaned_data["crib"]

    def after_tapping(card: Card) -> str:
        if card in cards:
            return " ".join(other for other in cards if other != card)
        return " ".join([*cards[: FULL - 1], card])

    context = {
        "form": form,
        "crib": crib,
        "chosen": cards,
        "gaps": range(FULL - len(cards)),
        "count": counted(cards, crib=crib) if len(cards) == FULL else None,
        "suits": [[(c, after_tapping(c)) for c in PACK if c.suit == suit] for suit in SUITS],
    }
    return render(request, "games/cribbage/counter.html", context)
