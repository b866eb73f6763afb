import socket

import pytest

from games.notifications import actions
from games.notifications.tasks import sweep
from tests.factories import make_player
from tests.notices.people import reader
from tests.notices.servers import MailServer, PushService


@pytest.fixture
def later(clock, tasks):
    """Lets time pass, and then the background work run."""

    def wait(until=None, **span):
        tasks.run()
        clock.wait_until(until) if until else clock.wait(**span)
        tasks.run()
        sweep()
        tasks.run()

    return wait


@pytest.fixture
def smtp(settings):
    with MailServer() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        settings.ACCOUNT_EMAIL_VERIFICATION = "optional"
        yield server


@pytest.fixture
def push_service(settings, monkeypatch):
    """The only push service that the site knows, for the length of a test."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with PushService() as service:
        settings.PUSH_SERVICES = [service.url]
        yield service


@pytest.fixture
def no_network(monkeypatch):
    def refuse(*arguments, **options):
        pytest.fail(f"A connection was about to be made: {arguments}")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)


@pytest.fixture
def ann(clock):
    return reader("Ann")


@pytest.fixture
def bob(clock):
    """He has no address and no device, so whatever is sent is Ann's."""
    return make_player("Bob")


@pytest.fixture
def phone(ann, push_service):
    subscription = push_service.subscribe()
    actions.add_device(ann, "Phone", **subscription.fields)
    return subscription
