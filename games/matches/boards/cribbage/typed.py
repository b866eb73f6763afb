"""Cards as people type them into the hand counter and the discard analyser."""

import re
import unicodedata
from collections import Counter

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.rules.cards import RANKS, SUITS, Card, parse_card, words_of

from .words import signs

CARD = f"[{RANKS}][{SUITS}]?"
_RANK_WORDS = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"
_SPELT = {
    **dict(zip(_RANK_WORDS.split(), RANKS, strict=True)),
    **dict(zip(("CLUBS", "DIAMONDS", "HEARTS", "SPADES"), SUITS, strict=True)),
    **{f"1{suit}": f"A{suit}" for suit in ("", *SUITS)},
    "OF": "",
    "AND": "",
}


def read_cards(text: str) -> list[Card]:
    """In the order given. They may be run together, spelt out, or without their suits."""
    words = words_of(re.sub(r"[-;/|+.\u200b\ufeff]", " ", unicodedata.normalize("NFKC", text)))
    short = " ".join(filter(None, (_SPELT.get(word, word) for word in words)))
    # A suit on its own belongs to the rank before it.
    words = re.sub(rf" (?=[{SUITS}](?: |$))", "", short).split()
    for word in words:
        if not re.fullmatch(f"({CARD})+", word):
            message = _("“%(word)s” is not a card. Write a rank and a suit, such as 5H or 10D.")
            raise ValidationError(message, params={"word": word})
    names = re.findall(CARD, " ".join(words))
    for name, count in Counter(names).items():
        if count > 1 and len(name) == 2:
            message = _("%(card)s is there twice.")
            raise ValidationError(message, params={"card": signs([name])})
    # The last card first, so that a jack can keep clear of its suit.
    for place in reversed(range(len(names))):
        if len(names[place]) == 1:
            names[place] += _plainest_suit(names, place)
    return [parse_card(name) for name in names]


def _plainest_suit(names: list[str], place: int) -> str:
    """A suit that invents no flush, and no nobs with the last card."""
    rank = names[place]
    free = [suit for suit in SUITS if rank + suit not in names]
    if not free:
        raise ValidationError(_("A pack has only four cards of a rank."))
    used = Counter(name[1:] for name in names)

    def makes_nobs(suit: str) -> bool:
        if place == len(names) - 1:
            return f"J{suit}" in names
        return rank == "J" and names[-1].endswith(suit)

    return min(free, key=lambda suit: (makes_nobs(suit), used[suit]))
