"""Released rules are frozen: whole matches, one for each way to end, must replay as they did.

They were played at random by these rules, so they show a change, not that the rules are right.
Add a line for a new game or version; never edit one.
"""

import json
from pathlib import Path

import pytest

from games.rules import game_names
from games.rules.records import replay, to_record

PLAYTHROUGHS = Path(__file__).with_name("playthroughs.jsonl")
MATCHES = [json.loads(line) for line in PLAYTHROUGHS.read_text().splitlines()]


@pytest.mark.parametrize("match", MATCHES, ids=lambda match: f"{match['game']}: {match['title']}")
def test_a_whole_match_replays_as_recorded(match):
    assert replay(to_record(match)) == match["expected"]


def test_every_game_has_a_playthrough():
    assert {match["game"] for match in MATCHES} == set(game_names())
