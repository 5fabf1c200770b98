"""One run: the steps, flown at one seed."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from server.astro.refusal import RefusalError
from server.bridge.errors import BridgeError, LinkError
from server.itinerary import steps
from server.journal.flight_data import Sample
from server.mission.boarding import bring_in_for_step
from server.mission.crew import CrewAccount
from server.mission.evidence import Evidence, Landed
from server.mission.landing import with_place
from server.mission.pilot import Pilot
from server.mission.science import tending_science
from server.mission.signal import fly_in_touch
from server.mission.steps import fly_step
from server.rehearsal import causes, shortfall
from server.rehearsal.outcome import Approach, FlownStep, LatLon, Outcome
from server.rehearsal.script import Script
from server.rehearsal.simulator import FRAMES_PER_MINUTE, PrivateSimulator, RunLink, private_simulator

# They fly nothing, and keep their numbers.
PASSED_OVER = (steps.Checkpoint, steps.Ask)

# Metres above the ground under which a descent counts as the approach.
APPROACH_HEIGHT = 6000


def run(
    script: Script,
    seed: int,
    stop: threading.Event | None = None,
    last_step: int | None = None,
    flown: list[int] | None = None,
) -> Outcome:
    """A failure of the flight is in the outcome. One of the simulator's process is raised.

    `flown` gains the seed as each step ends.
    """
    with private_simulator() as simulator:
        world = simulator.restore(script.snapshot, seed, script.terrain)
        terrain = {body: str(source) for body, source in world.terrain.items()}
        outcome = Outcome(seed, terrain, world.unmodelled)
        flight = _Run(simulator, RunLink(simulator.bridge, stop), script, outcome)
        flight.fly(last_step or len(script.entries), [] if flown is None else flown)
        return outcome


class _Run:
    def __init__(self, simulator: PrivateSimulator, link: RunLink, script: Script, outcome: Outcome) -> None:
        self._simulator = simulator
        self._link = link
        self._script = script
        self._outcome = outcome
        self._steps = script.install_crafts(simulator.home)
        self._pilot = Pilot(link, lambda phase: None, len(self._steps), is_forced=True)
        self._pilot.biome_sites.known.update(script.biome_sites)
        self._delta_v_left: float | None = None  # After the last step that succeeded.
        self._record = script.earlier

    def fly(self, step_count: int, flown: list[int]) -> None:
        with self._link.flying():
            self._delta_v_left = self._read_delta_v()
            first_frame = self._link.frame
            self._record = self._script.first_record(self._pilot.place())
            for index in range(step_count):
                evidence = self._attempt(index)
                flown.append(self._outcome.seed)
                if evidence is None:
                    break
                self._record = self._pilot.completing(evidence, CrewAccount())(self._record)
            self._outcome.minutes = (self._link.frame - first_frame) / FRAMES_PER_MINUTE

    def _attempt(self, index: int) -> Evidence | None:
        """None if the step failed."""
        step, *later = self._steps[index:]
        first_frame = self._link.frame
        self._link.events.clear()
        evidence = None
        if isinstance(step, steps.Drive):
            self._note_drive(step)
        try:
            self._ready_pilot()
            with tending_science(self._pilot, step, later):
                fly = partial(fly_step, step, self._pilot, later)
                seen = Evidence() if isinstance(step, PASSED_OVER) else fly_in_touch(self._pilot, fly)
            self._note_success(step, seen)
            evidence = seen
        except LinkError:
            raise
        except (RefusalError, BridgeError) as error:
            self._note_failure(index, error, self._simulator.samples_since(first_frame))
        if isinstance(step, steps.Land):
            self._note_approach(step, self._simulator.samples_since(first_frame))
        return evidence

    def _ready_pilot(self) -> None:
        if place := bring_in_for_step(self._pilot, self._record):
            self._record = self._record.back_aboard(place)
            self._delta_v_left = self._read_delta_v()
        self._pilot.recall(self._record)

    def _note_success(self, step: steps.Step, evidence: Evidence) -> None:
        spent = self._pilot.delta_v
        if isinstance(step, steps.Return) and self._delta_v_left is not None:
            # A capsule drops its engines before the air, so what it had to spare is gone by the end.
            self._delta_v_left = max(0, self._delta_v_left - spent)
        else:
            self._delta_v_left = self._read_delta_v()
        flown = FlownStep(spent, self._delta_v_left)
        if isinstance(evidence, Landed):
            flown = replace(flown, miss=evidence.touchdown.miss_distance, warning=evidence.warning)
            self._outcome.bodies_landed_on.add(evidence.body)
        self._outcome.steps.append(flown)

    def _note_failure(self, index: int, error: RefusalError | BridgeError, samples: Sequence[Sample]) -> None:
        failure = causes.explain(index + 1, error, self._link.events, samples)
        if failure.cause == causes.SHORT_OF_DELTA_V and self._delta_v_left is not None:
            seen_lacking = shortfall.of_step(self._steps[index], error, samples, self._pilot.system)
            lacking = shortfall.of_mission(self._script, index, self._delta_v_left, seen_lacking)
            failure = replace(failure, delta_v_lacking=lacking)
        self._outcome.failure = failure

    def _note_approach(self, landing: steps.Land, samples: Sequence[Sample]) -> None:
        """A chosen spot counts even if it was never reached: it may be this ground that turned the lander away."""
        last_seen = samples[-1] if samples else self._link.read().flight
        track = [LatLon(each.latitude, each.longitude) for each in samples if each.height_agl < APPROACH_HEIGHT]
        if last_seen and (place := with_place(self._pilot, landing, self._pilot.system.named(last_seen.body)).place):
            track.append(LatLon(*place))
        if last_seen and track:
            self._outcome.bodies_landed_on.add(last_seen.body)
            self._outcome.approaches.append(Approach(last_seen.body, track))

    def _note_drive(self, drive: steps.Drive) -> None:
        if start := self._link.read().flight:
            ends = [LatLon(start.latitude, start.longitude), LatLon(drive.latitude, drive.longitude)]
            self._outcome.bodies_landed_on.add(start.body)
            self._outcome.approaches.append(Approach(start.body, ends, is_drive=True))

    def _read_delta_v(self) -> float | None:
        return self._pilot.state().delta_v_remaining if self._pilot.look().flight else None
