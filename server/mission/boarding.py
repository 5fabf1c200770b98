"""Nobody stays outside for a step that needs the vessel, or at a mission's end. A rehearsal does the same."""

from server.itinerary.steps import Rescue
from server.mission.ending import CHOOSING_VESSEL
from server.mission.eva import bring_back, flown_kerbal, may_stay_outside, own_kerbals_outside
from server.mission.pilot import Pilot
from server.mission.record import MissionRecord, Place, parsed


def bring_in_for_step(pilot: Pilot, record: MissionRecord) -> Place | None:
    """Gives where the record's present step begins instead, if a kerbal has boarded for it."""
    left = parsed(record.entries[record.index :])
    # A step that was stopped half way deals with those whom it has sent out itself.
    has_begun = record.aboard is not None and not record.places[-1].is_outside
    if left and (may_stay_outside(left[0], pilot) or (has_begun and isinstance(left[0], Rescue))):
        return None
    pilot.recall(record)
    names = set(pilot.travellers)
    if record.kind not in (*CHOOSING_VESSEL, "recover") and (active := pilot.look().vessel_id):
        names |= {each.kerbal for each in own_kerbals_outside(pilot, active, left)}
    has_boarded = bring_back(pilot, names)
    return pilot.place() if (has_boarded or record.places[-1].is_outside) and not flown_kerbal(pilot) else None
