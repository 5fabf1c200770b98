"""Whether a vessel on the ground has the Δv for an orbit, by the same prices as a mission's check."""

from server.astro.refusal import RefusalError
from server.itinerary.itinerary import plan_itinerary
from server.itinerary.legs import WingedAscent
from server.itinerary.reading import Reading
from server.itinerary.steps import Orbit
from server.planning.fleet import fetch_paper_vessel
from server.planning.readings import fetch_system
from server.wire.command import Ask
from server.wire.flight import FlightStateReply, ReadFlightState
from server.wire.guidance import GuidanceOptions
from server.wire.vessels import ListVessels


def shortfall_to_orbit(ask: Ask, goal: Orbit, options: GuidanceOptions) -> str | None:
    """What it lacks, in words. None if it has enough, or if the goal is no orbit, which is for guidance to judge."""
    state = ask(ReadFlightState())
    system = fetch_system(ask)[0]
    listing = ask(ListVessels(vessel=state.vessel_id))
    vessel = fetch_paper_vessel(ask, system, listing.vessels[0], listing.ut)
    try:
        legs = plan_itinerary([goal], Reading(system, listing.ut, [vessel], vessel.name)).legs
    except RefusalError:
        return None
    needed, available = sum(leg.cost.vacuum_delta_v for leg in legs), _burnable(state, options)
    aboard = state.delta_v_remaining
    if legs and isinstance(legs[0].leg, WingedAscent):
        # The game's stages count no jet that will be a rocket by then, and all the fuel that the jets will burn.
        available = aboard = legs[0].available or 0
    if needed <= available:
        return None
    return (
        f"That orbit takes about {needed:.0f} m/s from here, and guidance may burn {available:.0f} of the "
        f"{aboard:.0f} aboard: it lacks {needed - available:.0f} m/s."
    )


def _burnable(state: FlightStateReply, options: GuidanceOptions) -> float:
    last_stage = min(options.min_stage or 0, state.stage) if options.autostage else state.stage
    return sum(row.delta_v_vacuum for row in state.stages if row.usable and row.stage >= last_stage)
