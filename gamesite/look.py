"""How the site looks and sounds on one device. It is kept in cookies, so visitors have it too."""

from collections.abc import Mapping

from django import forms
from django.utils.translation import gettext_lazy as _

COOKIE_AGE = 365 * 24 * 60 * 60

# The first choice of each is the default.
CHOICES = {
    "theme": {"auto": _("As my device"), "light": _("Light"), "dark": _("Dark")},
    "table": {"green": _("Green"), "blue": _("Blue"), "claret": _("Claret"), "slate": _("Slate")},
    "pack": {"two": _("Two colours"), "four": _("Four colours")},
    "island": {"auto": _("As the room"), "day": _("Day"), "night": _("Night")},
    "sound": {"on": _("On"), "off": _("Off")},
    "pace": {"steady": _("Steady"), "brisk": _("Brisk"), "instant": _("No pauses")},
}
LABELS = {
    "theme": _("Room"),
    "table": _("Table"),
    "pack": _("Pack"),
    "island": _("Mahé island"),
    "sound": _("Sound"),
    "pace": _("Pace of play"),
}


def look_of(cookies: Mapping[str, str]) -> dict[str, str]:
    return {
        name: cookies[name] if cookies.get(name) in choices else next(iter(choices))
        for name, choices in CHOICES.items()
    }


class LookForm(forms.Form):
    """Any of the settings; those that are left out stay as they are."""

    def __init__(self, data: Mapping[str, str]) -> None:
        super().__init__(data)
        for name, choices in CHOICES.items():
            self.fields[name] = forms.ChoiceField(
                label=LABELS[name],
                choices=list(choices.items()),
                widget=forms.RadioSelect,
                required=False,
            )
