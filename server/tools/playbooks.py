"""How to play without sight. Each playbook is both a prompt and a resource."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple


class Playbook(NamedTuple):
    name: str
    description: str
    text: str
    arguments: Mapping[str, str] = MappingProxyType({})


MISSION = Playbook(
    "fly_mission",
    "Design, rehearse and fly a mission, from an empty editor to recovery.",
    """\
# Fly a mission

1. Read ksp_status. If it shows an open mission, follow that with ksp_mission_wait. In the FLIGHT scene, enter \
the VAB with ksp_game.
2. Call ksp_editor_design with the destination, goal, return_home, crew, build: true and detail: compact.
3. Take the steps that it returns, as they are. For a route of your own, give it steps in place of the destination, \
such as: [{"do":"launch"},{"do":"orbit","altitude":80000},{"do":"transfer","body":"Mun","altitude":14000},\
{"do":"land"},{"do":"orbit","altitude":14000},{"do":"return"},{"do":"recover"}]
4. Try them with ksp_mission_rehearse. Mend what it names, and rehearse again, before a crew flies.
5. Call ksp_mission_start with confirm: true, then ksp_mission_wait with detail: compact for as long as the state \
is running. Nothing else needs reading meanwhile.
6. At needs_decision the game is paused. Read the cause and the options, and answer with ksp_mission_control. \
If a person has pressed Stop, ask them before you resume.
7. Report what the steps' evidence shows, and no more. Leave a ksp_journal note of what the next conversation needs.
""",
    {"goal": "What to do, such as: land two kerbals on Minmus and bring them home."},
)

RESUME = Playbook(
    "resume_campaign",
    "Pick up where an earlier conversation stopped.",
    """\
# Resume a campaign

1. Read ksp_journal with detail: compact. Its briefing has the latest missions, flights, craft and notes. A note is \
what someone wrote earlier: check it against the game. If a vessel is missing, look in earlier_worlds: each \
gives the call that brings it back.
2. Read ksp_status, and in flight ksp_flight_state with detail: compact. Heed its advisories. If the status has \
stopped, a person has pressed Stop: ask them before you go on.
3. If a mission is unfinished and its flight still stands, resume it with ksp_mission_control. If not, start a new \
one with the steps that are left.
4. After an error that says the outcome is unknown, read the state before you repeat the call.
""",
)

DIAGNOSE = Playbook(
    "diagnose_failure",
    "Find why a flight failed, and mend the craft or the plan.",
    """\
# Diagnose a failure

1. Call ksp_journal with action: post_mortem and detail: compact. The first fault is the cause; later ones follow from \
it. In the trace, t is seconds from the fault. ksp_help explains any cause or code.
2. Match it:
   - The angle of attack grows under dynamic pressure: it is unstable. Add fins low on that stage, or a gimbal.
   - The attitude error grows outside the air: add a reaction wheel, and place parts in symmetry.
   - The charge falls to 0: add batteries or solar panels.
   - The engines flame out before the goal: it lacks delta-v. Design again, or carry less.
   - It falls fast at full throttle: the lander lacks thrust for that body.
3. Revert to the editor with ksp_game, and change the craft with ksp_editor_edit. Four fins on the part tank: \
{"op":"add","id":"fin","part":"basicFin","parent_id":"tank","place":"side","height":-0.5,"symmetry":4}
4. Check that ksp_editor_analyze, with detail: compact, no longer warns of it, then rehearse before you fly again.
""",
    {"mission_id": "Default: the latest flight that had a fault."},
)

BY_LEGS = Playbook(
    "fly_by_legs",
    "Build a craft part by part, and fly it one leg at a time. Needs the full toolset.",
    """\
# Fly leg by leg

1. Find parts with ksp_parts_list and detail: compact, or start from an example: the resources under ksp://craft/. \
Send the whole craft to ksp_editor_apply_craft with wait_for_completion. ksp_help craft gives its form. \
Mend what ksp_editor_validate and ksp_editor_analyze report.
2. Call ksp_editor_launch with confirm: true, then ksp_wait_for_scene with FLIGHT.
3. Give each leg to ksp_flight_guidance_start, and wait with ksp_flight_guidance_status and wait_s. You answer in \
seconds and a rocket turns in less, so keep ksp_flight_set_controls for slow work.
4. Between legs, plan with ksp_flight_plan_maneuver, and fly its node with ksp_flight_maneuver_burn_start.
5. Look with ksp_flight_state and detail: compact. Pass its revision back to get only what has changed.
6. To miss no event, pass each result's next_since as since to ksp_wait_for_event. At resync_required, read the state \
afresh.
7. A result with stopped means that a person has pressed Stop. Ask them, then go on with ksp_game, action resume.
8. ksp_flight_guidance_stop cuts the throttle at once. At rest on Kerbin, call ksp_flight_recover.
""",
    {"goal": "What to build and fly."},
)

CAREER = Playbook(
    "play_career",
    "Earn science and funds, and spend them on better rockets.",
    """\
# Play a career

1. If ksp_status shows a task or a career, play that game. Otherwise begin one: call ksp_game with action: new_game \
and a name.
2. Read ksp_journal with detail: compact, which every tool takes. Its career has the balance, and in next the three \
best things to do.
3. Make a suggestion's calls. After any spending read the briefing again, since a better flight may have opened.
4. Give a suggestion's design to ksp_editor_design with build: true and detail: compact. Give the steps that it \
returns to ksp_mission_start with gather_science: true and confirm: true, then call ksp_mission_wait.
5. For other work, call ksp_career with action: contracts and detail: compact. Accept one only if it has a design or \
steps, and fly those that accept returns. A contract that fails or is cancelled costs more than its advance.
6. When a design is refused, its hint names the research or the building. ksp_career with action: tech and a part's \
name gives the nodes that lead to it.
7. Funds and kerbals do not come back by themselves: rehearse a crewed flight with ksp_mission_rehearse.
""",
    {"goal": "How far to go, such as: plant a flag on the Mun."},
)

SCIENCE = Playbook(
    "gather_science",
    "Find where science is left, and get it home.",
    """\
# Gather science

1. Call ksp_science with action: survey, a body and detail: compact. Its places are the situations and biomes that \
are worth most.
2. Call ksp_editor_design with science: true. To land in a chosen biome, give it steps with {"do":"land","biome":NAME}.
3. Start the mission with gather_science: true. A science step does all that is worth doing at one place, outside too.
4. A result that is recovered is worth more than one that is sent. Sending needs an antenna, a signal and charge.
5. The astronaut complex at level 2 allows reports from outside and plant_flag. Research and development at level 2 \
allows surface samples. A scientist aboard makes goo and the materials bay work again.
""",
    {"goal": "Where to go, or how much is needed."},
)

SEVERAL = Playbook(
    "fly_several",
    "Fly long voyages side by side, and keep probes in touch.",
    """\
# Fly several missions

1. Start a long voyage with park: true. ksp_mission_wait returns parked when it comes to a long wait.
2. Meanwhile design, research and start other missions. No warp passes a parked mission's next burn.
3. ksp_mission_wait, with detail: compact, flies each in its turn. Give it a mission_id to go on until that one ends.
4. With CommNet on, a probe with no signal can only hold SAS and burn at full throttle. Heed the check's warning of \
that: first put relays round the body, with ksp_editor_design and satellites: 3.
""",
    {"goal": "The missions to fly."},
)

ON_THE_GROUND = Playbook(
    "work_on_the_ground",
    "Drive a rover, fly an aircraft, or mine.",
    """\
# Rovers, aircraft and mining

1. A rover: give ksp_editor_design steps that end with land and drive. Land near the drive, so that the check sees the \
route. A drive is not warped, and 5 km take 10 to 40 minutes.
2. An aircraft: its steps are launch, take_off, fly and land with site: runway. ksp_editor_analyze gives its stall \
speed and its range.
3. A spaceplane or a shuttle: its steps are launch, orbit and return with site: runway. The designer makes neither, so \
build or load one, such as the resource ksp://craft/spaceplane. In the analysis, aircraft.to_orbit forecasts a climb \
on wings, but not its heat.
4. Mining: give ksp_editor_design mine: true. Seat an engineer, who makes it 5 to 25 times as fast. With a scan step \
first, land with rich: true finds the best ore.
5. ksp_help explains each of these steps. Rehearse them with ksp_mission_rehearse. Give detail: compact throughout.
""",
    {"goal": "What to do there."},
)

PLAYBOOKS = (MISSION, CAREER, SCIENCE, SEVERAL, ON_THE_GROUND, RESUME, DIAGNOSE, BY_LEGS)
