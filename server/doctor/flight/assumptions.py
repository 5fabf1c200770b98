"""A verdict on each unconfirmed assumption of docs/game-api.md, under the name that it has there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from server.doctor.finding import Finding
from server.doctor.flight.gauge import Observation

# Each that can be observed, and the check whose probe gives evidence on it, with `Observation.about`.
OBSERVED_BY = {
    "background": "save",
    "sandbox_limits": "rules",
    "prefab_figures": "catalogue",
    "space_center_warp": "clock",
    "editor_settling": "editor",
    "editor_restart": "editor",
    "launch_tests": "build",
    "screenshot": "screen",
    "quiet_experiment": "science",
    "site_biome": "science",
    "science_in_warp": "science",
    "stage_counter": "thrust",
    "reported_torque": "torque",
    "port_pose": "ports",
    "state_timing": "warp",
    "signal_strength": "sphere",
    "undocking": "undock",
    "vessel_type": "undock",
    "docking_survivor": "dock",
    "docking_joints": "dock",
    "armed_parachute": "landing",
    "part_stamps": "rig",
    "gear_reversal": "gear",
    "tank_write": "pump",
    "drill_start": "drill",
    "ore_map": "drill",
    "core_heat": "drill",
    "claw_arming": "claw",
    "saved_part_order": "unloaded",
    "saved_links": "unloaded",
    "wheel_figures": "wheels",
    "wheel_sense": "wheels",
    "brake_slider": "wheels",
    "runway_place": "wings",
    "intake_flow": "wings",
    "wing_lift": "wings",
    "hatch_rungs": "spacewalk",
    "kerbal_steering": "spacewalk",
    "ladder_reach": "flag",
    "flag_site": "flag",
    "save_upgrade": "load",
    "tech_tree": "research",
    "launch_cost": "research",
    "career_charges": "funds",
    "contract_fields": "contract",
    "contract_calls": "contract",
}

# Each that cannot, and why.
UNOBSERVABLE = {
    "part_preview": "Only an eye can tell: the rocket should be seen to grow in the VAB.",
    "paused_warp": "Only the player can pause a game that stays in warp.",
    "typing": "It needs the player to type during a flight.",
    "space_center_save": "The plugin always makes the write, so the game is never seen without it.",
    "flight_planning": "Only the player can see whether the map offers a node.",
    "part_test": "A new career has no offer of a part test.",
    "probe_control": "It needs a probe that is out of touch, and the flight has a crew.",
    "docked_names": "The flight does not read the names that its docked ports hold.",
    "science_by_radio": "A new career has no antenna that can send science.",
    "lab_intake": "The flight carries no lab.",
    "survey": "It needs a polar orbit, and the flight's is over the equator.",
    "claw_grip": "The claw is on the rig, which stays on the pad.",
    "termination": "The flight terminates no vessel.",
}


@dataclass(frozen=True)
class Verdict:
    assumption: str
    verdict: Literal["wrong", "held", "not reached", "unobservable"]
    evidence: str

    def __str__(self) -> str:
        return f"{self.verdict:<14}{self.assumption:<19}{self.evidence}"


def judge(findings: Sequence[Finding], fallbacks: Mapping[str, str]) -> list[Verdict]:
    """`fallbacks` has the plugin's words on each assumption that it found wrong, and worked round."""
    names = dict.fromkeys([*OBSERVED_BY, *UNOBSERVABLE, *fallbacks])
    return [_verdict(name, findings, fallbacks.get(name)) for name in names]


def _verdict(name: str, findings: Sequence[Finding], fallback: str | None) -> Verdict:
    evidence = [each for each in findings if isinstance(each, Observation) and each.assumption == name]
    against = [each.message for each in evidence if each.state != "ok"]
    # The second way hides the fault from the probes, so what they saw does not count for it.
    if fallback is not None:
        against.insert(0, f"The plugin took a second way: {fallback}")
    if against:
        return Verdict(name, "wrong", " ".join(against))
    if evidence:
        return Verdict(name, "held", " ".join(each.message for each in evidence))
    if name in UNOBSERVABLE:
        return Verdict(name, "unobservable", UNOBSERVABLE[name])
    return Verdict(name, "not reached", f"The check `{OBSERVED_BY[name]}` gave no evidence.")
