"""The task queue of the tests' own process, which has no worker."""

from celery import current_app
from django.db import connection

from gamesite.celery import QUEUES


def commit():
    """Do what waits for the commit, which never comes inside a test's transaction."""
    while connection.run_on_commit:
        _, callback, _ = connection.run_on_commit.pop(0)
        callback()


class Tasks:
    def take(self):
        """Empty the queue, and return what was in it as (name, arguments)."""
        commit()
        taken = []
        with current_app.connection_for_read() as broker:
            for queue in QUEUES:
                while message := broker.default_channel.basic_get(queue, no_ack=True):
                    taken.append((message.headers["task"], tuple(message.decode()[0])))
        return taken

    def run(self, limit=5000):
        """Run what is queued, and what that queues in turn. Returns what ran."""
        current_app.loader.import_default_modules()
        ran = []
        while batch := self.take():
            for name, arguments in batch:
                current_app.tasks[name](*arguments)
            ran += batch
            assert len(ran) < limit, f"The queue never empties: {ran[-3:]}"
        return ran
