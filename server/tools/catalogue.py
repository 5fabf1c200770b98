"""Every tool, in the order in which clients list them, and the words that introduce them to a model."""

from types import ModuleType

from server.tools import (
    career,
    design,
    editor,
    eva,
    flight,
    game,
    guidance,
    journal,
    mission,
    mission_control,
    mission_wait,
    navigation,
    observe,
    planning,
    rehearse,
    science,
    vessels,
    view,
    watch,
)
from server.tools.batch import batch_of
from server.tools.declaration import Tool
from server.tools.help.tool import help_on

INSTRUCTIONS = """\
You play Kerbal Space Program. Units: m, m/s, s, degrees, tonnes, kN. Begin with ksp_status; ksp_journal remembers \
earlier conversations, and in a career says what to do next. ksp_help explains any step, tool or error code. \
Give detail: compact for short answers.
Build: outside FLIGHT, ksp_editor_design with build makes a craft and its steps.
By hand: enter the EDITOR scene with ksp_game, find parts with ksp_parts_list, send the whole craft to \
ksp_editor_apply_craft with wait_for_completion, then fix what ksp_editor_validate and ksp_editor_analyze report.
Fly: give ksp_mission_start the steps, from launch to recover, then call ksp_mission_wait until it ends.
Leg by leg: ksp_editor_launch, ksp_wait_for_scene FLIGHT, then ksp_flight_guidance_start, which steers and stages, and \
ksp_flight_guidance_status with wait_s. ksp_wait_for_event and ksp_watch follow events: to miss none, pass a result's \
event_cursor or next_since as since.
At turn pace a flight moves only while you wait. No call lasts over 45 s: if work is still running, wait again. \
An error's hint says what to do next."""


def _declared_in(*modules: ModuleType) -> list[Tool]:
    found = {each.name: each for module in modules for each in vars(module).values() if isinstance(each, Tool)}
    return list(found.values())


SUBJECTS = {
    "Observe": _declared_in(observe, watch, view),
    "Game": _declared_in(game),
    "Career": _declared_in(career),
    "Editor": _declared_in(editor, design),
    "Flight": _declared_in(flight, vessels, eva, science),
    "Navigation": _declared_in(navigation, planning),
    "Guidance": _declared_in(guidance),
    "Mission": _declared_in(rehearse, mission, mission_wait, mission_control, journal),
}
SUBJECTS["Game"].append(batch_of([tool for tools in SUBJECTS.values() for tool in tools]))
SUBJECTS["Observe"].append(help_on([tool for tools in SUBJECTS.values() for tool in tools]))

TOOLS = [tool for tools in SUBJECTS.values() for tool in tools]
