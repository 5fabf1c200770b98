"""A mission's steps, as plain data in altitudes and degrees.

Each kind is declared here once. The checks of its fields, its words in `ksp_mission_start` and its row in
docs/tools.md come from its class. The tool list imports this module, so it imports no planner.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from server.wire.aircraft import AirTargets
from server.wire.fields import Document, Scalar, optional, required
from server.wire.guidance import FlyRendezvous, LandingPlace, OrbitTargets, RendezvousTarget
from server.wire.limits import LONGEST_CRAFT_NAME, LONGEST_HOLD, LONGEST_PLAQUE
from server.wire.navigation import SANE_TIMES
from server.wire.record import Record
from server.wire.science import LONGEST_NAME

# Past this a double no longer holds a time to the millisecond.
LATEST_UT = int(SANE_TIMES[1])

# The latitude and longitude of the stock game's launch pad.
SPACE_CENTER = (-0.0972, -74.5577)

# Craft JSON, or as text a saved craft's name or a file's path.
CraftSource = Annotated[str | Document, "craft"]

# How many kerbals, or their names.
Crew = Annotated[int | Sequence[str], "crew"]

GoalName = Literal[
    "circularize",
    "set_apoapsis",
    "set_periapsis",
    "set_inclination",
    "set_period",
    "space_out",
    "transfer",
    "correct_course",
    "capture",
    "return",
    "match_planes",
    "intercept",
    "match_velocity",
]

# Each kind of step, by its `do`.
KINDS: dict[str, type["Step"]] = {}


class Step(Record):
    kind: ClassVar[str]
    # What follows its kind in the tool's description, where every word costs a model tokens.
    usage: ClassVar[str] = ""
    # It may come between a take-off and the journey or the meeting that the take-off is timed for.
    is_preparation: ClassVar[bool] = False
    # It may begin with a kerbal outside. Before any other step, the mission brings them back aboard.
    allows_outside: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "kind" in vars(cls):
            KINDS[cls.kind] = cls


def parse_step(entry: Mapping[str, object]) -> Step:
    """The entry's fields have been checked."""
    return KINDS[str(entry["do"])].parse(entry)


class Launch(Step):
    """Goes to the VAB if need be, and puts a craft on the pad. Gives `vessel_id`, `crew` and the seconds `waited`."""

    kind = "launch"
    usage = " {craft (default: the editor's), crew}"
    craft: CraftSource | None = optional("Craft JSON, a saved craft's name or a file. Default: the editor's.")
    crew: Crew | None = optional("Default: as the craft has it.")
    label: str | None = optional("By which later steps can name the vessel that it leaves in flight. Not a new name.")

    @property
    def crew_names(self) -> Sequence[str]:
        return () if self.crew is None or isinstance(self.crew, int) else self.crew

    @property
    def crew_count(self) -> int | None:
        return self.crew if self.crew is None or isinstance(self.crew, int) else len(self.crew)


class Orbit(OrbitTargets, Step):
    """Flies from the ground or another orbit, by default to a low circle. Gives the `orbit`, and any `longitude`.

    A [spaceplane](aircraft.md#spaceplanes) climbs on its wings, from the runway or from level flight.
    """

    kind = "orbit"
    usage = " {altitude, inclination}"
    is_preparation = True
    altitude: float | None = optional("Of a circle. Default: a low one.", minimum=0)
    longitude: float | None = optional("To end over. With no altitude, it stays there.", minimum=-360, maximum=360)
    lan: float | None = optional(
        "The ascending node, with `inclination`. A launch waits for it.", minimum=0, maximum=360
    )
    argument_of_periapsis: float | None = optional("With `lan`.", minimum=0, maximum=360)


class Hop(Step):
    """Climbs steeply from the ground, and ends at the top: put `return` or `land` after it. Gives the `altitude`.

    A solid motor cannot be shut down, and may carry it higher. In flight it coasts on to the top.
    """

    kind = "hop"
    altitude: float | None = optional("Default: 5 km above the air.", minimum=100, maximum=10**9)
    speed: float = optional("To end while passing that altitude at this speed.", default=0.0, minimum=0, maximum=10_000)
    pitch: float = optional("Of its path, above the horizon.", default=85.0, minimum=45, maximum=90)
    heading: float = optional("90 is east.", default=90.0, minimum=0, maximum=360)


class TakeOff(Step):
    """Takes an [aircraft](aircraft.md) off the runway or level ground, to a safe height. Gives the `altitude`."""

    kind = "take_off"


class Fly(LandingPlace, AirTargets, Step):
    """Flies an [aircraft](aircraft.md) over a waypoint, or holds a `heading` for some `seconds`. Gives the place.

    The `altitude` is above the sea: by default 3 km, or for a hold the one that it has. It climbs over high ground, and
    on the ground it takes off first.
    """

    kind = "fly"
    usage = " {latitude, longitude}"
    heading: float | None = optional("Default: the one that it has.", minimum=0, maximum=360)
    seconds: float | None = optional("For which to hold the heading.", minimum=0, maximum=LONGEST_HOLD)

    @property
    def place(self) -> tuple[float, float] | None:
        return None if self.latitude is None or self.longitude is None else (self.latitude, self.longitude)


class Transfer(Step):
    """Ends in a circle round the body, by [the cheapest way](planning.md#far-moons). Gives the `orbit`."""

    kind = "transfer"
    usage = " {body, altitude}, which ends in orbit"
    body: str = required("A planet or a moon.")
    altitude: float | None = optional("Of the circle. Default: a low one.", minimum=0)
    inclination: float | None = optional(minimum=0, maximum=180)
    aerocapture: bool = False
    assists: bool = False


class Flyby(Step):
    """Passes a body, aimed for the next journey, and ends outside its sphere. Gives the `flyby` and the `orbit`."""

    kind = "flyby"
    usage = " {body, altitude}"
    body: str = required("A planet or a moon.")
    altitude: float | None = optional("Of the closest pass.", minimum=0)


class Descending(LandingPlace, Step):
    """A step that ends on the ground: at a `site`, at a latitude and a longitude, in a `biome`, or anywhere."""

    site: Literal["KSC", "runway"] | None = None
    biome: str | None = optional("To come down on flat ground well inside it.", maximum=LONGEST_NAME)

    @property
    def is_placed(self) -> bool:
        """A biome has no `place` until one has been found in it."""
        return self.place is not None or self.biome is not None

    @property
    def place(self) -> tuple[float, float] | None:
        if self.site is not None:
            return SPACE_CENTER
        return None if self.latitude is None or self.longitude is None else (self.latitude, self.longitude)


class Land(Descending):
    """Lands on that spot, or on flat ground. Gives the `touchdown` and the place.

    An [aircraft](aircraft.md) lands on its wheels: on the runway, or on level ground near the spot.
    """

    kind = "land"
    usage = " {latitude, longitude or biome}"
    allow_splashdown: bool = False
    rich: bool = optional("On the richest flat ground that a survey shows. The default before `mine`.", default=False)


class Return(Descending):
    """Flies from any orbit to rest on Kerbin, by parachute or on wings. Gives the `touchdown` and the `crew`.

    A capsule drops its engines and their spare fuel before the air, so a `delta_v_left` of 0 is usual.
    """

    kind = "return"
    usage = ", from an orbit to Kerbin's ground"
    altitude: float | None = optional("Of the periapsis in the air. Default: a safe one.", minimum=0)


class Drive(Step):
    """[Drives](rovers.md) round steep ground and water, and parks within 20 m. Gives the place and the `miss_distance`.

    It stops to charge, through a night if need be. It is not warped while it moves.
    """

    kind = "drive"
    usage = " {latitude, longitude}"
    latitude: float = required(minimum=-90, maximum=90)
    longitude: float = required(minimum=-360, maximum=360)
    speed: float | None = optional("The most, in m/s. Default: what is safe in that gravity.", minimum=0.5)


class Recover(Step):
    """Ends at the space centre. Gives the `crew`."""

    kind = "recover"


class ManeuverGoal(Record):
    """These are the arguments of `ksp_flight_plan_maneuver` too."""

    goal: GoalName
    altitude: float | None = optional("Of the apsis; the periapsis on arrival; for capture, the other apsis.")
    body: str | None = None
    inclination: float | None = optional(minimum=0, maximum=180)
    period: float | None = optional(minimum=1)
    target: str | None = optional("A vessel's id or name.")
    angle: float | None = optional("space_out: how far ahead of the target.", minimum=-360, maximum=360)
    at: Literal["apoapsis", "periapsis", "now"] | None = None
    earliest_ut: float | None = optional(minimum=0, maximum=LATEST_UT)


class Maneuver(ManeuverGoal, Step):
    """Flies the nodes of a [goal](planning.md#manoeuvres). Gives the `orbit` and the `next_sphere`."""

    kind = "maneuver"
    usage = " {goal}"


class Meeting(RendezvousTarget, Step):
    """A step that flies to another vessel: by default, the one last left behind."""


class Rendezvous(Meeting):
    """Comes to rest beside a vessel. Gives the `distance` and the `relative_speed`."""

    kind = "rendezvous"
    usage = " {target}"
    distance: float = FlyRendezvous.distance


class Dock(Meeting):
    """Docks, after any rendezvous; by [a claw](mining.md#the-claw) if no ports fit. Gives `vessel_id` and `name`."""

    kind = "dock"
    usage = " {target}"
    port: str | None = optional("A part id to dock with. Default: the best placed.")
    target_port: str | None = None


class Undock(Step):
    """Goes on with the side that holds the part `keep`. Gives both vessels' ids."""

    kind = "undock"
    port: str | None = optional("A part id. It is needed only if several ports are docked.")
    keep: str | None = optional("A part id. Default: the root, or after `dock` the side that leaves the target.")
    label: str | None = optional("By which later steps can name the vessel that is left behind. It is not renamed.")


class Release(Step):
    """Fires one decoupler, and goes on with the side that holds `keep`, or the root. Gives both vessels' ids."""

    kind = "release"
    usage = " {part_id}"
    part_id: str | None = optional("Of the decoupler. Only steps for the designer may leave it out.")
    keep: str | None = optional("A part id. Default: the root.")
    label: str | None = optional("Renames the vessel that is left behind.", maximum=LONGEST_CRAFT_NAME)


class Refuel(Step):
    """Fills one docked vessel from another, with every fuel or one `resource`. Gives the units `moved`."""

    kind = "refuel"
    usage = " {from, to}"
    is_preparation = True
    from_: str = required("The name of the vessel that gives.")
    to: str = required("The name of the vessel that is filled.")
    resource: str | None = None
    keep_delta_v: float = optional("That the donor keeps for its own flying.", default=0.0, minimum=0, maximum=100_000)


class Scan(Step):
    """[Surveys for ore](mining.md#finding-ore) from a polar orbit, or analyses the ground. Gives the `ore`."""

    kind = "scan"
    is_preparation = True


class Mine(Step):
    """[Drills and converts](mining.md) under warp until the tanks are full. Gives the units `made`, and the `days`."""

    kind = "mine"
    resource: str | None = optional("One fuel, or Ore. Default: every fuel that it can make.")


class Switch(Step):
    """Flies another vessel. Gives its `vessel_id`."""

    kind = "switch"
    usage = " {vessel}"
    vessel: str = required("A name, an id or a label.")
    label: str | None = optional("By which later steps can name the vessel that is left behind. It is not renamed.")


class Stage(Step):
    """Fires the next stage. Gives the `stage` and the parts `activated`."""

    kind = "stage"
    is_preparation = True


class TransferResource(Step):
    """Pumps between two parts, by default all that fits. Gives what they then hold."""

    kind = "transfer_resource"
    is_preparation = True
    resource: str
    from_: str = required("A part id.")
    to: str = required("A part id.")
    amount: float | None = optional("Default: all that fits.", minimum=0)


class TransferCrew(Step):
    """Moves a kerbal, or the first in the part `from`, to another part. Gives that part's `crew`."""

    kind = "transfer_crew"
    is_preparation = True
    kerbal: str | None = None
    from_: str | None = optional("A part id.")
    to_part: str


class Eva(Step):
    """Takes a kerbal out and clear of the vessel, until a step needs that. Gives the `kerbal` and their `stance`."""

    kind = "eva"
    is_preparation = True
    allows_outside = True
    kerbal: str | None = optional("Default: whoever can go, and a pilot last.")
    latitude: float | None = optional("To walk to, up to 2 km away.", minimum=-90, maximum=90)
    longitude: float | None = optional(minimum=-360, maximum=360)


class Board(Step):
    """Brings a kerbal in, and goes on with that vessel. One who is aboard another goes out first. Gives the `crew`."""

    kind = "board"
    usage = " {kerbal, target}"
    allows_outside = True
    kerbal: str | None = optional("Default: all who are outside; with a target, one.")
    target: str | None = optional("A vessel within 2 km. Default: the one that was left.")


class Rescue(Meeting):
    """Meets a vessel, or a kerbal by name, and takes the crew aboard. On the ground, land within 2 km of it first.

    It needs a free seat for each, and no RCS or port. Gives those `rescued`.
    """

    kind = "rescue"
    usage = " {target}"


class PlantFlag(Step):
    """A kerbal goes out, plants a flag, and boards again. Gives the `kerbal` and the `flag`."""

    kind = "plant_flag"
    is_preparation = True
    allows_outside = True
    kerbal: str | None = None
    text: str | None = optional("Of its plaque.", maximum=LONGEST_PLAQUE)


class PartAction(Step):
    """Runs an `action` of a part's menu, or sets a `field` to a `value`. Gives the menu afterwards."""

    kind = "part_action"
    usage = " {part_id, action}"
    is_preparation = True
    part_id: str
    action: str | None = optional("The name or the label of an action in the part's menu.")
    field: str | None = None
    value: Scalar | None = optional("For the field.")


class TestPart(Step):
    """Tests a part for a [contract](contracts.md), if it would count there. Gives the `contract_id`."""

    kind = "test_part"
    part_id: str


class Science(Step):
    """Does [all that is worth doing](science.md#the-step) where the vessel is. Gives the `science` and `value_aboard`.

    An instrument that works once is kept for a later `science` step, if that is worth more.
    """

    kind = "science"
    usage = " {transmit}"
    allows_outside = True
    is_preparation = True
    transmit: bool | None = optional("true sends all, false none. Default: what loses nothing, or cannot come home.")
    experiment: str | None = optional("To run this one too, even if it is worthless.", maximum=LONGEST_NAME)


class Wait(Step):
    """Waits in flight, under warp where the game allows it. Gives the `ut`."""

    kind = "wait"
    usage = " {seconds or until_ut}"
    seconds: float | None = optional("How long. Give this or `until_ut`.", minimum=0, maximum=10**10)
    until_ut: float | None = optional("When to end.", minimum=0, maximum=LATEST_UT)


class Checkpoint(Step):
    """Saves a [checkpoint](saves.md#checkpoints). Gives its `name` and `ut`."""

    kind = "checkpoint"
    usage = " {name}"
    allows_outside = True
    is_preparation = True
    name: str = required("By which a decision can retry from here.")


class Ask(Step):
    """Stops for a decision, as when the player must do something by hand."""

    kind = "ask"
    usage = " {message}"
    allows_outside = True
    is_preparation = True
    message: str = required("What the decision says.")
