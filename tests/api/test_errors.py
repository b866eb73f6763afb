import pytest

from games.matches import queries
from tests.factories import make_match


def test_an_unknown_address_and_a_wrong_method_have_the_same_shape(ann):
    assert ann.get("/nothing/here", 404)["code"] == "not_found"
    response = ann.client.delete("/api/v1/me")
    assert (ann.answer(response, 405)["code"], response["Allow"]) == ("method_not_allowed", "GET")


def test_a_crash_has_the_same_shape_and_gives_nothing_away(ann, monkeypatch):
    monkeypatch.setattr(queries, "waiting_for", lambda player: 1 / 0)
    ann.client.raise_request_exception = False
    assert ann.get("/me/waiting", 500) == {"code": "error", "message": "Internal Server Error."}


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ("{'game': 'mahe'}", 400, "straight double quotes"),
        ("[" * 100_000, 400, "nested deeper"),
        (b"\xff\xfe\xfd", 400, "not JSON"),
        ("[]", 422, "body: "),
        ("", 422, "body: Field required"),
        ('{"game": "\\ud800"}', 422, "game: "),
        ('{"game": "mahe", "options": {"\\ud800": 1}}', 409, "no option"),
        ('{"game": "mahe", "invite": ["a\\u0000"]}', 409, "Nobody here"),
    ],
    ids=lambda value: str(value)[:20],
)
@pytest.mark.both_databases
def test_a_bad_body_says_what_is_wrong(ann, body, status, cause):
    response = ann.client.post("/api/v1/matches", body, "application/json")
    assert cause in ann.answer(response, status)["message"]


@pytest.mark.parametrize(
    "query", [{"limit": 0}, {"limit": 101}, {"offset": 10**30}, {"offset": "x"}]
)
def test_paging_has_bounds(visitor, query):
    assert visitor.get("/tables", 422, **query)["message"].startswith(f"{next(iter(query))}: ")


@pytest.mark.both_databases
@pytest.mark.parametrize("path", ["/matches/%00", "/matches/é", "/players/%00", "/players/%ff"])
def test_an_odd_name_is_just_not_found(visitor, path):
    visitor.get(path, 404, key="\0")


def test_each_player_and_each_visitors_address_has_a_limit(ann, bob, visitor, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"api": "2/1m/player"}
    for caller in (ann, bob, visitor):
        caller.get("/games")
        caller.get("/games")
        response = caller.client.get("/api/v1/games")
        assert caller.answer(response, 429)["code"] == "limited"
        assert 0 < int(response["Retry-After"]) <= 60


def test_the_pages_limit_on_tables_holds_here_too(ann, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"tables": "1/1m/player"}
    ann.post("/matches", 201, game="mahe")
    ann.post("/matches", 429, game="mahe")


def test_a_cookie_does_not_open_a_private_match(ann, visitor):
    match = make_match("mahe", [ann.player, "club"], public=False)
    visitor.client.force_login(ann.player)
    visitor.get(f"/matches/{match.pk}", 404)
