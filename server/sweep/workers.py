"""Where episodes are played: on this computer's cores, or on a Dask cluster."""

import importlib
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from server.rehearsal.executors import cluster_executor
from server.sweep.episode import Job, play_episode

Submit = Callable[[Job], "Future[bytes]"]


@contextmanager
def local_workers(count: int) -> Iterator[Submit]:
    """Threads suffice, as each episode has its own processes. Leaving ends the episodes that are under way."""
    stop = threading.Event()
    with ThreadPoolExecutor(count) as threads:
        try:
            yield lambda job: threads.submit(play_episode, job, stop.is_set)
        finally:
            stop.set()


@contextmanager
def cluster_workers(address: str) -> Iterator[Submit]:
    with cluster_executor(address) as executor:
        yield lambda job: executor.submit(_play_on_worker, job)


def _play_on_worker(job: Job) -> bytes:
    """Dask cannot interrupt a task. It only marks one whose client has gone, so the episode looks for that mark."""
    worker = importlib.import_module("distributed").get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    return play_episode(job, lambda: task.state == "cancelled" or worker.status.name in ("closing", "closed"))
