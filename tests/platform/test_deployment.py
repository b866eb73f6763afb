"""Settings, and the files that deploy the site. No test starts a container."""

import re

import pytest

from gamesite.celery import QUEUES
from tests.support.club import WORKERS
from tests.support.environment import ROOT, site_variables


def test_every_variable_is_in_the_docs():
    docs = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    missing = [
        name for name in site_variables() if f"{name.removeprefix('GAMESITE_')}`" not in docs
    ]
    assert missing == []


def test_compose_runs_the_workers_that_are_tested_and_they_take_every_queue():
    queues = re.findall(r'\[worker, --queues, "?([a-z,]+)', (ROOT / "compose.yaml").read_text())
    assert tuple(queues) == WORKERS
    assert sorted(",".join(queues).split(",")) == sorted(QUEUES)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://ann:sesame@127.0.0.1/site"),
        ("REDIS_URL", "redis://:sesame@127.0.0.1:port"),
        ("EMAIL_URL", "smtp://ann:sesame@"),
        ("SITE_URL", "https://games.example.org/parlour"),
        ("GAMESITE_WEB_THREADS", "0"),
        ("GAMESITE_LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_variable_is_named_without_its_password(make_site, name, value):
    said = make_site(start=False, tables=False).refusal("check", **{name: value})
    assert said.startswith(f"{name} ")
    assert "sesame" not in said
