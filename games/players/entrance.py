"""allauth's views, changed for guests, invitations and our limits."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import get_login_redirect_url
from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from . import limits
from .errors import Refused
from .models import Player


def has_account(request: HttpRequest) -> bool:
    return isinstance(request.user, Player) and not request.user.is_guest


class LoginView(allauth.LoginView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest) -> Any:
        if has_account(request):
            return redirect(get_login_redirect_url(request))
        return super().dispatch(request)

    def form_valid(self, form: Any) -> Any:
        if self.request.user.is_authenticated:
            logout(self.request)  # allauth asks for a second factor only of someone logged out.
        return super().form_valid(form)


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest) -> Any:
        if has_account(request):
            return redirect(get_login_redirect_url(request))
        return super().dispatch(request)

    def get_initial(self) -> Any:
        return super().get_initial() | {"invitation": self.request.GET.get("invitation", "")}

    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        except IntegrityError:
            form.add_error("username", _("That name has just been taken."))
        return self.form_invalid(form)


class PasswordResetView(allauth.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        limits.check(self.request, "account-mail", form.cleaned_data["email"].lower())
        return super().form_valid(form)


def admin_login(request: HttpRequest) -> HttpResponseBase:
    """Stands in front of the admin's own form, which knows neither limits nor second factors."""
    if request.user.is_staff:
        return redirect("admin:index")
    if has_account(request):
        raise PermissionDenied
    return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
