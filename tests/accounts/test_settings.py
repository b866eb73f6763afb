from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import AnonymousUser
from django.template import Context, Template
from django.test import RequestFactory
from django.utils import timezone

from games.players import actions, queries, signals
from games.players.middleware import PlayerMiddleware
from games.players.models import Player

from .people import PASSWORD, make, new_guest, who


def through_middleware(request, player):
    """The zone that a view would see."""
    request.user = player
    return PlayerMiddleware(lambda request: timezone.get_current_timezone_name())(request)


@pytest.mark.parametrize(
    ("cookie", "zone"),
    [("Asia/Tokyo", "Asia/Tokyo"), ("Asia/Calcutta", "Asia/Calcutta"), ("Mars/Base", "UTC")],
)
def test_a_visitor_sees_times_in_their_browsers_zone(cookie, zone):
    request = RequestFactory().get("/", HTTP_COOKIE=f"zone={cookie}")
    assert through_middleware(request, AnonymousUser()) == zone
    assert timezone.get_current_timezone_name() == "UTC"


def test_the_browsers_zone_is_kept_until_the_player_chooses_another(client, ada):
    client.cookies["zone"] = "Asia/Tokyo"
    client.get("/accounts/preferences/")
    assert who(client).time_zone == "Asia/Tokyo"
    chosen = {"time_zone": "America/Lima", "play_forced": "never", "go_to_next": "on"}
    page = client.post("/accounts/preferences/", chosen, follow=True)
    assert "this browser is set to Asia/Tokyo" in page.text
    ada.refresh_from_db()
    assert (ada.play_forced, ada.go_to_next, ada.show_tips) == ("never", True, False)
    assert through_middleware(RequestFactory().get("/"), ada) == "America/Lima"


def test_being_on_line_costs_a_move_nothing(django_assert_num_queries):
    player = make("Ada")
    with django_assert_num_queries(0):
        through_middleware(RequestFactory().post("/"), player)
    with django_assert_num_queries(1):
        for _ in range(3):
            through_middleware(RequestFactory().get("/"), player)
    assert list(queries.online()) == [player]
    with time_machine.travel(timezone.now() + timedelta(minutes=6)):
        assert not queries.online()


def test_a_player_who_keeps_visiting_stays_logged_in(client, ada):
    start = timezone.now()
    for days in (50, 100, 150):
        with time_machine.travel(start + timedelta(days=days)):
            assert client.get("/accounts/").status_code == 200


def test_a_block_works_both_ways_and_only_its_maker_lifts_it(client, ada):
    grace = make("Grace")
    for _ in range(2):
        client.post("/accounts/blocks/grace/add/")
    actions.unblock(grace, ada)
    assert (queries.blocked_ids(ada), queries.blocked_ids(grace)) == ({grace.pk}, {ada.pk})
    assert "Unblock" in client.get("/accounts/blocks/").text
    lifted = client.post("/accounts/blocks/Grace/remove/", {"next": "//other.example/"})
    assert (lifted.url, queries.blocked_ids(ada)) == ("/accounts/blocks/", set())
    assert "cannot block yourself" in client.post("/accounts/blocks/Ada/add/", follow=True).text


def test_declaring_a_bot_takes_the_password_and_is_announced_once(client, ada):
    heard = []

    def listen(player, **kwargs):
        heard.append(player.pk)

    signals.declared_bot.connect(listen)
    client.post("/accounts/bot/", {"password": "wrong"})
    assert not who(client).is_bot
    for _ in range(2):
        client.post("/accounts/bot/", {"password": PASSWORD})
    assert who(client).is_bot
    assert heard == [ada.pk]


@pytest.mark.parametrize("kind", ["guest", "bot", "demo"])
def test_a_name_carries_its_label_and_stays_text(kind):
    player = Player(username="<i>", kind=kind)
    html = Template("{% load players %}{% player_link p %}").render(Context({"p": player}))
    assert f'<bdi>&lt;i&gt;</bdi> <span class="badge">{kind}</span>' in html


def test_a_guest_is_offered_only_the_settings_that_they_have(client):
    new_guest(client)
    page = client.get("/accounts/preferences/").text
    assert 'href="/accounts/blocks/"' in page
    assert 'href="/accounts/"' not in page
