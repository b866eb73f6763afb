"""The table as it stands, and as it stood at each thing that the viewer has yet to see.

One request can bring a card, a go, three counts and a new deal. The page shows them one
after another, and each is a whole table drawn here, so that the page needs no rules.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.rules import Event
from games.rules.cribbage import View
from games.rules.cribbage import events as e
from games.rules.cribbage.deal import hand_size, sides
from games.rules.cribbage.scoring import LIMIT, count_of, total
from games.rules.cribbage.state import Cards, Play
from games.rules.game import with_item

from ..scene import Scene
from .words import play_call

MOST_BEATS = 14


@dataclass(frozen=True)
class Call:
    seat: int
    text: str
    points: int = 0
    cards: Cards = ()


@dataclass(frozen=True)
class Table:
    scores: tuple[int, ...]
    back_pegs: tuple[int, ...]
    dealer: int
    deal: int = 0
    hand: Cards = ()
    hand_sizes: tuple[int, ...] = ()
    crib_size: int = 0
    starter: str | None = None
    plays: tuple[Play, ...] = ()
    spent: int = 0  # the plays that belong to earlier counts
    said_go: tuple[int, ...] = ()
    call: Call | None = None
    shown: e.Shown | None = None
    beat: int = 0  # rises through the match, so the page can tell what it has already shown
    kind: str = ""  # what just happened, which sets the sound and the pause
    fresh: bool = False

    @property
    def count(self) -> int:
        return count_of(play.card for play in self.plays[self.spent :])


def tables(scene: Scene[View]) -> tuple[Table, list[Table], list[Table]]:
    """The table now, the beats that lead up to it, and the counts of the latest show."""
    view = scene.view
    beats = list(_beats(scene))
    now = Table(
        scores=view.scores,
        back_pegs=view.back_pegs,
        dealer=view.dealer,
        deal=view.deal,
        hand=view.hand,
        hand_sizes=view.hand_sizes,
        crib_size=view.crib_size,
        starter=view.starter,
        plays=view.plays,
        spent=len(view.plays) - len(view.pile),
        said_go=view.said_go,
    )
    show = _latest_show(beats)
    if beats and not view.showing:
        last = beats[-1]
        now = replace(now, call=last.call, shown=last.shown if scene.over else None)
        if last.spent == now.spent and not last.shown and not scene.over:
            now = replace(now, beat=last.beat, kind=last.kind, fresh=last.fresh)
            beats.pop()
    # A show is offered until its reader discards; the page knows whether it has been read.
    unread = {one.beat for one in show} if view.phase == "discard" and scene.moves else set()
    due = [beat for beat in beats if beat.fresh or beat.beat in unread]
    return now, [] if scene.replay else due[-MOST_BEATS:], show


def _latest_show(beats: Sequence[Table]) -> list[Table]:
    counts = [beat for beat in beats if beat.kind == "show"]
    latest: list[Table] = []
    for count in reversed(counts):
        if count.dealer != counts[-1].dealer:
            break
        latest.insert(0, count)
    return latest


def _beats(scene: Scene[View]) -> Iterator[Table]:
    history = scene.history
    table = _before(scene)
    place = 0
    for index, happening in enumerate(history):
        place = place + 1 if index and history[index - 1].number == happening.number else 1
        table = _after(table, happening.event, scene.me)
        following = history[index + 1].event if index + 1 < len(history) else None
        # A card and what it scores are one beat. A history may also begin in mid-deal.
        joined = isinstance(following, e.Received) or (
            isinstance(following, e.Pegged) and bool(following.items[0].cards)
        )
        if table.kind and not joined and (table.hand_sizes or table.shown):
            yield replace(table, beat=happening.number * 100 + place, fresh=happening.fresh)
        if not joined:
            ended = table.count == LIMIT or (table.kind == "peg" and not _called_cards(table))
            table = replace(table, kind="")
            if ended:
                table = replace(table, spent=len(table.plays), said_go=())


def _called_cards(table: Table) -> Cards:
    return table.call.cards if table.call else ()


def _before(scene: Scene[View]) -> Table:
    """The pegs and the dealer as they were where the history begins."""
    view = scene.view
    seats = len(view.scores)
    scores, backs, dealer = view.scores, view.back_pegs, view.dealer
    for happening in reversed(scene.history):
        event = happening.event
        if isinstance(event, e.Dealt):
            dealer = (event.dealer - 1) % seats
        elif isinstance(event, e.Pegged | e.Shown | e.Muggins):
            points = total(event.items) if isinstance(event, e.Pegged) else event.points
            won = event.score == view.target
            before = view.back_pegs[event.seat] if won else event.score - points
            scores = _for_side(scores, event.seat, before)
            backs = _for_side(backs, event.seat, before)
    return Table(scores, backs, dealer)


def _for_side(values: tuple[int, ...], seat: int, value: int) -> tuple[int, ...]:
    side = sides(len(values))
    return tuple(value if side[n] == side[seat] else old for n, old in enumerate(values))


def _peg(table: Table, seat: int, score: int) -> Table:
    if score == table.scores[seat]:
        return table
    backs = _for_side(table.back_pegs, seat, table.scores[seat])
    return replace(table, scores=_for_side(table.scores, seat, score), back_pegs=backs)


def _take(table: Table, seat: int, number: int, cards: Cards = ()) -> Table:
    sizes = table.hand_sizes
    return replace(
        table,
        hand=tuple(card for card in table.hand if card not in cards),
        hand_sizes=sizes and with_item(sizes, seat, sizes[seat] - number),
    )


def _after(table: Table, event: Event, me: int | None) -> Table:
    seats = len(table.scores)
    match event:
        case e.Dealt(deal, dealer):
            dealt = Table(table.scores, table.back_pegs, dealer, deal, kind="deal")
            return replace(dealt, hand_sizes=(hand_size(seats),) * seats, crib_size=int(seats == 3))
        case e.Received(seat, cards) if seat == me:
            return replace(table, hand=cards)
        case e.Discarded(seat):
            given = hand_size(seats) - 4
            return replace(_take(table, seat, given), crib_size=table.crib_size + given)
        case e.Gave(seat, cards):
            return _take(table, seat, 0, cards)
        case e.StarterTurned(card):
            return replace(table, starter=card, kind="card")
        case e.Played(seat, card, count):
            plays = (*table.plays, Play(seat, card, count))
            return replace(_take(table, seat, 1, (card,)), plays=plays, call=None, kind="card")
        case e.SaidGo(seat):
            call = Call(seat, _("Go"))
            return replace(table, said_go=(*table.said_go, seat), call=call, kind="go")
        case e.Pegged(seat, items, score):
            cards = tuple(card for item in items for card in item.cards)
            call = Call(seat, play_call(items), total(items), cards)
            return replace(_peg(table, seat, score), call=call, kind="peg")
        case e.Shown(seat=seat, score=score, starter=starter):
            table = _peg(table, seat, score)
            return replace(table, shown=event, starter=starter, call=None, kind="show")
        case e.Muggins(seat, points, score):
            call = Call(seat, _("Muggins!") if points else _("Muggins? Nothing missed"), points)
            return replace(_peg(table, seat, score), call=call, kind="muggins")
    return table
