"""The sets of tools that a server may offer. A shorter list costs a model fewer tokens at every turn."""

from typing import NamedTuple

from server.tools.catalogue import INSTRUCTIONS, TOOLS
from server.tools.declaration import Tool

MISSION_NAMES = (
    *("ksp_status", "ksp_view", "ksp_game", "ksp_checkpoint", "ksp_parts_list"),
    *(
        "ksp_editor_design",
        "ksp_editor_apply_craft",
        "ksp_editor_edit",
        "ksp_editor_analyze",
        "ksp_flight_state",
        "ksp_science",
    ),
    *("ksp_mission_rehearse", "ksp_mission_start", "ksp_mission_wait", "ksp_mission_control", "ksp_journal"),
    *("ksp_help", "ksp_career"),
)

MISSION_INSTRUCTIONS = """\
You play Kerbal Space Program. Units: m, m/s, s, degrees, tonnes, kN. Begin with ksp_status; ksp_journal remembers \
earlier conversations, and in a career says what to do next. ksp_help explains any step, tool or error code. \
Give detail: compact for short answers.
Outside FLIGHT (ksp_game leaves it), ksp_editor_design with build makes a craft and its steps. If a failure would be \
dear, try them with ksp_mission_rehearse. Give them to ksp_mission_start, then call ksp_mission_wait until it \
ends or needs a decision, which ksp_mission_control takes. After a failure, read ksp_journal's post_mortem.
At turn pace a flight moves only while you wait. No call lasts over 45 s: if work is still running, wait again. \
An error's hint says what to do next."""


class Toolset(NamedTuple):
    tools: list[Tool]
    instructions: str

    @property
    def withheld(self) -> set[str]:
        return {tool.name for tool in TOOLS} - {tool.name for tool in self.tools}


TOOLSETS = {
    "all": Toolset(TOOLS, INSTRUCTIONS),
    "mission": Toolset([tool for tool in TOOLS if tool.name in MISSION_NAMES], MISSION_INSTRUCTIONS),
}
