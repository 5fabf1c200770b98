"""What belongs to no one tool or step."""

from typing import NamedTuple

from server.tools.event_types import EVENT_TYPES
from server.tools.help import examples

UNITS = "m, m/s, s of game time, degrees, tonnes, kN"


class Subject(NamedTuple):
    about: str
    text: str
    example: object = None


SUBJECTS = {
    "steps": Subject(
        "The shape of a mission.",
        "A mission is a list of up to 64 steps. Each is an object with do, its kind, beside its own fields. A journey "
        "starts from orbit, so orbit follows launch, and follows land before a return. transfer ends in orbit of its "
        "body. return ends on Kerbin's ground, and recover at the space centre. Leave launch out to go on with the "
        "vessel in flight. ksp_editor_design gives steps that fit its craft. Each kind of step is a topic.",
        examples.MUN_STEPS,
    ),
    "craft": Subject(
        "Craft JSON, for ksp_editor_apply_craft.",
        "The parts form one tree. The root has no parent_id, and should be the part that flies to the end. Each part "
        "has an id of your choice and a part, its name in ksp_parts_list. place is above or below; or side, with "
        "height (m from the parent's middle) and angle (degrees); or name parent_attach_node and attach_node. On a "
        "side, symmetry 2 to 8 copies a part and its children as id.2, id.3 and so on. For wings and wheels, place is "
        "left, right, top, bottom, front or back, with forward, right and up (m), dihedral, incidence and symmetry "
        '"mirror"; give the craft editor_mode "SPH". stage (the highest fires first) is worked out if left out. '
        "Optional on a part: variant, engine_mode, resources {name: amount}, locked [name], thrust_limit (0 to 1), "
        "crew, crossfeed, flow_priority, autostrut, staged, shell (a fairing's rings), target_id (the far end of a "
        "fuel line or strut), action_groups {action: [group]}, position and rotation. A failed build leaves the "
        "earlier craft. Check the new one with ksp_editor_analyze.",
        examples.CRAFT,
    ),
    "operations": Subject(
        "The operations of ksp_editor_edit.",
        "All apply, or none does. Each has an op. add takes a part's fields, as in the topic craft. These take "
        "part_id, and change its symmetry copies too unless twins is false: remove; move (offset, position, or "
        "height and angle); rotate (axis and degrees, or rotation); reattach (parent_id, place); set_stage (stage); "
        "set_action_group (action, groups); set (a part's optional fields); crew (crew); set_root. These stand alone: "
        "auto_stage; rename (name, description); undo, which must come first.",
        examples.OPERATIONS,
    ),
    "scenes": Subject(
        "What works where.",
        "ksp_status gives the scene. A craft is built in the EDITOR, and flown in FLIGHT. A recovery ends at the "
        "SPACECENTER. ksp_game changes the scene, but the game will not leave a vessel that is in the air or under "
        "thrust. Missions, ksp_career and ksp_editor_design with build go between the editor and the space centre by "
        "themselves. At the MAINMENU, load a save or start a new game.",
    ),
    "detail": Subject(
        "Short answers.",
        "With detail: compact, any tool answers in at most 8 kB. Fields keep their names, and numbers have about four "
        "digits. Nodes, windows, steps and craft keep every digit, so you can send them back. left_out counts the rows "
        "that were dropped. A list with next_offset goes on from that offset. A compact design names each craft that "
        "is not built by a file, which the launch step reads.",
    ),
    "time": Subject(
        "Waits and the clock.",
        "ut is the game's time in seconds. A Kerbin day has 21,600. At the simulator's turn pace a flight moves only "
        "while you wait. No call lasts over 45 s: while the state is running, wait again. Cancelling a call never "
        "stops a mission.",
    ),
    "units": Subject(
        "Units.",
        f"Units are {UNITS}. An altitude is above sea level, and so are apoapsis and periapsis. height_agl is above "
        "the ground. dynamic_pressure is in Pa. Resources are in the game's own units.",
    ),
    "events": Subject(
        "The types of event.",
        "Each has a cursor, a type, a ut and data. To miss none, pass an answer's next_since or event_cursor as since. "
        f"The types: {', '.join(EVENT_TYPES)}.",
    ),
}
