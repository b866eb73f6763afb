"""Playing cribbage in a browser, as a person does."""

import time

from playwright.sync_api import Error

CONTINUE = "[data-continue]"
READY = ".crib.ready:not(.staging) .live"
PATIENCE = 600


def without_pauses(page):
    page.context.add_cookies(
        [{"name": "pace", "value": "instant", "domain": "127.0.0.1", "path": "/"}]
    )
    page.emulate_media(reduced_motion="reduce")


def start(site, sitters, until="True", seed=3, **terms):
    """The address of a match that `club` has played on until something is true of its state."""
    return site.run(
        """
        from games.bots import LEVELS, choose_move
        from tests.factories import *
        def sitter(name):
            return name if name in LEVELS else Player.objects.filter(username=name).first() or make_player(name)
        match = make_match("cribbage", [sitter(name) for name in sitters], seed=seed, **terms)
        while match.is_playing and not eval(until, {"state": match.state}):
            seat = next(seat for seat in match.table if seat.on_turn)
            view = match.rule_book.view(match.state, seat.number)
            match = actions.play(seat, seat.decision, choose_move("cribbage", "club", view, legal_moves(seat), 1))
        match.seats.update(seen=match.move_count)
        match.get_absolute_url()
        """,  # noqa: E501
        sitters=sitters,
        until=until,
        seed=seed,
        terms=terms,
    )


def tap(page, selector, nth=0):
    """A real click of the mouse. A swap may take the target away first, and that is no fault."""
    try:
        page.locator(selector).nth(nth).click(timeout=3000, force=True, position={"x": 12, "y": 20})
    except Error:
        return


def take_turn(page):
    """Do the next thing that the table asks for. False if it asks for nothing."""
    asks = page.evaluate(
        """([ready, more]) => {
          const has = (selector) => document.querySelector(selector) !== null;
          if (has(more)) return "continue";
          if (!has(ready) || has("#play .pressed")) return "";
          if (has("#crib-discard")) return has("#crib-discard:enabled") ? "confirm" : "choose";
          return has(".live .crib-hand :enabled") ? "play" : "";
        }""",
        [READY, CONTINUE],
    )
    targets = {
        "continue": CONTINUE,
        "choose": ".live .crib-hand input:not(:checked)",
        "confirm": "#crib-discard",
        "play": ".live .crib-hand button:enabled",
    }
    if asks:
        tap(page, targets[asks])
    return bool(asks)


def is_over(page):
    return page.locator("#table:not(.telling) .ending").count() > 0


def play_to_the_end(*pages, turn=take_turn):
    deadline = time.monotonic() + PATIENCE
    while not all(map(is_over, pages)):
        assert time.monotonic() < deadline, [page.inner_text("#play") for page in pages]
        if not any([turn(page) for page in pages]):  # noqa: C419
            pages[0].wait_for_timeout(40)
