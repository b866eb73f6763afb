"""Talk at the table."""

import unicodedata

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.players.errors import Refused
from games.players.queries import blocked_ids

from .. import live
from ..models import Remark, Seat

PHRASES = (
    gettext_lazy("Hello!"),
    gettext_lazy("Good luck!"),
    gettext_lazy("Well played!"),
    gettext_lazy("Back soon."),
    gettext_lazy("Good game, thank you!"),
)


@transaction.atomic
def say(seat: Seat, text: str) -> Remark:
    author = seat.player
    assert author is not None
    text = "".join(c for c in " ".join(text.split()) if unicodedata.category(c) not in ("Cc", "Cs"))
    if not text:
        raise Refused(_("Type something first."))
    if len(text) > settings.CHAT_LENGTH:
        raise Refused(
            _("A message can have %(most)d characters, and this one has %(length)d.")
            % {"most": settings.CHAT_LENGTH, "length": len(text)}
        )
    if author.is_muted:
        raise Refused(_("The site's staff have muted you for now."))
    if author.is_guest and text not in map(str, PHRASES):
        raise Refused(_("Guests can use the set phrases. Sign up to write your own."))
    others = {other.player_id for other in seat.match.people if other != seat}
    if others and others <= set(blocked_ids(author)):
        raise Refused(_("Chat is closed at this table."))
    live.publish(f"match:{seat.match_id}")
    return Remark.objects.create(match_id=seat.match_id, author=author, text=text)
