"""Runs a plant in shifts under warp, each until the recipes must change or the Sun sets, until its tanks are full."""

import math
from collections.abc import Sequence
from dataclasses import replace

from server.astro.daylight import is_day, next_dawn_or_dusk, solar_day, sunlight
from server.astro.refusal import RefusalError
from server.itinerary.plant import ORE, USUAL_ORE, Job, Plant, best_engineer
from server.mission.charging import charge_of
from server.mission.monitor import SETTLING
from server.mission.passes import ship_in_flight
from server.mission.pilot import Pilot
from server.wire.mining import ListEngineers, ReadMining, RecipeChoice, RunPlant

# Game seconds between orders to a drill that is deploying, and how many it is given.
DEPLOYING = 2.0
MOST_ORDERS = 15

# Game seconds in which the cores warm up. No shift is shorter.
SHORTEST_SHIFT = 300.0

# A shift is this many times as long as foreseen, so that one more is seldom needed.
OVERTIME = 1.1

# The share of the batteries under which a plant that has made nothing may only have lacked power.
FLAT_BATTERIES = 0.05


def start(pilot: Pilot, choices: Sequence[RecipeChoice]) -> bool:
    """Runs those, and no others. False if the vessel has no control just now, or a recipe will not start."""
    for _ in range(MOST_ORDERS):
        if not pilot.state().commandable:
            return False
        running = {row.part_id: row.running for row in pilot.act(RunPlant(recipes=choices)).converters}
        if all(choice.recipe in running[choice.part_id] for choice in choices):
            return True
        pilot.pause(DEPLOYING)
    return False


class Shifts:
    def __init__(self, pilot: Pilot, resource: str | None) -> None:
        self._pilot = pilot
        state = pilot.state()
        self._body = pilot.system.named(state.body)
        self._longitude = math.radians(state.longitude)
        ship = ship_in_flight(pilot)
        engineer = best_engineer(ship, pilot.call(ListEngineers()).levels)
        self.plant = Plant(ship, engineer, USUAL_ORE, sunlight(self._body, pilot.system))
        self.wanted = self.plant.wanted(resource)

    def work(self) -> None:
        """Raises RefusalError for a plant that makes nothing."""
        last_gain, longest = self._pilot.look().ut, SHORTEST_SHIFT
        while (job := self._job()).lacking:
            job.require_power()
            now, stock = self._pilot.look().ut, self._stock(job)
            turn = next_dawn_or_dusk(self._body, self._longitude, now)
            if not (job.works_at_night or is_day(self._body, self._longitude, now)):
                start(self._pilot, [])
                self._warp_to(turn)
                continue
            is_running = start(self._pilot, job.choices)
            end = now + max(SHORTEST_SHIFT, min(longest, OVERTIME * job.next_change))
            self._warp_to(end if job.works_at_night else min(end, turn))
            after = self._job()
            if not after.lacking or self._has_gained(stock, self._stock(after)):
                # The first shift was short, to learn of a fault at once.
                last_gain, longest = self._pilot.look().ut, solar_day(self._body)
            else:
                self._require_hope(is_running, last_gain)
                longest = min(2 * longest, solar_day(self._body))

    def _job(self) -> Job:
        # A drill that runs tells the ore, which a survey only gives roughly.
        ore = self._pilot.act(ReadMining()).ore
        self.plant = replace(self.plant, ship=ship_in_flight(self._pilot), ore=self.plant.ore if ore is None else ore)
        return self.plant.job(self.wanted)

    def _stock(self, job: Job) -> list[float]:
        return [job.plant.ship.held(name) for name in (*self.wanted, ORE)]

    @staticmethod
    def _has_gained(before: Sequence[float], after: Sequence[float]) -> bool:
        return any(now > then + 1e-6 for then, now in zip(before, after, strict=True))

    def _warp_to(self, ut: float) -> None:
        self._pilot.note_phase("mining")
        self._pilot.wait_until(ut)
        self._pilot.pause(SETTLING)

    def _require_hope(self, was_running: bool, last_gain: float) -> None:
        state = self._pilot.state()
        held, capacity = charge_of(state)
        if state.commandable and held > FLAT_BATTERIES * capacity and was_running:
            hint = "Its drills may not reach the ground, or may have overheated. Read one with ksp_flight_part_action."
            raise RefusalError("mining_stalled", "The plant has power, and makes nothing.", hint)
        if state.ut - last_gain > 2 * solar_day(self._body):
            hint = "Its panels may be broken or in shadow, or its drills may not deploy."
            raise RefusalError("mining_stalled", "The plant has made nothing for two days.", hint)
