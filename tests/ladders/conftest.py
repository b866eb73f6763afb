import pytest


@pytest.fixture(autouse=True)
def in_utc(settings):
    """The site's zone is by default the machine's."""
    settings.SITE_TIME_ZONE = "UTC"
