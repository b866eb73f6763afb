"""The analyser's question."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.matches.boards.cribbage.typed import read_cards
from games.rules.cards import Card, in_order

DEALT = 6


def read_hand(text: str) -> tuple[Card, ...]:
    cards = read_cards(text)
    if len(cards) != DEALT:
        message = gettext("Give six cards, not %(count)d.")
        raise forms.ValidationError(message, params={"count": len(cards)})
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
