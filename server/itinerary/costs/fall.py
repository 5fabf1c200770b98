"""A lander's fall through air, flown coarsely as guidance flies it: what is left for its engines to do."""

import math
from dataclasses import dataclass

from server.astro.air import air_of
from server.astro.bodies import Body
from server.itinerary.costs import usual
from server.itinerary.costs.cost import Cost
from server.itinerary.costs.point_mass import Engines, drag_of
from server.itinerary.vehicle import Vehicle

# The share of its thrust that guidance plans on, the most local g, and the share of the drag that it trusts.
PLANNED_THROTTLE = 0.8
PLANNED_LOAD = 5.0
TRUSTED_DRAG = 0.8

# The share of the estimated drag that a price counts on.
LEAST_DRAG = 0.85

# The share of that on which guidance will wait for its parachutes.
WAITING_DRAG = 0.9

# A main canopy may open at about this many m/s, in air of this many kg/m³. Half open, it needs so many seconds more.
OPENING_SPEED = 280.0
OPENING_DENSITY = 0.64
HALF_OPENING_TIME = 2.0

# Atmospheres from which it half opens, if it is not yet low.
OPENING_PRESSURE = 0.04

# Metres over the ground from which canopies fill: as a rule, and where the air has under so many kg/m³.
OPENING_HEIGHT = 1000.0
THIN_AIR_OPENING_HEIGHT = 2500.0
THIN_AIR = 0.5

# Seconds in which they fill, and the share of their cubes' area that acts.
FILLING_TIME = 8.3
CANOPY_SHARE = 0.8

# A step takes off at most this share of the speed or of the height, and lasts from the first to the second.
STEP_SHARE = 0.12
SHORTEST_STEP = 0.4
LONGEST_STEP = 15.0
MOST_STEPS = 400

# m/s that count as stopped.
STOPPED = 10.0

# m/s under canopies from which the engines stop it in the last metres.
SLOW = 20.0


@dataclass(frozen=True)
class Moment:
    altitude: float
    climb: float
    across: float  # Through the air.
    burnt: float = 0.0  # The Δv that its fuel would have given in vacuum.
    spent: float = 0.0
    open_for: float = -math.inf  # Seconds since its parachutes might have begun to fill.
    filled_for: float = 0.0

    @property
    def speed(self) -> float:
        return math.hypot(self.climb, self.across)


class Fall:
    def __init__(self, body: Body, ground: float, vehicle: Vehicle) -> None:
        lander = vehicle.lander or vehicle
        self._body, self._ground, self._column = body, ground, air_of(body)
        self._engines = Engines(lander, is_nose_first=False, drag=vehicle.covered_drag)
        self._canopy_load = CANOPY_SHARE * usual.parachute_area_of(lander) / lander.mass
        self._opening_height = THIN_AIR_OPENING_HEIGHT if body.air_density < THIN_AIR else OPENING_HEIGHT

    def braking(self, entry: Moment, is_to_spot: bool) -> tuple[Cost, bool]:
        """Its burn, as far as the final descent; and whether it then hangs under parachutes.

        One that must burn on its way to a spot keeps them packed, since they would stop it short.
        """
        if self._canopy_load and self._path(entry, 0, WAITING_DRAG * LEAST_DRAG)[-1].speed < SLOW:
            return Cost(0), True
        path = self._path(entry, 0, LEAST_DRAG, has_canopies=False)
        early, late = 0, len(path) - 1
        while late - early > 1:
            middle = (early + late) // 2
            early, late = (middle, late) if self._room_from(path[middle]) > 0 else (early, middle)
        rooms = self._room_from(path[early]), self._room_from(path[late])
        share = min(1.0, max(0.0, rooms[0] / (rooms[0] - rooms[1] or 1)))
        ends = [self._path(path[index], PLANNED_THROTTLE, LEAST_DRAG, not is_to_spot)[-1] for index in (early, late)]
        spent, burnt = (
            one + (other - one) * share
            for one, other in ((ends[0].spent, ends[1].spent), (ends[0].burnt, ends[1].burnt))
        )
        is_hanging = ends[0].filled_for > FILLING_TIME / 2
        unstopped = 0.0 if is_hanging else ends[0].speed
        return Cost(spent + unstopped, burnt - spent), is_hanging

    def _room_from(self, moment: Moment) -> float:
        """Metres over the ground at which a burn would stop it, as guidance judges that, without the canopies."""
        end = self._path(moment, PLANNED_THROTTLE, TRUSTED_DRAG * LEAST_DRAG, has_canopies=False)[-1]
        return end.altitude - self._ground - end.climb**2 / (2 * self._body.surface_gravity) * (end.speed > STOPPED)

    def _path(self, moment: Moment, throttle: float, drag_share: float, has_canopies: bool = True) -> list[Moment]:
        path = [moment]
        while len(path) < MOST_STEPS and moment.altitude > self._ground and moment.speed > STOPPED:
            moment = self._stepped(moment, throttle, drag_share, has_canopies)
            path.append(moment)
            if moment.filled_for >= FILLING_TIME:
                break
        return path

    def _stepped(self, now: Moment, throttle: float, drag_share: float, has_canopies: bool) -> Moment:
        body, speed, height = self._body, now.speed, now.altitude - self._ground
        radius = body.radius + now.altitude
        in_vacuum, share, drag = self._engines.at(now.burnt, self._column.at(now.altitude), speed)
        thrust = throttle * min(in_vacuum * share, PLANNED_LOAD * body.surface_gravity)
        longest = STEP_SHARE * min(speed / max(thrust + drag, 1e-3), max(height, 500) / max(-now.climb, 1))
        step = SHORTEST_STEP if 0 < now.filled_for < FILLING_TIME else min(LONGEST_STEP, max(SHORTEST_STEP, longest))

        air = self._column.at(now.altitude + now.climb * step / 2)
        drag = drag_share * self._engines.at(now.burnt, air, speed)[2]
        filled_for, open_for = now.filled_for, now.open_for + step
        if has_canopies and self._canopy_load:
            is_due = air.atmospheres >= OPENING_PRESSURE or height < self._opening_height
            is_safe = math.sqrt(air.density / OPENING_DENSITY) * (speed / OPENING_SPEED) ** 3 <= 1
            if open_for == -math.inf and is_due and is_safe:
                open_for = -HALF_OPENING_TIME
            if open_for > 0 and height < self._opening_height:
                filled_for += step
                held = drag_of(self._canopy_load * min(1.0, filled_for / FILLING_TIME) ** 2, 1, air, speed)
                drag += drag_share * held
                thrust = max(0.0, thrust - held)
        orbiting = now.across + math.tau * radius / body.rotation_period
        weight = (body.mu / radius - orbiting**2) / radius
        climb = now.climb - weight * step / 2
        kept = max(0.0, 1 / (1 + drag / speed * step) - thrust * step / math.hypot(climb, now.across))
        climb = climb * kept - weight * step / 2
        return Moment(
            altitude=now.altitude + (now.climb + climb) / 2 * step,
            climb=climb,
            across=now.across * kept * (1 - now.climb * step / radius),
            burnt=now.burnt + thrust / share * step,
            spent=now.spent + thrust * step,
            open_for=open_for,
            filled_for=filled_for,
        )
