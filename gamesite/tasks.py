from celery import shared_task

from gamesite import health


@shared_task
def heartbeat() -> None:
    health.note_seen("worker")
