import runpy
from datetime import time

import pytest
from django.core.exceptions import ImproperlyConfigured

pytestmark = pytest.mark.filterwarnings("ignore:.*found in sys.modules")


def read(monkeypatch, name, value):
    monkeypatch.setenv(f"GAMESITE_{name}", value)
    return runpy.run_module("gamesite.settings.ladders")


@pytest.mark.parametrize(("text", "hour"), [("4", time(4)), ("22.30", time(22, 30))])
def test_the_hour_is_read_as_people_write_it(monkeypatch, text, hour):
    assert read(monkeypatch, "NIGHTLY_AT", text)["NIGHTLY_AT"] == hour


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("NIGHTLY_AT", "25:00"),
        ("NIGHTLY_BOX_SIZE", "2"),
        ("LADDER_REACH_PERCENT", "forty"),
        ("RATING_SIGMA", "nan"),
        ("TIME_ZONE", "Europe"),
        ("TIME_ZONE", "../etc"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"GAMESITE_{name} must be .*, not '{value}'"):
        read(monkeypatch, name, value)
