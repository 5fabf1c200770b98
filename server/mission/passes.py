"""The end of a journey that the air is to capture. Guidance flies all of it, from wherever the vessel is."""

from server.astro.aiming import Arrival
from server.astro.conics import State, first_patch
from server.astro.refusal import RefusalError
from server.itinerary.rules.passes import from_course
from server.itinerary.ships.manifest import ship_of
from server.itinerary.ships.ship import Ship
from server.mission.pilot import Pilot
from server.planning.aerocapture import forecast
from server.wire.guidance import FlyAerobrake
from server.wire.manifest import ReadManifest


def is_for_guidance(course: State, stop: Arrival) -> bool:
    """In the stop's sphere with no moon in the way, guidance aims the passes itself."""
    return stop.is_by_air and course.body is stop.body and first_patch(course).ending != "encounter"


def brake_in_air(pilot: Pilot, stop: Arrival) -> None:
    """It stops first, though only once, if its fuel would not last."""
    vessel = pilot.vessel()
    if vessel.is_in_space and not (pilot.is_resumed or pilot.is_forced):
        foreseen = forecast(pilot.call, from_course(vessel.state, stop), ship_in_flight(pilot))
        if foreseen and foreseen.delta_v > vessel.delta_v:
            raise RefusalError(
                "not_enough_delta_v",
                f"Braking into orbit of {stop.body} takes about {foreseen.delta_v:.0f} m/s, "
                f"and the vessel has {vessel.delta_v:.0f}.",
                "Replace the steps with a land or a return that has no place, or resume to try all the same.",
            )
    pilot.guide(FlyAerobrake(target_apoapsis=stop.periapsis - stop.body.radius))


def ship_in_flight(pilot: Pilot) -> Ship:
    source = ReadManifest(vessel=pilot.state().vessel_id)
    return ship_of(pilot.call(source), source)
