"""What the ladders tell players."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date

from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.notifications.actions import notify
from games.notifications.models import Kind, Notice

from . import wording
from .models import Ladder, Night, Result


def tell_results(
    night: Night, boxes: Iterable[Sequence[Result]], switched_off: Collection[int]
) -> None:
    text = _("%(game)s: your nightly entry is off, because you missed nights in a row")
    text %= {"game": night.board.title}
    url = reverse("ladders:ladder", args=[night.ladder_id])
    notify(
        *(notice for box in boxes for notice in _results(night, box)),
        *(_notice(player, f"entry off {night.pk}", text, url) for player in switched_off),
    )


def _results(night: Night, box: Sequence[Result]) -> Iterator[Notice]:
    url = box[0].entry.box.get_absolute_url()
    for result in box:
        text = f"{night.board.title}: {wording.outcome(result, len(box))}"
        yield _notice(result.entry.player_id, f"night {night.pk}", text, url)


def tell_inactive(ladder: Ladder, player: int) -> None:
    text = _("%(game)s: you ran out of time, so you are inactive on the ladder until you come back")
    key = f"inactive {ladder.game} {timezone.now().isoformat()}"
    notify(_notice(player, key, text % {"game": ladder}, ladder.get_absolute_url()))


def tell_champions(ladder: Ladder, month: date, players: Iterable[int]) -> None:
    text = _("%(game)s: you are the champion of %(month)s")
    text %= {"game": ladder, "month": date_format(month, "YEAR_MONTH_FORMAT")}
    url = reverse("ladders:past-season", args=[ladder.game, month])
    notify(*(_notice(player, f"champion {ladder.game} {month}", text, url) for player in players))


def _notice(player: int, key: str, text: str, url: str) -> Notice:
    return Notice(player_id=player, kind=Kind.TOURNAMENT, key=key, text=text, url=url)
