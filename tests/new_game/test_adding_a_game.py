"""The guide in docs/architecture.md, followed: a fourth game needs only to be registered."""

import copy
import json
import re
from pathlib import Path

import pytest
from django.core.management import call_command

from games import bots, rules
from games.bots import arena
from games.ladders import actions as ladders
from games.ladders.models import Member, Night, Rating
from games.matches import boards
from games.matches.models import Match
from games.rules.reading import read_record
from games.rules.records import replay
from tests.factories import make_player, play_out, reload
from tests.notices.people import client_of

from .pig import Pig, PigBoard

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def pig(monkeypatch, settings):
    for module, name in ((rules.registry, "_GAMES"), (bots.registry, "_BOTS"), (boards, "_BOARDS")):
        monkeypatch.setattr(module, name, dict(getattr(module, name)))
    templates = copy.deepcopy(settings.TEMPLATES)
    templates[0]["DIRS"].append(Path(__file__).parent / "templates")
    settings.TEMPLATES = templates

    rules.register(Pig())
    bots.register("pig", "tests.new_game.pig:PigBot")
    boards.register(PigBoard())


def test_it_is_offered_played_replayed_and_exported(client, tasks):
    assert "Roll as often as you dare." in client.get("/").text
    assert "The first to 20 wins." in client.get("/rules/pig/").text
    assert "/rules/pig/" in client.get("/ladders/").text
    assert "pig" in json.dumps(client.get("/api/v1/games").json())

    address = client.post("/play/pig/computer/").url
    match = Match.objects.get()
    while tasks.run() or reload(match).is_playing:
        page = client.get(address).text
        if buttons := re.findall(r'name="move" value="(\w+)"', page):
            decision = re.search(r'name="decision" value="(\d+)"', page)[1]
            client.post(f"{address}move/", {"decision": decision, "move": buttons[-1]})

    match = reload(match)
    ending = client.get(address).text
    assert "Computer rolled" in ending
    for link in re.findall(rf'href="({address}[^"]+)"', ending):
        assert client.get(link).status_code == 200, link
    exported = read_record(client.get(f"{address}record.json").content)
    assert replay(exported)["ranks"] == [seat.rank for seat in match.table]
    assert max(seat.score for seat in match.table) >= 20
    call_command("verify")


def test_it_has_a_ladder_a_rating_and_a_nightly_tournament(clock):
    top, climber = make_player("Top"), make_player("Climber")
    for player in (top, climber):
        client_of(player).post("/ladders/pig/join/", {"enter": "on"})
    client_of(climber).post("/ladders/pig/challenge/", {"opponent": "Top"})
    match = play_out(Match.objects.get())
    winner = next(seat.player for seat in match.table if seat.rank == 1)
    assert Member.objects.get(ladder="pig", rung=1).player == winner
    assert Rating.objects.filter(game="pig", matches=1).count() == 2
    assert "Pig ladder" in client_of(top).get("/players/Top/").text

    boxed = [play_out(ladders.play_tonight(player, "pig")) for player in (top, climber)]
    clock.wait(days=1)
    assert ladders.run_night("pig")
    night = Night.objects.earliest("date")
    results = client_of(top).get(f"/ladders/pig/nights/{night.date}/1/").text
    assert all(match.get_absolute_url() in results for match in boxed)


def test_the_arena_plays_it():
    assert arena.run(arena.Contest("pig", ("club", "random")), 200).win_share[0] > 0.5
