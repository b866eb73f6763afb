"""Some weeks in the life of an invented club, played through the actions that people use."""

import random
from collections.abc import Callable
from datetime import timedelta

import time_machine
from django.db import transaction
from django.utils import timezone

from games.bots import choose_move
from games.matches import actions as matches
from games.matches import boards, outbox
from games.matches.models import Match
from games.players.errors import Refused
from games.players.models import Player

from . import actions, queries, schedule
from .models import Night

BIRDS = (
    *("Wren", "Heron", "Robin", "Puffin", "Linnet", "Magpie", "Plover", "Swift", "Curlew", "Finch"),
    *("Kite", "Dipper", "Lapwing", "Merlin", "Osprey", "Pipit", "Raven", "Siskin", "Teal", "Tern"),
)
LEVELS = ("club", "beginner", "club", "beginner", "random")
SLIPS = 0.1  # Without some careless moves, two of one level would tie in every box.
TURNOUT = 0.85
CHALLENGES_A_DAY = 1


@transaction.atomic
def fill(players: int, nights: int, progress: Callable[[int], None]) -> None:
    """One transaction: a running site never sees the past, and a failure leaves nothing."""
    accounts = Player.objects.exclude(kind=Player.Kind.GUEST)
    if accounts.exclude(kind=Player.Kind.DEMO).exists():
        raise Refused("This site has real players. Use an empty GAMESITE_DATA_DIR for the demo.")
    if accounts.exists():
        raise Refused("This site already holds the demonstration.")
    Night.objects.all().delete()  # A site that has been started has opened some, for nobody.
    now = timezone.now()
    first = schedule.night_of(now) - timedelta(days=nights)
    with time_machine.travel(schedule.opening(first) - timedelta(hours=1)) as clock:
        club = Club(players)
        for number in range(nights):
            opens = schedule.opening(first + timedelta(days=number))
            clock.move_to(opens)
            club.run_night()
            for board in boards.every():
                clock.shift(timedelta(hours=club.dice.uniform(2, 6)))
                club.play_a_day(board)
            progress(number + 1)
    club.run_night()
    for board in boards.every():
        if match := club.challenge_someone(board.game):
            club.play(match, most=25)  # Left running, so that there is something to watch.
    outbox.deliver_all()


class Club:
    def __init__(self, size: int) -> None:
        self.dice = random.Random(1)
        self.levels: dict[Player, str] = {}
        for number, bird in enumerate(BIRDS[:size]):
            player = Player.objects.create_user(f"Demo {bird}", kind=Player.Kind.DEMO)
            self.levels[player] = LEVELS[number % len(LEVELS)]
        for board in boards.every():
            for player in self.dice.sample(list(self.levels), size):
                actions.join(player, board.game)

    def run_night(self) -> None:
        for board in boards.every():
            actions.run_night(board.game)
            # Whoever was switched off for missing nights comes back as a latecomer.
            for member in queries.by_rung(board.game).filter(entered=False):
                actions.set_entry(member.player, board.game, True)

    def play_a_day(self, board: boards.AnyBoard) -> None:
        for player in self.levels:
            if not board.box.together and self.dice.random() < TURNOUT:
                self.play(actions.play_tonight(player, board.game))
        for _ in range(CHALLENGES_A_DAY):
            if match := self.challenge_someone(board.game):
                self.play(match)
        outbox.deliver_all()

    def challenge_someone(self, game: str) -> Match | None:
        members = list(queries.by_rung(game))
        member = self.dice.choice(members[1:])
        bars = queries.Prospects(member).bars(members)
        targets = [target for target, bar in zip(members, bars, strict=True) if not bar]
        if not targets:
            return None
        return actions.challenge(member.player, game, self.dice.choice(targets).player)

    def play(self, match: Match, most: int = 10_000) -> None:
        while match.is_playing and match.move_count < most:
            seat = next(seat for seat in match.table if seat.on_turn)
            if seat.player is None:
                matches.play_bot(seat.pk, seat.decision)
                match = Match.objects.get(pk=match.pk)
                continue
            assert seat.number is not None
            view = match.rule_book.view(match.state, seat.number)
            moves = match.rule_book.choices(match.state)[seat.number]
            level = "random" if self.dice.random() < SLIPS else self.levels[seat.player]
            move = choose_move(match.game, level, view, moves, self.dice.getrandbits(32))
            match = matches.play(seat, seat.decision, move)
