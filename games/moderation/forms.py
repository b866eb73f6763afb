from django import forms
from django.utils.translation import gettext_lazy as _

from .models import Measure


class ReportForm(forms.Form):
    reason = forms.CharField(
        label=_("What is wrong? (optional)"),
        max_length=500,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    block = forms.BooleanField(label=_("Block this player too"), required=False)


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=500,
        help_text=_("For the record that staff keep."),
        widget=forms.TextInput({"class": "vLargeTextField", "autofocus": True}),
    )


class MuteForm(ReasonForm):
    days = forms.IntegerField(label=_("Days"), min_value=1, max_value=3650, initial=7)


class SuspendForm(ReasonForm):
    resign = forms.BooleanField(
        label=_("Resign their running matches"),
        required=False,
        initial=True,
        help_text=_("Otherwise opponents wait for the clock, and in an untimed match for ever."),
    )


class RenameForm(ReasonForm):
    name = forms.CharField(
        label=_("New name"),
        required=False,
        help_text=_("Leave it empty for one like Player-4821. The old name will still log in."),
    )


MEASURE_FORMS: dict[str, type[ReasonForm]] = {
    Measure.Kind.MUTE: MuteForm,
    Measure.Kind.SUSPEND: SuspendForm,
    Measure.Kind.RENAME: RenameForm,
}
