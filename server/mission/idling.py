"""A long wait in orbit passes at the space centre, where the game sets no limit on warp."""

from collections.abc import Callable

from server.astro.conics import first_patch
from server.mission.monitor import Monitor
from server.planning.readings import Vessel

# Real seconds saved for which it is worth loading two scenes, and losing the game's revert.
WORTH_LEAVING_S = 60.0

# Game seconds, on top of the burn itself, by which the vessel is flown again before it is needed.
BACK_EARLY = 600.0


def pass_time(pilot: Monitor, vessel: Vessel, ut: float, delta_v: float, turn_by: Callable[[float], float]) -> None:
    """Before a burn of that size, at that time. It returns at once if the wait is better spent aboard.

    `turn_by` gives the time by which it must turn for a burn.
    """
    state = vessel.state
    body, orbit = state.body, state.orbit
    if vessel.is_grounded or not orbit.is_closed or orbit.periapsis <= body.safe_radius:
        return
    back = ut - vessel.burn_time(delta_v) - BACK_EARLY
    wait = back - state.ut
    saved = wait / body.fastest_warp(orbit.apoapsis) - wait / body.fastest_warp(body.sphere)
    if saved < WORTH_LEAVING_S or first_patch(state, back).ending is not None:
        return
    if delta_v:
        back = min(back, turn_by(ut) - BACK_EARLY)
    if back < state.ut + BACK_EARLY:
        return
    vessel_id = pilot.state().vessel_id
    with pilot.changing():
        pilot.enter_space_center()
    pilot.warp_to(back)
    pilot.switch_to(vessel_id)
