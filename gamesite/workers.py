"""Celery's worker and beat, in threads: inside `serve`, or each as a command of its own."""

import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from celery import beat as celery_beat
from celery.bootsteps import CLOSE  # type: ignore[attr-defined]
from celery.concurrency.base import BasePool, apply_target
from celery.concurrency.thread import ApplyResult  # type: ignore[attr-defined]
from django.conf import settings
from django.core.management import CommandError
from django.db import close_old_connections

from games.matches import background
from gamesite import health, metrics
from gamesite.celery import QUEUES, app


class Lanes(BasePool):
    """A pool with separate threads for each queue, so that no kind of work delays another."""

    signal_safe = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        widths = {"bots": self.limit + 1, "analysis": self.limit, "mail": 2, "sweeps": 3}
        self.lanes = {queue: ThreadPoolExecutor(widths[queue], queue) for queue in QUEUES}

    def on_apply(
        self, target: Callable[..., Any], args: tuple[Any, ...], kwargs: Any, **options: Any
    ) -> ApplyResult:
        request = args[2]
        queue = request["delivery_info"]["routing_key"]

        def work() -> None:
            if sent_at := request.get("sent_at"):
                metrics.QUEUE_DELAY.observe(queue, time.time() - sent_at)
            try:
                apply_target(target, args, kwargs, options["callback"], options["accept_callback"])
            finally:
                close_old_connections()

        return ApplyResult(self.lanes[queue].submit(work))

    def on_stop(self) -> None:
        for wait in (False, True):
            for lane in self.lanes.values():
                lane.shutdown(wait=wait, cancel_futures=True)


class Scheduler(celery_beat.Scheduler):
    """Keeps no file: every task is safe to repeat, so each is simply due when beat starts."""

    seen_at = float("-inf")

    def setup_schedule(self) -> None:
        self.merge_inplace(self.app.conf.beat_schedule)
        entry: Any
        for entry in self.schedule.values():
            entry.last_run_at -= entry.schedule.run_every

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        background.send(entry.task, **entry.options)

    @property
    def producer(self) -> Any:
        """`send` has its own. Celery's would wait here for as long as the broker is down."""

    def tick(self, *args: Any, **kwargs: Any) -> float:
        if time.monotonic() > self.seen_at + health.HEARTBEAT_SECONDS:
            self.seen_at = time.monotonic()
            health.note_seen("beat")
        return float(super().tick(*args, **kwargs) or 0)


@contextmanager
def worker(queues: Sequence[str] = QUEUES, processes: int = 1) -> Iterator[threading.Thread]:
    controller: Any = app.WorkController(
        pool_cls=Lanes,
        concurrency=processes,
        queues=list(queues),
        use_eventloop=False,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    background.start_thinkers(processes, warm="bots" in queues)
    stopping = threading.Event()

    def send_heartbeats() -> None:
        # Through the queue, so that a worker that has stopped taking tasks is not seen.
        while not stopping.is_set():
            background.send("gamesite.tasks.heartbeat", queue=queues[0], expires=30)
            stopping.wait(health.HEARTBEAT_SECONDS)

    thread = in_thread("worker", controller.start)
    in_thread("heartbeat", send_heartbeats)
    try:
        yield thread
    finally:
        stopping.set()
        controller.signal_consumer_close()
        controller.consumer.blueprint.state = CLOSE
        background.stop_thinkers()
        controller.pool.stop()


@contextmanager
def beat() -> Iterator[threading.Thread]:
    service = celery_beat.Service(app, health.HEARTBEAT_SECONDS, scheduler_cls=Scheduler)
    try:
        yield in_thread("beat", service.start)
    finally:
        service.stop()


def in_thread(name: str, target: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=target, name=name, daemon=True)
    thread.start()
    return thread


def require_redis(command: str) -> None:
    if not settings.REDIS_URL:
        raise CommandError(f"`{command}` needs REDIS_URL. Without it, `serve` does this work.")


def wait_for_a_signal(thread: threading.Thread) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        while thread.is_alive():
            time.sleep(1)
    except KeyboardInterrupt:
        return
    raise CommandError(f"The {thread.name} stopped by itself. The log says why.")
