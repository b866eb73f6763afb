"""Beggar-My-Neighbour deals in the usual notation, `--A-/K---`, and the record holders."""

import re

from msgspec import Struct

from .beggar import BeggarMyNeighbour
from .cards import PACK, Card
from .chance import RecordedChance
from .errors import BadDraw, quoted
from .records import Record

COURTS = {"A": "aces", "K": "kings", "Q": "queens", "J": "jacks"}
LONGEST_TEXT = 500


class RecordDeal(Struct, frozen=True):
    found_by: str
    year: int
    deal: str


# From Richard Mann's list of records. Casella's deal never ends (arXiv 2403.13855).
RECORD_DEALS = (
    RecordDeal("Paulhus", 1999, "------------KAQ----J------/-JQQK---K----JK--QA-A-JA--"),
    RecordDeal("Collins", 2006, "A-QK------Q----KA-----J---/-JAK----A--Q----J---QJ--K-"),
    RecordDeal("Nessler", 2012, "----Q------A--K--A-A--QJK-/-Q--J--J---QK---K----JA---"),
    RecordDeal("Rucklidge", 2014, "-J------Q------AAA-----QQ-/K----JA-----------KQ-K-JJK"),
    RecordDeal("Nessler", 2022, "---AJ--Q---------QAKQJJ-QK/-----A----KJ-K--------A---"),
    RecordDeal("Casella", 2024, "---K---Q-KQAJ-----AAJ--J--/----------Q----KQ-J-----KA"),
)


def parse_deal(text: str) -> tuple[tuple[Card, ...], ...]:
    """The piles, top first, with real cards standing in for the signs. Or `BadDraw`."""
    piles = _patterns(text)
    _check_pack(piles)
    # Any number card will do. These are spread out so that the game looks like a real one.
    numbers = [card for card in PACK if card[0] not in COURTS]
    supply = {court: [card for card in PACK if card[0] == court] for court in COURTS}
    supply["-"] = [numbers[place * 13 % len(numbers)] for place in range(len(numbers))]
    return tuple(tuple(supply[sign].pop() for sign in pile) for pile in piles)


def record_of_deal(text: str) -> Record:
    """The whole game that a deal leads to."""
    piles, game = parse_deal(text), BeggarMyNeighbour()
    outcomes = (" ".join(card for pile in piles for card in pile),)
    chance = RecordedChance(outcomes)
    state, _ = game.start(len(piles), {}, chance)
    moves = []
    while not state.ending:
        moves.append((state.turn, "flip"))
        state, _ = game.apply(state, state.turn, "flip", chance)
    return Record(game.name, game.version, len(piles), {}, outcomes, tuple(moves))


def _patterns(text: str) -> list[str]:
    if len(text) > LONGEST_TEXT:
        raise BadDraw(f"a deal is at most {LONGEST_TEXT} characters long")
    text = text.upper().strip().strip("\"'`“”‘’\ufeff")
    lines = re.split(r"[/|\\]" if re.search(r"[/|\\]", text) else r"[\r\n]+", text)
    text = "/".join(re.sub(r"\s", "", line) for line in lines)
    text = re.sub(r"10|[2-9T0._‐‑−]", "-", text)
    if stray := re.search(r"[^-–—AKQJ/]", text):
        raise BadDraw(f"{quoted(stray[0])} is not a card; write A, K, Q, J, or - for a number card")
    # Phones and word processors join hyphens into dashes, and do not agree on how many.
    readings = [
        text.replace("–", "-" * short).replace("—", "-" * long).split("/")
        for short, long in ((1, 1), (1, 2), (2, 2), (2, 3))
    ]
    return next((piles for piles in readings if len("".join(piles)) == len(PACK)), readings[0])


def _check_pack(piles: list[str]) -> None:
    if len(piles) not in BeggarMyNeighbour.seat_counts:
        raise BadDraw(f"a deal has two to four piles with / between them, not {len(piles)}")
    signs = "".join(piles)
    if len(signs) != len(PACK):
        raise BadDraw(f"a pack has {len(PACK)} cards, and this has {len(signs)}")
    for court, name in COURTS.items():
        if signs.count(court) != 4:
            raise BadDraw(f"a pack has 4 {name}, and this has {signs.count(court)}")
    size, odd = divmod(len(PACK), len(piles))
    dealt, given = [size + (seat < odd) for seat in range(len(piles))], list(map(len, piles))
    if given != dealt:
        sizes = ["/".join(map(str, some)) for some in (dealt, given)]
        raise BadDraw(f"the piles must hold {sizes[0]} cards, and these hold {sizes[1]}")
