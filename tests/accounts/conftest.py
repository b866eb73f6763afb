import pytest

from gamesite.settings import accounts

from .people import make


@pytest.fixture(autouse=True)
def fresh_limits(db, settings):
    settings.RATE_LIMITS = dict(accounts.RATE_LIMITS)


@pytest.fixture
def ada(client):
    """A player who is logged in to `client`."""
    player = make("Ada")
    client.force_login(player)
    return player


@pytest.fixture
def with_mail(settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"
    settings.SITE_URL = "https://parlour.example"
