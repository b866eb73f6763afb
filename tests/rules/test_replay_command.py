import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from .test_playthroughs import MATCHES, PLAYTHROUGHS


def run(*arguments, given=b""):
    return subprocess.run(
        [sys.executable, Path(__file__).parents[2] / "manage.py", "replay", *arguments],
        input=given,
        capture_output=True,
        env=os.environ | {"DJANGO_SETTINGS_MODULE": "gamesite.settings"},
        check=False,
    )


def lines(output):
    return [json.loads(line) for line in output.splitlines()]


def test_files_and_standard_input_give_one_line_a_record():
    done = run(PLAYTHROUGHS, "-", given=json.dumps(MATCHES[0], indent=2).encode("utf-16"))
    assert (done.returncode, done.stderr) == (0, b"")
    assert lines(done.stdout) == [match["expected"] for match in [*MATCHES, MATCHES[0]]]


def test_a_bad_record_is_named_after_the_lines_of_earlier_ones(tmp_path):
    file, good = tmp_path / "mine.jsonl", MATCHES[0]
    bad = good | {"moves": [*good["moves"][:2], [0, "dance"]]}
    file.write_text("\n".join(map(json.dumps, [good, bad, good])))
    done = run(file)
    assert (done.returncode, lines(done.stdout)) == (1, [good["expected"]])
    [message] = done.stderr.decode().splitlines()
    assert f"{file}: record 2: move 3: " in message


def test_no_file_is_wrong_usage():
    assert run().returncode == 2


@pytest.mark.parametrize(("name", "cause"), [("nothing.json", "No such file"), ("", "directory")])
def test_a_file_that_cannot_be_read_is_named(tmp_path, name, cause):
    with pytest.raises(CommandError, match=f"{name}: .*{cause}"):
        call_command("replay", str(tmp_path / name), stdout=io.StringIO())
