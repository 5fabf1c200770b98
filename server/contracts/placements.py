"""Contracts for a vessel in a place: satellites, stations and bases."""

from collections.abc import Iterator

from server.astro.bodies import Body
from server.contracts.outfits import parts_for
from server.contracts.ways import WAY_HOME, Standing, Way, cannot, of_kind
from server.itinerary.steps import Land, Launch, Orbit, Step, Switch, Wait
from server.wire.contracts import ContractRow, WantedOrbit

# Seconds that it waits beyond what is asked.
SPARE_WAIT = 5

# The eccentricity under which no periapsis is aimed for, and the degrees of tilt under which no node is.
ROUND, FLAT = 0.02, 0.1


def placements(contract: ContractRow, standing: Standing) -> Iterator[Way]:
    places = of_kind(contract, "orbit", "place")
    if not places:
        raise cannot("It names no place.")
    place, body = places[0], standing.body_of(places[0])
    wait = Wait(seconds=max((each.min or 0 for each in of_kind(contract, "stability")), default=0) + SPARE_WAIT)
    arrival = _arrival(contract, body)
    if named := of_kind(contract, "vessel"):
        if place.orbit is None:
            raise cannot("It asks for an addition to a vessel.", "Design a craft with those parts, and dock it there.")
        note = "The mission's check says whether that vessel has the fuel."
        yield Way([Switch(vessel=named[0].name or ""), *arrival, wait], note=note)
        return
    is_direct = body is standing.system.home and place.orbit is not None
    journey = [] if is_direct else standing.way_to(body, _parking(place.orbit, body) if place.orbit else None)
    crew = [name for each in of_kind(contract, "crew") for name in standing.at_hand(each.name, round(each.min or 1))]
    is_crewed = bool(crew) or any(each.crewed for each in contract.conditions)
    steps = [Launch(crew=(crew or 1) if is_crewed else None), *journey, *arrival, wait]
    parts = parts_for(contract.conditions, standing.catalogue)
    if is_crewed and place.situation != "LANDED":
        yield Way([*steps, *WAY_HOME], parts, note="The crew comes home in its capsule, once the contract is met.")
    else:
        yield Way(steps, parts)


def _parking(orbit: WantedOrbit, body: Body) -> float:
    return round(max(orbit.periapsis, body.lowest_orbit))


def _arrival(contract: ContractRow, body: Body) -> list[Step]:
    orbit = next((each.orbit for each in contract.conditions if each.orbit), None)
    if orbit is None:
        return [Land()] if any(each.situation == "LANDED" for each in contract.conditions) else []
    if over := of_kind(contract, "over_longitude"):
        return [Orbit(longitude=round((over[0].longitude or 0) % 360, 2))]
    eccentricity = (orbit.apoapsis - orbit.periapsis) / (orbit.apoapsis + orbit.periapsis + 2 * body.radius)
    is_oval = eccentricity >= ROUND
    is_tilted = FLAT <= orbit.inclination <= 180 - FLAT
    step = Orbit(
        target_apoapsis=round(orbit.apoapsis),
        target_periapsis=round(orbit.periapsis),
        inclination=round(orbit.inclination, 2),
        lan=round(orbit.lan % 360, 2) if is_tilted or is_oval else None,
        argument_of_periapsis=round(orbit.argument_of_periapsis % 360, 2) if is_oval else None,
    )
    return [step]
