"""Puts a fault into words, from the event and the samples that led up to it."""

from collections.abc import Sequence

from server.journal.flight_data import Sample
from server.wire.command import EventData
from server.wire.events import (
    AttitudeLostEvent,
    CommandabilityLostEvent,
    GuidanceFinishedEvent,
    PartLostEvent,
    VesselLostEvent,
)

# Pa below which the air is too thin to turn a rocket.
THIN_AIR = 500

# Samples, a second apart, among which a flip's dynamic pressure is sought: a tumbling rocket soon slows.
FLIP_SAMPLES = 3

# Degrees off the airflow within which a rocket is flying straight.
STRAIGHT = 10

# m above the ground, plus a second's fall, within which a loss is taken for a crash.
NEAR_GROUND = 50

# m/s above which air heats parts faster than they can bear.
SCORCHING = 1200

COASTING_UP = "coast_to_apoapsis"
MEND_A_CLIMB = "It was climbing: give the orbit step a lower max_q, or use parts that bear more heat, or a fairing."
MEND_AN_ENTRY = "Lead with a heat shield, or enter more shallowly."

# Units of electric charge under which the batteries count as flat.
FLAT_CHARGE = 1


def diagnose(fault: EventData | None, before: Sequence[Sample]) -> str:
    """Empty for an event that is no fault."""
    last = before[-1] if before else None
    match fault:
        # A figure may be missing from an entry that is spoilt.
        case AttitudeLostEvent() if None not in fault.to_json().values():
            return _flip(fault, before)
        case CommandabilityLostEvent():
            return _loss_of_control(last)
        case VesselLostEvent():
            return _destruction("The vessel", last)
        case PartLostEvent():
            return _destruction(f"The part {fault.burnt_part}" if fault.burnt_part else "A part", last)
        case GuidanceFinishedEvent():
            return fault.reason
    return ""


def _flip(fault: AttitudeLostEvent, before: Sequence[Sample]) -> str:
    stage = f"stage {before[-1].stage}" if before else "the stage that was burning"
    place = f"at {fault.altitude:,.0f} m and {fault.surface_speed:,.0f} m/s, in {stage}"
    pressure = max([fault.dynamic_pressure, *(each.dynamic_pressure for each in before[-FLIP_SAMPLES:])])
    if pressure < THIN_AIR:
        return (
            f"It could not hold its heading {place}, where the air was too thin to matter. Its thrust is off centre "
            "or nothing steers it: place parts in symmetry, and add a reaction wheel or an engine with a gimbal."
        )
    straight = [each for each in before if each.angle_of_attack < STRAIGHT]
    growth = f"grew from {straight[-1].angle_of_attack:.0f}° to" if straight else "reached"
    return (
        f"It flipped {place}: the angle of attack {growth} {fault.angle_of_attack:.0f}° under a dynamic pressure "
        f"of {pressure / 1000:.1f} kPa. It is aerodynamically unstable: the air acts ahead of the centre of mass, and "
        f"beat the steering. Add fins at the bottom of {stage}, use an engine with a gimbal, or make the nose "
        "slimmer; ksp_editor_analyze should then give no will_flip."
    )


def _loss_of_control(last: Sample | None) -> str:
    if last and last.charge is not None and last.charge < FLAT_CHARGE:
        return "The batteries ran flat, and control went with them. Add batteries or solar panels."
    return "Nothing aboard could command the vessel: its pod or probe core was lost, empty or without charge."


def _destruction(what: str, last: Sample | None) -> str:
    if last is None:
        return f"{what} was destroyed. The black box has no sample of the seconds before."
    speed = last.surface_speed
    fall_in_a_second = max(0, -last.vertical_speed)
    if last.height_agl < NEAR_GROUND + fall_in_a_second:
        power = f"the throttle at {last.throttle:.0%}" if last.throttle else "the throttle shut"
        return (
            f"{what} hit the ground of {last.body} at about {speed:,.0f} m/s, with {power}. "
            "It needs parachutes that open in time, or the thrust and fuel to stop."
        )
    if last.dynamic_pressure > 0 and speed > SCORCHING:
        is_climbing = last.vertical_speed > 0 and (last.throttle > 0 or last.phase == COASTING_UP)
        return (
            f"{what} was destroyed at {speed:,.0f} m/s in the air, {last.altitude:,.0f} m up, most likely by heat. "
            f"{MEND_A_CLIMB if is_climbing else MEND_AN_ENTRY}"
        )
    return f"{what} was destroyed {last.height_agl:,.0f} m above {last.body}, at {speed:,.0f} m/s."
