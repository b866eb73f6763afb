from celery import shared_task

from . import actions


@shared_task
def sweep() -> None:
    actions.run_all()
