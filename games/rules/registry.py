"""The games, by name and rules version."""

from .beggar import BeggarMyNeighbour
from .cribbage import Cribbage
from .errors import BadSetup, quoted
from .game import AnyGame
from .mahe import Mahe

_GAMES: dict[str, dict[int, AnyGame]] = {}


def register(game: AnyGame) -> None:
    _GAMES.setdefault(game.name, {})[game.version] = game


def game_names() -> list[str]:
    return list(_GAMES)


def get_game(name: str, version: int | None = None) -> AnyGame:
    """One version of a game's rules, by default the newest."""
    if name not in _GAMES:
        raise BadSetup(f"unknown game {quoted(name)}; the games are {', '.join(_GAMES)}")
    versions = _GAMES[name]
    if version is not None and version not in versions:
        raise BadSetup(f"unknown rules version {quoted(version)} of {name}")
    return versions[max(versions) if version is None else version]


register(Cribbage())
register(Mahe())
register(BeggarMyNeighbour())
