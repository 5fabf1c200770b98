"""A server's rehearsals. One takes every core, so a new one ends the one before."""

import atexit
import threading
from collections.abc import Sequence

from server.astro.refusal import RefusalError
from server.bridge.client import Bridge
from server.journal.documents import GivenStep
from server.mission.record import MissionRecord
from server.rehearsal.rehearsal import Rehearsal

REMEMBERED = 16


class Jobs:
    def __init__(self) -> None:
        self._starting = threading.Lock()
        self._started = 0
        self._jobs: dict[str, Rehearsal] = {}  # The oldest first. It is replaced, never changed: any thread reads it.
        atexit.register(self._cancel)  # Or the game would stay paused.

    def start(
        self,
        bridge: Bridge,
        entries: Sequence[GivenStep],
        runs: int,
        mission: MissionRecord | None,
        gathers: bool = False,
    ) -> str:
        """Steps that are refused leave the rehearsal before them running."""
        with self._starting:
            rehearsal = Rehearsal(bridge, entries, runs, mission, gathers)
            self._cancel()
            rehearsal.begin()
            self._started += 1
            job_id = f"rehearsal-{self._started}"
            jobs = [*self._jobs.items(), (job_id, rehearsal)]
            self._jobs = dict(jobs[-REMEMBERED:])
            return job_id

    def find(self, job_id: str) -> Rehearsal:
        rehearsal = self._jobs.get(job_id.strip().lower())
        if rehearsal is None:
            raise RefusalError("unknown_job", "This server has no rehearsal of that job_id.", "Give the steps again.")
        return rehearsal

    def _cancel(self) -> None:
        for rehearsal in self._jobs.values():
            rehearsal.cancel()


# The process's own.
JOBS = Jobs()
