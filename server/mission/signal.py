"""A probe that is out of touch waits for its link, where waiting is safe, and then plans its step afresh."""

from collections.abc import Callable

from server.astro.conics import first_patch
from server.astro.refusal import RefusalError
from server.bridge.errors import BridgeError
from server.mission.evidence import Evidence
from server.mission.pilot import NO_SIGNAL, Pilot
from server.wire.comms import ReadContact

# Times in one step. A burn that keeps falling into the same shadow is for the client to think about.
MOST_WAITS = 6

# Game seconds after the foreseen moment, by which the link is surely there.
LINK_MARGIN = 30.0

DOWN = ("impact", "atmosphere")


def fly_in_touch(pilot: Pilot, fly: Callable[[], Evidence], recall: Callable[[], None] = lambda: None) -> Evidence:
    """`recall` readies the pilot for the step as far as it has got."""
    for _ in range(MOST_WAITS):
        try:
            return fly()
        except (RefusalError, BridgeError) as error:
            if error.code != NO_SIGNAL or not _await_link(pilot):
                raise
        recall()
    return fly()


def _await_link(pilot: Pilot) -> bool:
    """False, with nothing done, if it has its link, will have none soon, or would meet air or ground first."""
    state, vessel = pilot.state(), pilot.vessel()
    if state.signal is None or state.signal.control == "full" or not (vessel.is_in_space or vessel.is_grounded):
        return False
    ut = pilot.act(ReadContact()).next_ut
    if ut is None or (vessel.is_in_space and first_patch(vessel.state, ut + LINK_MARGIN).ending in DOWN):
        return False
    pilot.wait_until(ut + LINK_MARGIN)
    return True
