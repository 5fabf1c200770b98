"""A hint may name a tool that the mission toolset lacks. This says what does that tool's work there."""

import re
from collections.abc import Collection

_TOOLS_BY_WAY = {
    "call ksp_status until it is ready": "ksp_wait_for_scene",
    "call again in a moment": "ksp_editor_job_status",
    "ksp_mission_start makes the same checks before it launches": "ksp_editor_validate",
    "use ksp_editor_apply_craft": "ksp_editor_new ksp_editor_load ksp_editor_save",
    "ksp_editor_design gives the craft, with detail full": "ksp_editor_get_craft",
    "use the step launch": "ksp_editor_launch",
    "use the step recover": "ksp_flight_recover",
    "use the step stage": "ksp_flight_stage",
    "use the step part_action": "ksp_flight_part_action",
    "use the step wait": "ksp_flight_warp ksp_watch ksp_wait_for_event",
    "use the step eva or board": "ksp_flight_eva",
    "use the step maneuver": "ksp_flight_plan_maneuver ksp_flight_add_maneuver_node ksp_flight_maneuver_burn_start",
    "ksp_journal lists the vessels, and steps such as switch act on them": "ksp_flight_vessels",
    "use ksp_flight_state": "ksp_realtime_state",
    "use ksp_mission_wait": "ksp_flight_guidance_status",
    "use ksp_mission_start": "ksp_flight_guidance_start",
    "use ksp_mission_control, or ask the player to press Stop": "ksp_flight_guidance_stop ksp_flight_abort",
}
WAY_OF = {tool: way for way, tools in _TOOLS_BY_WAY.items() for tool in tools.split()}


def within(offered: Collection[str], hint: str) -> str:
    lacking = [name for name in dict.fromkeys(re.findall(r"ksp_\w+", hint)) if name in WAY_OF and name not in offered]
    return " ".join([hint, *(f"This toolset has no {name}: {WAY_OF[name]}." for name in lacking)])
