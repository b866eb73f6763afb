import re

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse

from games.api.actions import MOST_TOKENS, make_token
from games.api.models import Token
from games.api.v1 import api
from games.profiles.actions import delete_account
from tests.factories import make_player

PAGE = "/accounts/tokens/"
PASSWORD = "fifteen two, fifteen four"


@pytest.fixture
def owner(client, db):
    player = make_player("Owner", password=PASSWORD)
    client.force_login(player)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return player


def me(client, token):
    return client.get("/api/v1/me", headers={"Authorization": f"Bearer {token}"})


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(client, owner):
    response = client.post(PAGE, {"name": "<b>My bot", "scopes": ["play"]})
    text = re.search(r"parlour_\w{64}", response.text)[0]
    assert "no-store" in response["Cache-Control"]
    assert "<b>My" not in response.text
    assert text[8:] not in client.get(PAGE).text + str(
        [*Token.objects.values(), *client.session.items()]
    )
    assert me(client, text).json() == {
        "name": "Owner",
        "kind": "person",
        "scopes": ["read", "play"],
    }
    assert "Last used" in client.get(PAGE).text
    client.post(f"{PAGE}{Token.objects.get().pk}/revoke/")
    assert me(client, text).status_code == 401


def test_reloading_the_page_makes_no_second_token(client, owner):
    client.post(PAGE, {"name": "mine"})
    assert "already have a token" in client.post(PAGE, {"name": "mine"}).text
    assert owner.tokens.count() == 1


def test_a_player_has_only_so_many(client, owner):
    for number in range(MOST_TOKENS):
        make_token(owner, str(number), [])
    assert "Revoke one first" in client.post(PAGE, {"name": "more"}).text


def test_making_a_token_asks_for_the_password_and_then_carries_on(client, db):
    client.force_login(make_player(password=PASSWORD))
    asked = client.post(PAGE, {"name": "mine", "scopes": ["play", "tables"]})
    assert not Token.objects.exists()
    assert "new-token" in client.post(asked.url, {"password": PASSWORD}, follow=True).text
    assert Token.objects.get().scopes == ["read", "play", "tables"]


def test_a_guest_makes_none_and_nobody_revokes_anothers(client, owner, ann):
    client.post(f"{PAGE}{ann.player.tokens.get().pk}/revoke/")
    client.force_login(make_player(kind="guest"))
    assert "/accounts/signup/" in client.post(PAGE, {"name": "mine"}).url
    assert Token.objects.get().player == ann.player


def test_suspension_and_deletion_stop_a_token(ann, bob):
    type(ann.player).objects.filter(pk=ann.player.pk).update(is_active=False)
    delete_account(bob.player)
    ann.get("/me", 401)
    bob.get("/me", 401)
    assert not bob.player.tokens.exists()


def test_a_password_reset_revokes_every_token(client, ann):
    ann.player.refresh_from_db()
    key = {"uidb36": user_pk_to_url_str(ann.player)}
    key["key"] = default_token_generator.make_token(ann.player)
    form = client.get(reverse("account_reset_password_from_key", kwargs=key)).url
    client.post(form, {"password1": PASSWORD, "password2": PASSWORD})
    ann.get("/me", 401)


def test_a_cookie_is_no_token(client, owner):
    response = client.get("/api/v1/me")
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_a_bad_token_is_refused_even_where_none_is_needed(client, db):
    assert client.get("/api/v1/games", headers={"Authorization": "Bearer é"}).status_code == 401


def test_every_write_needs_a_scope_that_a_reading_token_lacks(caller, visitor):
    reading = caller(make_player(), scopes=[])
    writes = {
        path.removeprefix("/api/v1").replace("{match_id}", "x"): methods["post"]["x-scope"]
        for path, methods in api.get_openapi_schema()["paths"].items()
        if "post" in methods
    }
    assert (writes["/matches/x/moves"], writes["/matches"]) == ("play", "tables")
    for path, scope in writes.items():
        visitor.post(path, 401)
        assert f"“{scope}”" in reading.post(path, 403)["message"]
