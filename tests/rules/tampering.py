"""Ways to falsify a record that leave it a legal match, so that only its proof can object."""

import copy
import hashlib


def _another_secret(record):
    record["fair_deal"]["secret"] = "00" * 32


def _another_secret_and_commitment(record):
    _another_secret(record)
    record["fair_deal"]["commitment"] = hashlib.sha256(bytes(32)).hexdigest()


def _another_word(record):
    record["fair_deal"]["words"][0] += "x"


def _other_lots(record):
    lots = record["fair_deal"]["lots"]
    lots.append(lots.pop(0))


def _a_stacked_draw(record):
    cards = record["chance"][0].split()
    other = next(place for place, card in enumerate(cards) if card != cards[0])
    cards[0], cards[other] = cards[other], cards[0]
    record["chance"][0] = " ".join(cards)


TAMPERINGS = {
    "secret": _another_secret,
    "secret and commitment": _another_secret_and_commitment,
    "word": _another_word,
    "lots": _other_lots,
    "draw": _a_stacked_draw,
}


def tampered(record, how):
    record = copy.deepcopy(record)
    TAMPERINGS[how](record)
    return record
