"""Every row that names a player: what of it they can download, and whether it goes with them.

A test fails when a model gains a link to a player that is not listed here.
"""

from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db.models import QuerySet

from games.players.models import Player


@dataclass(frozen=True)
class Holding:
    link: str  # app.Model.field
    heading: str = ""  # its key in the download
    fields: str = ""  # what the download shows: never a key, a hash or another's private matter
    erased: bool = False

    def rows(self, player: Player) -> QuerySet[Any]:
        model, _, field = self.link.rpartition(".")
        rows: QuerySet[Any] = apps.get_model(model)._default_manager.filter(**{field: player})
        return rows.order_by("pk")


HOLDINGS = [
    Holding("account.EmailAddress.user", "email_addresses", "email verified", erased=True),
    Holding("mfa.Authenticator.user", "two_factor", "type created_at last_used_at", erased=True),
    Holding("admin.LogEntry.user"),
    Holding("players.Block.player", "blocked", "blocked__username", erased=True),
    Holding("players.Block.blocked", erased=True),
    # Seats stay, so that opponents' histories are whole. `export` writes them with their records.
    Holding("matches.Seat.player"),
    Holding("matches.Seat.invited"),
    Holding("matches.Match.host"),
    Holding("matches.Remark.author", "chat", "match made_at text", erased=True),
    Holding("matches.Vacation.player", "vacation", "year left until automatic", erased=True),
    Holding("notifications.Notice.player", "notices", "kind text url made_at", erased=True),
    Holding("notifications.Device.player", "push_devices", "name added_at", erased=True),
    Holding(
        "notifications.Preferences.player",
        "notice_choices",
        "in_site by_email by_push mail digest_hour quiet quiet_from quiet_until",
        erased=True,
    ),
    Holding("ladders.Member.player", "rungs", "ladder rung joined_at wins draws losses entered"),
    Holding("ladders.RungChange.player", "rung_changes", "ladder at before after reason match"),
    Holding("ladders.Challenge.challenger", "challenges_made", "ladder made_at match"),
    Holding("ladders.Challenge.defender", "challenges_received", "ladder made_at match"),
    Holding("ladders.Challenge.winner"),
    Holding("ladders.Entry.player", "nights", "night__ladder night__date match result__place"),
    Holding("ladders.Standing.player", "seasons", "ladder month wins beaten played champion"),
    Holding("ladders.Rating.player", "ratings", "game mu sigma matches"),
    Holding("moderation.Report.reporter", "reports_made", "made_at about reason", erased=True),
    Holding("moderation.Report.player", erased=True),
    Holding("moderation.Report.closed_by"),
    Holding("moderation.Measure.player", "staff_measures", "taken_at kind detail"),
    Holding("moderation.Measure.staff"),
    Holding("api.Token.player", "api_tokens", "name scopes made_at used_at", erased=True),
]
