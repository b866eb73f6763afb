"""Check a downloaded match: python verify.py RECORD.json. Needs only the standard library."""

import hashlib
import hmac
import itertools
import json
import sys
from pathlib import Path

PACK = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]


def numbers(key, label):
    for counter in itertools.count():
        block = hmac.digest(key, f"{label}:{counter}".encode(), "sha256")
        yield from (int.from_bytes(block[at : at + 4], "big") for at in range(0, 32, 4))


def draw(key, label, pool, count):
    pool, stream = list(pool), numbers(key, label)
    for place in range(count):
        left = len(pool) - place
        other = place + next(n for n in stream if n < 2**32 - 2**32 % left) % left
        pool[place], pool[other] = pool[other], pool[place]
    return pool[:count]


def mahe_draws(key, moves):
    yield draw(key, "eggs", sorted("123456" * 4), 20)
    turns, roller, dice = {}, None, []
    for seat, move in moves:
        if move == "roll":
            if not dice:
                roller, turns[seat] = seat, turns.get(seat, 0) + 1
            die = draw(key, f"seat {roller} turn {turns[roller]} die {len(dice) + 1}", "123456", 1)
            dice.append(int(die[0]))
            yield die
        gone = move in ("resign", "timeout") and seat == roller
        if move == "stop" or gone or sum(dice) >= 7 or len(dice) == 3:
            dice = []


def check(record):
    proof, seats, chance = record["fair_deal"], record["seats"], record["chance"]
    secret = bytes.fromhex(proof["secret"])
    if hashlib.sha256(secret).hexdigest() != proof["commitment"]:
        sys.exit("FAILED: the secret does not match the commitment")
    words = "".join("\n" + word for word in sorted(proof["words"]) if word)
    key = hmac.digest(secret, words.encode(), "sha256")
    if proof["lots"] not in (None, draw(key, "seats", range(seats), seats)):
        sys.exit("FAILED: the lots for seats differ")
    if record["game"] == "mahe":
        draws = list(mahe_draws(key, record["moves"]))
    elif record["game"] == "cribbage":
        draws = [draw(key, f"deal {n + 1}", PACK, 4 * seats + 5) for n in range(len(chance) or 1)]
    else:
        draws = [draw(key, "deal 1", PACK, 52)]
    for number, (ours, theirs) in enumerate(itertools.zip_longest(draws, chance), 1):
        if ours is None or " ".join(ours) != theirs:
            sys.exit(f"FAILED: draw {number} differs")
    print(f"All {len(draws)} draws follow from the commitment {proof['commitment']}")
    print(f"and the words {proof['words']}. Compare these with what you saw at the table.")


if __name__ == "__main__":
    check(json.loads(Path(sys.argv[1]).read_bytes()))
