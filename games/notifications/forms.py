from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext as _

from .models import Kind, Preferences

if TYPE_CHECKING:
    ModelForm = forms.ModelForm[Preferences]
else:
    ModelForm = forms.ModelForm


def kinds() -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(choices=Kind.choices, required=False)


class PreferencesForm(ModelForm):
    in_site = kinds()
    by_email = kinds()
    by_push = kinds()

    class Meta:
        model = Preferences
        fields = [
            "in_site",
            "by_email",
            "by_push",
            "mail",
            "digest_hour",
            "quiet",
            "quiet_from",
            "quiet_until",
        ]

    def __init__(self, *args: Any, site_sends_mail: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("by_email", "mail", "digest_hour"):
            self.fields[name].disabled = not site_sends_mail

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        # A column with no tick is missing from the request, and Django would keep its old value.
        for name in ("in_site", "by_email", "by_push"):
            setattr(self.instance, name, data.get(name, []))
        if self.errors or not data["quiet"]:
            return data
        if data["quiet_from"] == data["quiet_until"]:
            self.add_error(
                "quiet_until", _("Quiet hours must end at another hour than they start.")
            )
        elif data["mail"] == Preferences.Mail.DAILY and Preferences(**data).is_quiet_hour(
            data["digest_hour"]
        ):
            self.add_error("digest_hour", _("That is within your quiet hours."))
        return data
