"""The organiser's tools. No row is edited here: each tool calls the action that pages call.

Boxes and entries are left out, because the organiser may be playing tonight too.
"""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.players.admin import ReadOnly
from games.players.errors import Refused

from . import actions, queries
from .forms import OrderForm, SkipForm
from .models import Ladder, Member, Night, RungChange


@admin.register(Ladder)
class LadderAdmin(ReadOnly):
    list_display = ("__str__", "last_run_at", "last_run_seconds", "last_run_error")

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        ladder = self.get_object(request, object_id)
        if ladder is None:
            raise Http404
        order = OrderForm(request.POST if "order" in request.POST else None)
        skip = SkipForm(request.POST if "skip" in request.POST else None)
        done = ""
        try:
            if order.is_valid():
                actions.set_order(ladder.game, order.cleaned_data["names"])
                done = gettext("The order is set.")
            elif skip.is_valid():
                night = actions.skip_night(ladder.game, skip.cleaned_data["date"])
                done = gettext("The night of %(date)s is skipped.") % {"date": night.date}
        except Refused as refusal:
            (order if order.is_bound else skip).add_error(None, str(refusal))
        if done:
            self.log_change(request, ladder, done)
            self.message_user(request, done)
            return redirect(request.path)
        context = {"title": ladder, "opts": self.opts, "order": order, "skip": skip}
        context |= {"ladder": ladder, "night": queries.open_night(ladder.game)}
        return render(
            request, "ladders/organise.html", self.admin_site.each_context(request) | context
        )


@admin.register(Member)
class MemberAdmin(ReadOnly):
    list_display = ("player", "ladder", "rung", "inactive", "entered", "missed")
    list_filter = ("ladder", "inactive", "entered")
    search_fields = ("player__username",)
    actions = ("remove",)

    @admin.action(description=_("Remove from the ladder"))
    def remove(self, request: HttpRequest, members: QuerySet[Member]) -> None:
        for member in members:
            actions.leave(member.player, member.ladder_id, RungChange.Reason.REMOVED)
            # The log outlives a name, so it holds the player's number.
            self.log_change(request, member.ladder, f"Removed player {member.player_id}.")
            done = gettext("%(name)s is off the ladder.") % {"name": member.player}
            self.message_user(request, done)


@admin.register(Night)
class NightAdmin(ReadOnly):
    list_display = ("date", "ladder", "stage", "skipped", "entrants", "closes_at", "closed_at")
    list_filter = ("ladder", "stage", "skipped")
    view_on_site = False
