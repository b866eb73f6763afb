import io
import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

PILE = "3 6 1 2 4 5 3 6 1 2 4 5 3 6 1 2 4 5 3 6"
HAND = "5D 3S 2S KD 5H 5C"


def mahe(die="2", moves=((0, "roll"),)):
    record = {"format": 1, "game": "mahe", "rules": 1, "seats": 2}
    return record | {"chance": [PILE, die], "moves": moves}


def request(**changes):
    return {"record": mahe(), "seat": 0, "level": "club", "seed": 1} | changes


@pytest.fixture
def ask(monkeypatch, capsys):
    def ask(*lines, encoding="utf-8"):
        text = "\r\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode(encoding))))
        call_command("advise")
        return [json.loads(line)["move"] for line in capsys.readouterr().out.splitlines()]

    return ask


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_line_gets_its_answer(ask, encoding):
    answers = ask(request(), "", request(record=mahe("4"), note="ignored"), encoding=encoding)
    assert answers == ["roll", "stop"]


def test_the_level_and_seed_may_be_left_out(ask):
    assert ask({"record": mahe("1"), "seat": 0}) == ["roll"]


def test_cards_that_the_seat_cannot_see_do_not_change_the_answer(ask):
    record = {"format": 1, "game": "cribbage", "rules": 1, "seats": 2, "moves": []}
    first, second = ask(
        *(
            request(record=record | {"chance": [f"{HAND} {hidden}"]}, seat=1, level="expert")
            for hidden in ("QH TC 5S QS 9H JH KC", "AC 2C 3C 4C 6D 7D AS")
        )
    )
    assert first == second
    assert first.startswith("discard ")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("roll?", "not JSON"),
        ("[1]", "must be a JSON object"),
        ({"seat": 0}, '"record" is missing'),
        ({"record": mahe()}, '"seat" is missing'),
        (request(seat="0"), '"seat" must be a whole number'),
        (request(seat=True), '"seat" must be a whole number'),
        (request(seed=1.5), '"seed" must be a whole number'),
        (request(seat=-1), "there is no seat -1"),
        (request(seat=1), "not seat 1's turn; the match waits for seat 0"),
        (request(level=["club"]), "unknown level"),
        (request(record=mahe("9")), "in the record, move 1: draw 2"),
        (request(record=mahe(moves=[[0, "roll"], [1, "resign"]])), "the match is over"),
        pytest.param('{"record": "' + "x" * 3_000_000, "longer than the limit", id="long"),
    ],
)
def test_a_bad_line_is_named_after_the_earlier_ones_are_answered(ask, capsys, line, cause):
    with pytest.raises(CommandError, match=f"line 2: .*{cause}"):
        ask(request(), line)
    assert capsys.readouterr().out == '{"move": "roll"}\n'


def test_it_answers_before_the_input_ends_and_needs_no_database(tmp_path):
    environment = os.environ | {"GAMESITE_DATA_DIR": str(tmp_path)}
    for name in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL"):
        environment.pop(name, None)
    with subprocess.Popen(
        [sys.executable, "manage.py", "advise"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=environment,
    ) as adviser:
        for die, move in (("3", "roll"), ("5", "stop")):
            print(json.dumps(request(record=mahe(die))), file=adviser.stdin, flush=True)
            assert json.loads(adviser.stdout.readline()) == {"move": move}
    assert adviser.returncode == 0
    assert not list(tmp_path.glob("*.sqlite*"))
