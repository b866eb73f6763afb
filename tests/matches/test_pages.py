import re

import pytest
from django.urls import reverse

from games.matches.models import Match
from games.rules import game_names
from tests.factories import legal_moves, make_player, play_out, reload

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", game_names())
def test_every_page_of_a_match_against_the_computer(client, tasks, game):
    for name in ("home", "lobby"):
        assert client.get(reverse(f"matches:{name}")).status_code == 200
    client.force_login(make_player())
    for name in ("rules", "new-table"):
        assert client.get(reverse(f"matches:{name}", args=[game])).status_code == 200
    page = client.post(reverse("matches:play-computer", args=[game]), follow=True)
    match = Match.objects.get()
    assert page.redirect_chain == [(match.get_absolute_url(), 302)]
    tasks.run()
    (seat,) = reload(match).people
    form = {"decision": seat.decision, "move": legal_moves(seat)[0]}
    swap = client.post(reverse("matches:move", args=[match.pk]), form, HTTP_HX_REQUEST="true")
    assert re.search(r'hx-swap-oob="innerHTML:#play"', swap.text)
    assert reload(match).people[0].has_moved
    assert match.get_absolute_url() in client.get("/").text
    play_out(match)
    for name in ("match", "log", "replay"):
        assert client.get(reverse(f"matches:{name}", args=[match.pk])).status_code == 200
    for name in ("home", "lobby", "vacation"):
        assert client.get(reverse(f"matches:{name}")).status_code == 200
