"""An example of each tool's arguments and of each step. One that needs no fields may have none here."""

from server.mcp.jsonrpc import JsonObject

ORBIT_STEPS = [{"do": "launch"}, {"do": "orbit", "altitude": 80000}]
MUN_STEPS = [
    *ORBIT_STEPS,
    {"do": "transfer", "body": "Mun"},
    {"do": "land"},
    {"do": "orbit"},
    {"do": "return"},
    {"do": "recover"},
]
CRAFT = {
    "name": "Hopper",
    "parts": [
        {"id": "pod", "part": "mk1pod.v2"},
        {"id": "chute", "part": "parachuteSingle", "parent_id": "pod", "place": "above"},
        {"id": "release", "part": "Decoupler.1", "parent_id": "pod", "place": "below"},
        {"id": "tank", "part": "fuelTank", "parent_id": "release", "place": "below"},
        {"id": "engine", "part": "liquidEngine2.v2", "parent_id": "tank", "place": "below"},
    ],
}
OPERATIONS = [
    {"op": "add", "id": "fin", "part": "basicFin", "parent_id": "tank", "place": "side", "height": -0.5, "symmetry": 4},
    {"op": "set", "part_id": "engine", "thrust_limit": 0.8},
]
COMPACT = {"detail": "compact"}
CONFIRMED = {"confirm": True}

OF_TOOLS: dict[str, JsonObject] = {
    "ksp_realtime_state": {"since": 120, **COMPACT},
    "ksp_wait_for_event": {"types": ["flight.soi.changed"], "timeout_s": 600, **COMPACT},
    "ksp_wait_for_scene": {"scene": "FLIGHT"},
    "ksp_watch": {"duration_s": 20, "interval_s": 2, **COMPACT},
    "ksp_view": {"kind": "porkchop", "destination_body": "Duna"},
    "ksp_help": {"topic": "land"},
    "ksp_game": {"action": "new_game", "name": "First career"},
    "ksp_checkpoint": {"action": "save", "name": "before landing"},
    "ksp_parts_list": {"category": "Engine", "limit": 50, **COMPACT},
    "ksp_batch": {"commands": [{"tool": "ksp_flight_set_controls", "arguments": {"throttle": 1}}]},
    "ksp_career": {"action": "research", "name": "basicRocketry", **CONFIRMED},
    "ksp_editor_new": {"name": "Glider", "editor_mode": "SPH"},
    "ksp_editor_apply_craft": {"craft": CRAFT, "wait_for_completion": True},
    "ksp_editor_edit": {"operations": OPERATIONS},
    "ksp_editor_job_status": {"wait_s": 30},
    "ksp_editor_get_craft": COMPACT,
    "ksp_editor_load": {"name": "Hopper", "wait_for_completion": True},
    "ksp_editor_save": {"name": "Hopper"},
    "ksp_editor_validate": COMPACT,
    "ksp_editor_analyze": {"body": "Mun", **COMPACT},
    "ksp_editor_launch": CONFIRMED,
    "ksp_editor_design": {
        **{"destination": "Mun", "goal": "land", "return_home": True, "crew": 1, "build": True},
        **COMPACT,
    },
    "ksp_flight_state": COMPACT,
    "ksp_flight_set_controls": {"throttle": 1, "sas": True, "lease_s": 30},
    "ksp_flight_warp": {"to_ut": 21600},
    "ksp_flight_part_action": {"part_id": "engine"},
    "ksp_flight_abort": CONFIRMED,
    "ksp_flight_recover": CONFIRMED,
    "ksp_flight_vessels": {"kind": "station", **COMPACT},
    "ksp_flight_eva": {"action": "exit"},
    "ksp_science": {"action": "survey", "body": "Mun", **COMPACT},
    "ksp_flight_bodies": {"body": "Mun", "terrain_at": [{"latitude": 0.5, "longitude": 23}]},
    "ksp_flight_add_maneuver_node": {"ut": 1840, "prograde": 855, **CONFIRMED},
    "ksp_flight_clear_maneuver_nodes": CONFIRMED,
    "ksp_flight_transfer_plan": {"destination_body": "Duna"},
    "ksp_flight_plan_maneuver": {"goal": "transfer", "body": "Mun", "altitude": 14000},
    "ksp_moon_landing_plan": {"body": "Minmus"},
    "ksp_flight_guidance_start": {"profile": "orbit", "target_apoapsis": 80000, "auto_warp": True, **CONFIRMED},
    "ksp_flight_maneuver_burn_start": {"ut": 1840, "prograde": 855, "auto_warp": True, **CONFIRMED},
    "ksp_flight_moon_soft_landing_start": {"auto_warp": True, **CONFIRMED},
    "ksp_flight_guidance_status": {"wait_s": 40},
    "ksp_mission_rehearse": {"steps": ORBIT_STEPS, "runs": 3},
    "ksp_mission_start": {"steps": MUN_STEPS, **CONFIRMED},
    "ksp_mission_wait": COMPACT,
    "ksp_mission_control": {"action": "replace", "steps": [{"do": "return"}, {"do": "recover"}], **CONFIRMED},
    "ksp_journal": {"action": "note", "text": "The station needs fuel."},
}

_STEP_FIELDS: dict[str, JsonObject] = {
    "launch": {"crew": 1},
    "orbit": {"altitude": 80000},
    "hop": {"altitude": 20000},
    "fly": {"latitude": -1.5, "longitude": -71.9, "altitude": 2000},
    "transfer": {"body": "Mun", "altitude": 14000},
    "flyby": {"body": "Mun", "altitude": 30000},
    "land": {"latitude": 0.5, "longitude": 23},
    "return": {"site": "KSC"},
    "drive": {"latitude": 0.6, "longitude": 23.1},
    "maneuver": {"goal": "set_apoapsis", "altitude": 250000},
    "rendezvous": {"target": "Station", "distance": 100},
    "dock": {"target": "Station"},
    "undock": {"keep": "pod", "label": "tug"},
    "release": {"part_id": "satellite_release", "label": "Relay 1"},
    "refuel": {"from": "Tanker", "to": "Station"},
    "switch": {"vessel": "Station"},
    "transfer_resource": {"resource": "LiquidFuel", "from": "tank_2", "to": "tank"},
    "transfer_crew": {"kerbal": "Jebediah Kerman", "to_part": "cabin"},
    "board": {"kerbal": "Jebediah Kerman", "target": "Station"},
    "rescue": {"target": "Bob Kerman"},
    "plant_flag": {"text": "We came in peace."},
    "part_action": {"part_id": "engine", "action": "Shutdown"},
    "test_part": {"part_id": "carried"},
    "science": {"transmit": True},
    "wait": {"seconds": 600},
    "checkpoint": {"name": "in orbit"},
    "ask": {"message": "Shall I land now?"},
}


def step_example(kind: str) -> JsonObject:
    return {"do": kind, **_STEP_FIELDS.get(kind, {})}
