import pytest
from django.test import Client

from games.api.actions import make_token
from games.api.models import Scope
from tests.factories import make_player


class Caller:
    """A program with a token, or with none."""

    def __init__(self, player=None, scopes=Scope.values):
        self.player = player
        self.token = player and make_token(player, f"test {player.tokens.count()}", scopes)
        headers = {"Authorization": f"Bearer {self.token}"} if player else {}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def get(self, path, status=200, **query):
        return self.answer(self.client.get(f"/api/v1{path}", query), status)

    def post(self, path, status=200, **body):
        response = self.client.post(f"/api/v1{path}", body or "", "application/json")
        return self.answer(response, status)

    def answer(self, response, status):
        assert response.status_code == status, response.text
        assert status < 400 or list(response.json()) == ["code", "message"]
        return response.json()


@pytest.fixture
def caller(db):
    return Caller


@pytest.fixture
def ann(caller):
    return caller(make_player("Ann"))


@pytest.fixture
def bob(caller):
    return caller(make_player("Bob"))


@pytest.fixture
def visitor(caller):
    return caller()


@pytest.fixture
def token_on(site):
    """Makes a token on the real server, for a new player of this name."""

    def make(name, kind="person"):
        source = """
            from games.api.actions import make_token
            make_token(Player.objects.create(username=name, kind=kind), "test", ["play", "tables"])
        """
        return site.run(source, name=name, kind=kind)

    return make
