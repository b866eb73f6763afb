"""A night with a little of everything in it, and what one clean run makes of it."""

from games.ladders import actions, queries
from games.ladders.models import Member, Night, Result
from games.matches.models import Match
from games.notifications.models import Kind, Notice

from .club import CRIBBAGE, assert_histories_add_up, boxes, club, letter, named, order, score


def busy_evening():
    club("ABCDEF", entered=True)
    club("GH")
    members = Member.objects.filter(ladder=CRIBBAGE)
    members.filter(player=named("G")).update(inactive=True)
    members.filter(player=named("A")).update(missed=1)
    members.filter(player__in=[named("E"), named("F")]).update(wants_pairing=True)
    score(C=-4, D=9, E=1, F=2)
    actions.play_tonight(named("B"), CRIBBAGE)
    return queries.open_night(CRIBBAGE)


def outcome():
    assert_histories_add_up()
    nights = Night.objects.filter(ladder=CRIBBAGE)
    season = queries.by_season(CRIBBAGE, queries.current_month(CRIBBAGE))
    told = Notice.objects.filter(kind=Kind.TOURNAMENT).exclude(key__startswith="champion")
    return {
        "nights": [f"{night.stage} {night.entrants} {night.pairing_due}" for night in nights],
        "order": order(),
        "form": [member.form for member in queries.by_rung(CRIBBAGE)],
        "results": Result.objects.count(),
        "season": sorted(f"{letter(s.player)} {s.wins} {s.beaten} {s.played}" for s in season),
        "told": "".join(sorted(letter(notice.player) for notice in told)),
        "boxes": boxes(),
        "sealed": Match.objects.filter(sealed=True).count(),
        "running": list(Match.objects.filter(ended_at=None).values_list("occasion", flat=True)),
    }


AFTER_THE_CLOSE = {
    "nights": ["open 0 False", "closed 6 False"],
    "order": "DCABFEHG",
    "form": ["1", "2", "", "", "1", "2", "", ""],
    "results": 6,
    "season": ["C 0 2 1", "D 1 3 1", "E 0 0 1", "F 1 1 1"],
    "told": "AABCDEF",
    "boxes": ["BCD", "EF"],
    "sealed": 0,
    "running": ["ladder"],
}
