"""The public hand counter."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from games.rules.cards import PACK, SUITS, Card
from games.rules.cribbage import show_items
from games.rules.cribbage.scoring import total

from .typed import read_cards
from .words import count_aloud

FULL = 5


class HandForm(forms.Form):
    cards = forms.CharField(
        label=gettext_lazy("Four cards, then the starter"),
        help_text=gettext_lazy("Leave out suits if there is no flush and no nobs."),
        max_length=100,
        required=False,
        widget=forms.TextInput(
            {"placeholder": "5H 5C 5S JD 5D", "autocomplete": "off", "spellcheck": "false"}
        ),
    )
    crib = forms.BooleanField(label=gettext_lazy("Count it as a crib"), required=False)

    def clean_cards(self) -> list[Card]:
        cards = read_cards(self.cleaned_data["cards"])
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
