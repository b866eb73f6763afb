"""Ladder matches: starting them, and counting their results."""

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from games.matches.actions import arrange
from games.matches.models import Match, Pace, Seat
from games.matches.terms import DAY, Terms
from games.players.errors import Refused
from games.players.models import Player
from games.rules.game import TIMEOUT

from .. import notices, queries
from ..models import Challenge, Ladder, Member, RungChange
from .members import recount
from .rungs import locked, reordering, require_member

Reason = RungChange.Reason


def challenge(player: Player, game: str, opponent: Player, *, seen: int | None = None) -> Match:
    """Start a ladder match.

    `seen` is the last challenge of the player's that their page knew of. If they have
    challenged this opponent since, the request is a repeat, and gets that match.
    """
    with locked(game) as ladder:
        member = require_member(game, player)
        made = Challenge.objects.filter(ladder=ladder, challenger=player, defender=opponent)
        if seen is not None and (repeat := made.filter(pk__gt=seen).first()):
            return repeat.match
        target = queries.member(opponent, game)
        if target is None:
            raise Refused(_("%(name)s is not on this ladder.") % {"name": opponent})
        if bar := queries.Prospects(member).bar(target):
            raise Refused(
                _("You cannot challenge %(name)s. %(why)s") % {"name": opponent, "why": bar.why}
            )
        return start(ladder, member, target)


def start(ladder: Ladder, challenger: Member, defender: Member, *, paired: bool = False) -> Match:
    board = ladder.board
    terms = Terms(
        ladder.game,
        options=board.suggested_options(2),
        pace=Pace.CORRESPONDENCE,
        move_seconds=settings.LADDER_DAYS_A_MOVE * DAY,
        rated=True,
    )
    sitters = [challenger.player, defender.player]
    match = arrange(terms, sitters, occasion="ladder", skip=not board.rules.has_skill)
    Challenge.objects.create(
        ladder=ladder,
        match=match,
        challenger=challenger.player,
        defender=defender.player,
        paired=paired,
        made_at=timezone.now(),
    )
    if match.ended_at:
        settle(match)
    return match


def settle(match: Match) -> None:
    """Make the ladder agree with how a match stands. Safe to repeat, and in any order."""
    with locked(match.game) as ladder:
        challenge = Challenge.objects.select_related("match").filter(match=match).first()
        if challenge is None or challenge.match.ended_at is None:
            return
        finished = challenge.match.status == Match.Status.FINISHED
        if challenge.settled_at and challenge.counts == finished:
            return
        if finished:
            _count(ladder, challenge)
        elif challenge.counts:
            _take_back(ladder, challenge)
        challenge.counts = finished
        challenge.settled_at = challenge.settled_at or timezone.now()
        challenge.save()
        recount(ladder, challenge.challenger_id)
        recount(ladder, challenge.defender_id)


def _count(ladder: Ladder, challenge: Challenge) -> None:
    winner, loser = sorted(challenge.match.table, key=lambda seat: seat.rank or 0)
    if winner.rank == loser.rank:
        return
    challenge.winner_id = winner.player_id
    if challenge.for_rungs:
        _lift(ladder, winner, loser)
    member = Member.objects.filter(ladder=ladder, player=loser.player, inactive=False)
    if loser.withdrawal == TIMEOUT and member.update(inactive=True):
        assert loser.player_id
        notices.tell_inactive(ladder, loser.player_id)


def _lift(ladder: Ladder, winner: Seat, loser: Seat) -> None:
    assert winner.player_id and loser.player_id
    forfeit = loser.withdrawal and not loser.has_moved
    up, lost = Reason.FORFEIT if forfeit else Reason.WON, {loser.player_id: Reason.LOST}
    pair = winner.player_id, loser.player_id
    with reordering(
        ladder, up, Reason.PASSED, between=pair, special=lost, match=winner.match
    ) as order:
        if forfeit:  # The order ends at the loser, so this is never more than a win would give.
            order.move(pair[0], order.rungs[pair[0]] - settings.LADDER_FORFEIT_RUNGS)
        else:
            order.leapfrog(*pair)


def _take_back(ladder: Ladder, challenge: Challenge) -> None:
    """The winner goes down as many rungs as the win gave them. Later results stand."""
    gain = RungChange.objects.filter(match=challenge.match, player=challenge.winner).first()
    challenge.winner = None
    if gain and Member.objects.filter(ladder=ladder, player=gain.player, joined_at__lte=gain.at):
        with reordering(ladder, Reason.ANNULLED, Reason.ANNULLED, match=challenge.match) as order:
            order.move(gain.player_id, order.rungs[gain.player_id] + gain.climbed)
