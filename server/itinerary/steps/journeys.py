"""The steps that go from one orbit to another."""

from typing import Literal

from server.itinerary.steps.base import LATEST_UT, Step
from server.wire.fields import optional, required
from server.wire.record import Record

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
