"""The analyser's question."""

import re
import unicodedata
from collections import Counter
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rules.cards import RANKS, SUITS, Card, in_order, parse_card, words_of

from .wording.cribbage import printed

DEALT = 6
CARD = f"[{RANKS}][{SUITS}]?"


def read_hand(text: str) -> tuple[Card, ...]:
    """Cards with or without spaces between them, and with or without their suits."""
    words = words_of(re.sub(r"[-;/|+.\u200b\ufeff]", " ", unicodedata.normalize("NFKC", text)))
    # A suit on its own belongs to the rank before it.
    words = re.sub(rf" (?=[{SUITS}](?: |$))", "", " ".join(words)).split()
    for word in words:
        if not re.fullmatch(f"({CARD})+", word):
            message = gettext(
                "“%(word)s” is not a card. Write a rank and a suit, such as 5H or 10D."
            )
            raise forms.ValidationError(message, params={"word": word})
    names = re.findall(CARD, " ".join(words))
    if len(names) != DEALT:
        raise forms.ValidationError(
            gettext("Give six cards, not %(count)d.") % {"count": len(names)}
        )
    cards = [parse_card(name) for name in names if len(name) == 2]
    if twice := [card for card, count in Counter(cards).items() if count > 1]:
        raise forms.ValidationError(
            gettext("%(card)s is there twice.") % {"card": printed(twice[:1])}
        )
    for rank in (name for name in names if len(name) == 1):
        free = [suit for suit in SUITS if rank + suit not in cards]
        if not free:
            raise forms.ValidationError(gettext("A pack has only four cards of a rank."))
        # The least used suit, so as not to invent a flush.
        used = Counter(card.suit for card in cards)
        cards.append(parse_card(rank + min(free, key=used.__getitem__)))
    return in_order(cards)


class AnalyserForm(forms.Form):
    cards = forms.CharField(
        label=_("Your six cards"),
        max_length=100,
        help_text=_("Such as 5H 5D 6C JS QS KH. Leave out suits if there is no flush."),
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
    crib = forms.ChoiceField(
        label=_("Whose crib?"),
        choices=[("mine", _("Mine")), ("theirs", _("My opponent's"))],
        initial="mine",
        widget=forms.RadioSelect({"class": "choices"}),
        error_messages={"required": _("Say whose crib it is.")},
    )
    me = forms.IntegerField(label=_("My score"), required=False, min_value=0, max_value=120)
    them = forms.IntegerField(label=_("Their score"), required=False, min_value=0, max_value=120)
    target = forms.TypedChoiceField(
        label=_("Game to"),
        choices=[(121, "121"), (61, "61")],
        coerce=int,
        required=False,
    )

    def clean_cards(self) -> tuple[Card, ...]:
        return read_hand(self.cleaned_data["cards"])

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        target = given["target"] = given.get("target") or 121
        scores = {name: given[name] for name in ("me", "them") if name in given}
        for name, score in scores.items():
            if score is None and any(other is not None for other in scores.values()):
                self.add_error(name, gettext("Give both scores, or neither."))
            elif score is not None and score >= target:
                over = gettext("A game to %(target)d is over at that score.")
                self.add_error(name, over % {"target": target})
        return given

    @property
    def scores(self) -> tuple[int, int] | None:
        given = self.cleaned_data
        return None if given["me"] is None else (given["me"], given["them"])
