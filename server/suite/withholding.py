"""The groups of tools that a task may withhold."""

from collections.abc import Iterable
from typing import NamedTuple


class Group(NamedTuple):
    title: str
    # Tools and commands; `tool:action` for one action, and `step:kind` for a mission's step.
    names: tuple[str, ...]
    implies: tuple[str, ...] = ()  # The groups that would be a way round it.


GROUPS = {
    "designer": Group("the designer", ("ksp_editor_design", "ksp_station_build")),
    "launches": Group("launches", ("ksp_editor_launch", "step:launch"), ("designer",)),
    "rehearsal": Group("rehearsal", ("ksp_mission_rehearse",)),
    "missions": Group(
        "missions",
        ("ksp_mission_start", "ksp_mission_wait", "ksp_mission_control", "ksp_mission_lease:acquire"),
        ("rehearsal",),
    ),
    "guidance": Group(
        "guidance's profiles", ("ksp_flight_guidance_start", "ksp_flight_moon_soft_landing_start"), ("missions",)
    ),
    "planner": Group(
        "the planners",
        ("ksp_flight_plan_maneuver", "ksp_flight_transfer_plan", "ksp_moon_landing_plan", "ksp_view:porkchop"),
        ("guidance",),
    ),
    "autopilot": Group("automatic burns", ("ksp_flight_maneuver_burn_start",), ("guidance",)),
    "undo": Group(
        "reverts and the restoring of checkpoints",
        ("ksp_game:revert_to_launch", "ksp_game:revert_to_editor", "ksp_checkpoint:restore"),
    ),
}

# Each would leave the task's world for another.
ALWAYS = (
    *(f"ksp_game:{action}" for action in ("new_sandbox", "new_game", "load", "copy_save", "exit")),
    *("ksp_sim_scenario", "ksp_sim_restore"),
)


def with_implied(groups: Iterable[str]) -> list[str]:
    found = set(groups)
    found.update(each for group in list(found) for each in with_implied(GROUPS[group].implies))
    return [group for group in GROUPS if group in found]


def names_in(groups: Iterable[str]) -> list[str]:
    return [*ALWAYS, *(name for group in groups for name in GROUPS[group].names)]
