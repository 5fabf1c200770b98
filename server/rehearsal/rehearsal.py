"""One rehearsal, from the snapshot to the report, on a thread of its own."""

import logging
import threading
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, wait
from contextlib import ExitStack
from dataclasses import replace

from server.astro.refusal import RefusalError
from server.bridge.client import Bridge
from server.bridge.errors import BridgeError
from server.itinerary.steps import Drive, Land
from server.journal.documents import GivenStep
from server.mission.check import check_ahead
from server.mission.link import COMMAND_LIMIT_S, ClosedError, Link
from server.mission.pilot import Pilot
from server.mission.record import MissionRecord, parsed
from server.rehearsal import terrain
from server.rehearsal.executors import Cores, flight_executor
from server.rehearsal.outcome import Outcome
from server.rehearsal.pause import paused
from server.rehearsal.report import Report, report
from server.rehearsal.run import run
from server.rehearsal.script import Script
from server.wire.record import Record

# Seconds for which a stop may go unnoticed.
GLANCE_S = 0.1

# The simulator's seed that has no scatter.
NOMINAL_SEED = 0


class Progress(Record):
    state: str
    runs: int
    runs_done: int
    steps_flown: int  # In all runs, with any that scouts for landings. On a cluster they are not counted.


class Cancelled(Record):
    state: str


class Rehearsal:
    def __init__(
        self,
        bridge: Bridge,
        entries: Sequence[GivenStep],
        runs: int,
        mission: MissionRecord | None = None,
        gathers: bool = False,
    ) -> None:
        """Refuses what ksp_mission_start would, but for a lack of Δv. It changes nothing until `begin`."""
        self.ended = threading.Event()
        self._bridge = bridge
        self._link = Link(bridge)
        self._entries = entries
        self._runs = runs
        self._runs_done = 0
        self._steps_flown: list[int] = []  # The seed of each. Several threads add to it.
        self._stop = threading.Event()
        self._result: Report | Cancelled | RefusalError | None = None

        pilot = Pilot(self._link, lambda phase: None, len(entries), is_forced=True)
        earlier = mission or MissionRecord("", [], places=[pilot.place()])
        self._earlier = replace(earlier, gathers_science=gathers or earlier.gathers_science)
        pilot.recall(self._earlier)
        self._costs = check_ahead(pilot, parsed(entries)).costs
        self._system = pilot.system
        self._biome_sites = pilot.biome_sites.known

    def begin(self) -> None:
        with ExitStack() as stack:
            stack.enter_context(paused(self._bridge))
            script = Script.take(self._link.call, self._entries, self._costs, self._earlier)
            script = replace(script, biome_sites=self._biome_sites)
            # From here the thread holds the pause, and ends it.
            threading.Thread(target=self._work, args=(script, stack.pop_all()), daemon=True).start()

    def cancel(self) -> None:
        """Returns once the game has been given back."""
        self._stop.set()
        self._link.close()
        self.ended.wait(COMMAND_LIMIT_S)

    def status(self) -> Progress | Report | Cancelled:
        """Raises RefusalError if it could not be run."""
        if not self.ended.is_set() or self._result is None:
            flown = len(self._steps_flown)
            return Progress(state="running", runs=self._runs, runs_done=self._runs_done, steps_flown=flown)
        if isinstance(self._result, RefusalError):
            raise self._result
        return self._result

    def _work(self, script: Script, pause: ExitStack) -> None:
        try:
            with pause, flight_executor() as executor:
                script = self._with_terrain(executor, script)
                outcomes = self._fly(executor, script, range(1, self._runs + 1))
            self._result = report(script, outcomes, terrain.poorest_sources(script.terrain, self._system, outcomes))
        except ClosedError:
            self._result = Cancelled(state="cancelled")
        except (RefusalError, BridgeError) as error:
            self._result = RefusalError(error.code, f"The rehearsal could not be run. {error.message}", error.hint)
        except Exception as fault:
            logging.exception("A rehearsal failed")
            hint = "If it recurs, report it with the server's log."
            self._result = RefusalError("internal_error", f"A fault in the server: {fault!r}.", hint)
        finally:
            self.ended.set()

    def _with_terrain(self, executor: Executor, script: Script) -> Script:
        """A first run, at no scatter and on the simulator's ground, shows where the approaches lie."""
        landings = [number for number, step in enumerate(script.steps, 1) if isinstance(step, Land | Drive)]
        if not landings:
            return script
        (scout,) = self._fly(executor, script, [NOMINAL_SEED], last_step=landings[-1])
        grids = terrain.sample(self._link.call, self._system, scout.approaches)
        self._runs_done = 0
        return replace(script, terrain=grids)

    def _fly(
        self, executor: Executor, script: Script, seeds: Sequence[int], last_step: int | None = None
    ) -> list[Outcome]:
        stop = self._stop if isinstance(executor, Cores) else None  # A run on another computer is left to end.
        flown = self._steps_flown if isinstance(executor, Cores) else None
        futures = [executor.submit(run, script, seed, stop, last_step, flown) for seed in seeds]
        pending = set(futures)
        try:
            while pending:
                done, pending = wait(pending, GLANCE_S, FIRST_COMPLETED)
                if self._stop.is_set():
                    raise ClosedError
                for future in done:
                    future.result()  # The first run that raises ends the rest.
                self._runs_done += len(done)
            return [future.result() for future in futures]
        except BaseException:
            self._stop.set()
            for future in pending:
                future.cancel()
            raise
