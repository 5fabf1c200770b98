"""Flies an `orbit` step that gives its ascending node."""

from server.astro.exact_orbits import MOST_BURNS, ExactOrbit, next_burn
from server.astro.refusal import RefusalError
from server.mission.interruptions import GO_ON
from server.mission.pilot import Pilot
from server.mission.take_off import wait_for_node
from server.planning.maneuver import in_time
from server.wire.guidance import FlyOrbit


def reach_exactly(pilot: Pilot, wanted: ExactOrbit, climb: FlyOrbit) -> None:
    """By way of a low circle, unless it is in orbit. `climb` has the step's limits in air."""
    vessel, body = pilot.vessel(), wanted.body
    if vessel.is_grounded or vessel.state.orbit.periapsis < body.safe_radius:
        inclination = wait_for_node(pilot, wanted.normal) if vessel.is_grounded else climb.inclination
        altitude = min(wanted.periapsis, body.low_orbit) - body.radius
        pilot.guide(climb.replace(target_apoapsis=altitude, target_periapsis=altitude, inclination=inclination))
    burns = 0
    while not wanted.is_met_by(pilot.vessel().state.orbit):
        if burns == MOST_BURNS:
            raise RefusalError("off_course", f"The orbit is still not that one after {burns} burns.", GO_ON)
        burns += 1
        _burn_once(pilot, wanted)


def _burn_once(pilot: Pilot, wanted: ExactOrbit) -> None:
    vessel = pilot.vessel()
    pilot.burn(in_time(vessel, lambda earliest: next_burn(vessel.state, wanted, earliest)).nodes[0])
