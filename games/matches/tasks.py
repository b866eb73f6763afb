"""Names for actions that are safe to run twice, late or never."""

from celery import shared_task

from . import actions, outbox


@shared_task
def play_bot_turn(seat_id: int, decision: int) -> None:
    actions.play_bot(seat_id, decision)


@shared_task
def deliver(announcement_id: int) -> None:
    outbox.deliver(announcement_id)


@shared_task
def sweep() -> None:
    actions.sweep()
