"""What a new mission must leave to those that are open already."""

from collections.abc import Mapping, Sequence

from server.astro.refusal import RefusalError
from server.itinerary.steps import Launch, Step, Switch
from server.mission.ending import CHOOSING_VESSEL
from server.mission.labels import listed
from server.mission.pilot import Pilot
from server.wire.status import BridgeStatus


def can_wait_its_turn(steps: Sequence[Step]) -> bool:
    """It begins by choosing its vessel, whatever is in the editor or in flight by then."""
    first = steps[0]
    return isinstance(first, Switch) or (isinstance(first, Launch) and first.craft is not None)


def require_own_vessels(pilot: Pilot, steps: Sequence[Step], owners: Mapping[str, str | None]) -> None:
    """`owners` gives the mission of each vessel that has one."""
    if not owners:
        return
    rows = (listed(pilot, step.vessel) for step in steps if isinstance(step, Switch))
    flown = [row.vessel_id for row in rows if row]
    if steps[0].kind not in CHOOSING_VESSEL and (active := pilot.look().vessel_id):
        flown.append(active)
    for vessel_id in flown:
        if vessel_id in owners:
            raise RefusalError(
                "mission_running",
                f"Vessel {vessel_id} is that of mission {owners[vessel_id]}, which is still open.",
                "Give that mission the steps with ksp_mission_control, action replace; or cancel it first.",
            )


def owners_in(status: BridgeStatus) -> dict[str, str | None]:
    return {each.vessel_id: each.mission_id for each in status.parked_missions if each.vessel_id}


def require_none_due(status: BridgeStatus) -> None:
    for each in status.parked_missions:
        if each.last_ut is not None and each.due_ut <= status.ut:
            text = f"Mission {each.mission_id} is due: it must be flown at {each.next_ut:.0f}."
            raise RefusalError("mission_due", text, "Nothing was started. Call ksp_mission_wait first.")
