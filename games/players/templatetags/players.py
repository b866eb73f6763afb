from contextlib import suppress

from django import template
from django.conf import settings
from django.urls import NoReverseMatch, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.players import adapter
from games.players.models import Player

register = template.Library()

LABELS = {
    Player.Kind.GUEST.value: _("guest"),
    Player.Kind.BOT.value: _("bot"),
    Player.Kind.DEMO.value: _("demo"),
}
# Each page's URL name and label, and whether a guest has it.
SETTINGS_PAGES = [
    ("preferences", _("Preferences"), True),
    ("look", _("Look"), True),
    ("notifications:settings", _("Notices"), False),
    ("matches:vacation", _("Vacation"), False),
    ("blocks", _("Blocked"), True),
    ("api-tokens", _("API tokens"), False),
    ("account", _("Account"), False),
]


@register.simple_tag
def player_name(player: Player) -> str:
    """The name and its label. `bdi` keeps a right-to-left name from turning its neighbours."""
    name = format_html("<bdi>{}</bdi>", player)
    if player.kind not in LABELS:
        return name
    return format_html('{} <span class="badge">{}</span>', name, LABELS[player.kind])


@register.simple_tag
def player_link(player: Player) -> str:
    if player.is_deleted:
        return format_html('<span class="player muted">{}</span>', player)
    href = reverse("profiles:profile", args=[player.username])
    return format_html('<a class="player" href="{}">{}</a>', href, player_name(player))


@register.simple_tag
def site_policy() -> dict[str, object]:
    return {"signup": settings.SIGNUP, "guests": settings.GUESTS, "mail": adapter.sends_mail()}


@register.simple_tag(takes_context=True)
def settings_pages(context: template.Context) -> list[dict[str, object]]:
    request = context["request"]
    pages = {}
    for name, label, for_guests in SETTINGS_PAGES:
        if for_guests or not request.user.is_guest:
            with suppress(NoReverseMatch):
                pages[reverse(name)] = label
    current = request.path if request.path in pages else reverse("account")
    return [
        {"href": href, "label": label, "current": href == current} for href, label in pages.items()
    ]
