"""`replay` and the manual's verifier, which shares no code with it, must agree."""

import runpy
from pathlib import Path

import pytest

from games.rules import BadRecord, game_names
from games.rules.records import from_record, replay, to_record

from .playing import random_record, setups
from .tampering import TAMPERINGS, tampered

verify = runpy.run_path(Path(__file__).parents[2] / "docs/examples/verify.py")["check"]


@pytest.mark.parametrize("setup", list(setups()), ids=str)
@pytest.mark.parametrize("leave", [0, 0.05])
def test_an_honest_match_is_verified(setup, leave, capsys):
    record = random_record(*setup, seed=str(setup), leave=leave)
    assert replay(record)["fair_deal"] == "verified"
    verify(from_record(record))
    assert f"All {len(record.chance)} draws follow" in capsys.readouterr().out


def assert_both_refuse(plain, cause="the proof fails"):
    with pytest.raises(BadRecord, match=cause):
        replay(to_record(plain))
    with pytest.raises(SystemExit, match="FAILED"):
        verify(plain)


@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize("how", TAMPERINGS)
def test_a_tampered_match_fails(game, how):
    assert_both_refuse(tampered(from_record(random_record(game, 3)), how))


def test_one_changed_die_is_named_though_the_match_is_legal():
    plain = from_record(random_record("mahe", stop_after=1))
    plain["chance"][1] = str(int(plain["chance"][1]) % 6 + 1)
    assert "fair_deal" not in replay(to_record(plain | {"fair_deal": None}))
    assert_both_refuse(plain, r"draw 2 \(seat 0 turn 1 die 1\)")


def test_fixed_seats_need_no_lots():
    plain = from_record(random_record("cribbage"))
    plain["fair_deal"]["lots"] = None
    verify(plain)
    assert replay(to_record(plain))["fair_deal"] == "verified"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"scheme": 2}, "unknown scheme 2"),
        ({"secret": "abc"}, "secret must be 64 hexadecimal digits"),
        ({"commitment": None}, "commitment must be 64 hexadecimal digits"),
        ({"words": ["two\nlines", ""]}, "words must be a list"),
        ({"words": ["zebra"]}, "1 words for 2 seats"),
        ({"lots": [True, False]}, "lots must be a list of seats"),
    ],
)
def test_a_malformed_proof_is_refused_rather_than_ignored(changes, cause):
    plain = from_record(random_record("cribbage", stop_after=0))
    plain["fair_deal"] |= changes
    with pytest.raises(BadRecord, match=cause):
        replay(to_record(plain))
