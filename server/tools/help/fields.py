"""A field in full: its values, unit and default, and what the tool list has no room to say of it."""

from server.tools.parameters import Parameter

_GOALS = (
    "circularize is one burn: it takes at, or an altitude that the orbit already crosses. For a circle at any other "
    "altitude, use the step orbit. "
    "set_apoapsis and set_periapsis need altitude, set_inclination needs inclination "
    "and set_period needs period. transfer needs body, and takes altitude and inclination, as correct_course and "
    "return do. With a body and no altitude, correct_course aims at a low orbit, even at Kerbin: return aims into the "
    "air. capture brakes into orbit. match_planes, intercept and match_velocity take target. "
    "space_out needs angle."
)

# By the field's name, where it means the same everywhere.
_COMMON = {
    "detail": "compact gives the main facts in at most 8 kB. Default: full.",
    "offset": "Where in the list to begin: an earlier answer's next_offset.",
    "limit": "The most to give.",
    "timeout_s": "How long to wait. No call lasts over 45 s of real time.",
    "mission_id": "Which mission, among several. Default: the one that flies.",
    "gather_science": "Runs the experiments in each new situation and biome on the way.",
    "wait_for_completion": "Returns only when the craft stands in the editor.",
    "overwrite": "Replaces a file of that name.",
    "earliest_ut": "No burn comes before it. Default: now.",
    "latitude": "North is positive.",
    "longitude": "East is positive.",
    "inclination": "Of the orbit, to the equator.",
    "prograde": "Along the path.",
    "normal": "Across the plane of the orbit.",
    "ut": "When to burn.",
    "max_q": "The most dynamic pressure in the climb.",
    "max_angle_of_attack": "The most in the climb.",
    "autostage": "Fires stages as they are needed.",
    "auto_warp": "Warps through coasts.",
    "allow_splashdown": "Counts a landing in the sea as a success.",
    "aerocapture": "Lets the air take off the speed on arrival. It needs a heat shield.",
    "assists": "May go by way of flybys, which can add years.",
    "target_port": "A part id on the target. Default: the best placed.",
    "kerbal": "A kerbal's name.",
    "part_id": "A part's id, as the craft gave it.",
    "resource": "Such as LiquidFuel.",
    "to_part": "The id of a part with a free seat.",
    "field": "The name of a field in the part's menu.",
    "sections": "Which parts of the telemetry to give.",
    "destination_body": "Where to go.",
    "origin_body": "Default: where the vessel is, or Kerbin.",
    "parking_altitude": "Of the orbit to start from. Default: a low one.",
    "speed": "Default: what suits the craft.",
    "site": "KSC is the space centre. runway is for an aircraft, a spaceplane or a shuttle.",
    "at": "Where on the orbit to burn.",
    "period": "Of the orbit, for set_period.",
}

_AXES = {
    "throttle": "1 is full.",
    "pitch": "Positive raises the nose.",
    "yaw": "Positive turns right.",
    "roll": "Positive rolls right.",
    **dict.fromkeys(("translate_forward", "translate_right", "translate_up"), "By RCS, which must be on."),
    "wheel_throttle": "Positive drives forward.",
    "wheel_steering": "Positive steers right.",
}

# By tool or step. These go after any words that the tool list has.
_OWN = {
    "ksp_realtime_state": {
        "include_events": "false gives only the telemetry.",
        "since": "It gives the events after that one.",
        "sections": "These are the parts of the telemetry.",
    },
    "ksp_wait_for_scene": {"scene": "The one to wait for."},
    "ksp_watch": {
        "duration_s": "How long to watch.",
        "interval_s": "Between samples. It is widened if max_samples needs that.",
        "max_samples": "The most to take.",
        "event_limit": "The most events to give.",
    },
    "ksp_view": {
        "kind": "craft is the editor's or the active vessel. flight plots a recorded one. porkchop shows the windows.",
        "flight": "A flight's number in the journal. Default: the latest.",
    },
    "ksp_help": {"topic": "A step, a tool, a code, a playbook or a subject."},
    "ksp_game": {
        "action": "new_game, new_sandbox and load need name. copy_save needs to. exit goes to the main menu.",
        "mode": "Of a new game.",
        "difficulty": "Of a new game.",
    },
    "ksp_checkpoint": {
        "action": "All but list need name. restore first keeps what it replaces.",
        "name": "Of the checkpoint.",
        "sha256": "Restores it only if its contents are still these.",
    },
    "ksp_parts_list": {"include_hidden": "Also the parts that the editor does not show."},
    "ksp_batch": {"commands": "They run in order.", "stop_on_error": "Skips the rest after a failure."},
    "ksp_career": {"action": "research, buy, upgrade, accept, decline and cancel need name."},
    "ksp_editor_new": dict.fromkeys(("name", "description", "editor_mode"), "Of the new craft."),
    "ksp_editor_apply_craft": {
        "parts_per_frame": "How fast it is built.",
        "speed": "visible is one part a frame, and fast is 16.",
    },
    "ksp_editor_design": {
        "goal": "What to do at the destination. hop goes up from the pad and back.",
        "rover": "It lands on wheels, to drive.",
        "aircraft": "A survey jet for Kerbin.",
        "plant_flag": "It lands, and a kerbal plants a flag.",
        "science": "Carries instruments. Default: only if the steps have a science step.",
        "return_home": "It comes back to Kerbin, and is recovered.",
        "mine": "It lands, and refuels from ore.",
        "steps": "They stand in place of destination, goal, return_home, plant_flag, mine, satellites and the orbit.",
        "minimize": "Default: a balance of the two.",
        "crew": "With none, a probe core flies it.",
        "empty_seats": "Spare seats, as for a rescue.",
        "docking_port": "Adds a port, RCS, and fuel to rendezvous.",
        "payload_mass": "Ballast that goes all the way, on top of the probe core or cabin and the spent last stage. "
        "That stage's end_mass is what arrives in all, without its spare fuel.",
        "carry_editor_craft": "Puts a launcher under the editor's craft.",
        "margin": "0.1 is 10%.",
        "name": "Of the craft.",
        "build": "It enters the VAB from the space centre. Without it, the launch step carries the craft.",
    },
    "ksp_station_build": {"name": "Of the craft."},
    "ksp_flight_set_controls": {
        **_AXES,
        **dict.fromkeys(("sas", "rcs", "gear", "brakes", "lights"), "On or off."),
        "sas_mode": "What SAS holds.",
        "lease_s": "How long the throttle and the axes hold.",
    },
    "ksp_flight_warp": {"rate_index": "In rails warp, 1 is 5 times and 7 is 100,000 times."},
    "ksp_flight_part_action": {"action": "The name of an action in the part's menu."},
    "ksp_flight_vessels": {
        "action": "links gives each vessel's signal.",
        "kind": "Lists only these.",
        "include_debris": "Lists debris too.",
        "to": "As from.",
        "name": "For rename.",
    },
    "ksp_flight_eva": {
        "action": "walk takes a place, fly a target or a part_id, and board a target.",
        "target": "A vessel's name or id.",
        "text": "Of a flag's plaque.",
    },
    "ksp_science": {"action": "survey works in any scene. aboard lists the results and the instruments."},
    "ksp_flight_transfer_plan": {"capture_altitude": "Of the orbit to end in. Default: a low one."},
    "ksp_flight_plan_maneuver": {"goal": _GOALS, "body": "Where to go."},
    "ksp_moon_landing_plan": {"body": "Where to land.", "parking_altitude": "Of the orbit to come down from."},
    "ksp_flight_guidance_start": {
        "profile": "ascent and orbit take the targets. landing, reentry, drive, fly and approach take a place. "
        "rendezvous and dock take a target. node_burn flies the first node.",
        "heading": "To hold, for fly. 90 is east.",
    },
    "ksp_mission_rehearse": {"runs": "Each has other random errors.", "job_id": "Of a rehearsal that is running."},
    "ksp_mission_start": {
        "park": "The game is yours during each wait of over 12 hours.",
        "force": "The check then warns instead of refusing.",
        "request_id": "A second call with the same id gives the first one's result.",
    },
    "ksp_mission_control": {
        "action": "resume and retry go on with the step, and skip leaves it out. replace needs steps. park frees the "
        "game during long waits.",
        "revision": "The answer is refused if the decision has changed since.",
        "force": "Flies new steps though they are short of delta-v.",
    },
    "ksp_journal": {
        "action": "mission, craft and kerbal give that one's record. export writes files for a person.",
        "flight": "A flight's number, for a post_mortem.",
        "seconds": "How far before the fault a post_mortem's trace begins.",
    },
    "maneuver": {"goal": _GOALS, "body": "Where to go."},
}


def meaning_of(owner: str, field: Parameter) -> str:
    own = _OWN.get(owner, {}).get(field.name, "")
    return f"{field.description} {own}".strip() or _COMMON.get(field.name, "")


def values_of(field: Parameter) -> str:
    """Shorter than a refusal's words, which must also say that a number is finite."""
    values = field.expectation().replace("finite ", "").replace("a list of 0 to", "a list of up to")
    return f"{values} ({field.unit})" if field.unit else values


def in_full(owner: str, field: Parameter) -> str:
    default = f", by default {field.default_in_words}" if field.default_in_words else ""
    return f"{values_of(field)}{', required' if field.required else default}. {meaning_of(owner, field)}".strip()
