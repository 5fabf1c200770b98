"""Plays the episodes that a run's folder still lacks, and stores each as it ends."""

from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, wait
from dataclasses import replace

from server.sweep.episode import Job
from server.sweep.run_folder import RunFolder
from server.sweep.workers import Submit

# Windows delivers Ctrl-C only between waits.
SIGNAL_CHECK_S = 0.5


def still_to_play(jobs: Sequence[Job], folder: RunFolder, retry: bool) -> list[Job]:
    """`retry` adds those whose agent or server broke down. Running out of time is a result like any other."""
    left = []
    for job in jobs:
        played = folder.episode(job.task.name, job.seed)
        if played is None:
            left.append(job)
        elif retry and played.ending not in ("finished", "timed_out"):
            left.append(replace(job, attempt=played.attempt + 1))
    return left


def play_all(jobs: Sequence[Job], folder: RunFolder, submit: Submit) -> Iterator[tuple[Job, BaseException | None]]:
    """Each job as it ends, with the fault that kept it from being played, if one did. That is never the agent's."""
    pending = {submit(job): job for job in jobs}
    while pending:
        for future in wait(pending, SIGNAL_CHECK_S, FIRST_COMPLETED).done:
            job = pending.pop(future)
            fault = ConnectionError("The cluster dropped it.") if future.cancelled() else future.exception()
            if fault is None:
                folder.store(job.task.name, job.seed, future.result())
            yield job, fault
