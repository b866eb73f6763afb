"""Each game's judge, loaded when it is first needed."""

from functools import cache
from pkgutil import resolve_name
from typing import Any

from .judge import Judge

_JUDGES = {
    "cribbage": "games.bots.cribbage.judge:CribbageJudge",
    "mahe": "games.bots.mahe.judge:MaheJudge",
}


def coached_games() -> list[str]:
    return list(_JUDGES)


@cache
def judge_of(game: str) -> Judge[Any, Any]:
    judge: Judge[Any, Any] = resolve_name(_JUDGES[game])()
    return judge
