"""A map of the course, with a panel for each body whose sphere of influence it crosses."""

import math
from collections.abc import Sequence

from server.astro.bodies import System
from server.astro.conics import State
from server.astro.plan import Node
from server.astro.vector import Vec
from server.view.course import Leg, follow, meetings
from server.view.low_course import draw_profile, low_course
from server.view.orbit_map import OrbitMap
from server.view.scene import Box, Scene
from server.view.style import count, distance, duration, page
from server.wire.fields import Document, Vector
from server.wire.flight import GROUNDED, FlightSection, Situation
from server.wire.navigation import NodeFigures
from server.wire.record import Record

LAYOUTS = (
    [Box(76, 100, 972, 626)],
    [Box(76, 100, 600, 626), Box(676, 100, 972, 626)],
    [Box(76, 100, 600, 626), Box(676, 100, 972, 326), Box(676, 400, 972, 626)],
)


class DrawnVessel(Record):
    """As much of a flight's state as the picture needs."""

    ut: float
    body: str
    situation: Situation
    position: Vector
    velocity: Vector
    vessel_name: str = ""
    terrain_altitude: float = 0


class DrawnNode(Record):
    ut: float
    prograde: float
    normal: float
    radial: float


def trajectory_scene(
    system: System, flight: Document, nodes: Sequence[Document] = (), target: State | None = None
) -> Scene:
    """From `ksp_flight_state` or the telemetry's `flight` section, and the `nodes` of `ksp_flight_maneuver_nodes`."""
    return draw_trajectory(system, DrawnVessel.parse(flight), [DrawnNode.parse(each) for each in nodes], target)


def draw_trajectory(
    system: System, flight: DrawnVessel | FlightSection, nodes: Sequence[DrawnNode | NodeFigures], target: State | None
) -> Scene:
    course = Trajectory(system, flight, nodes, target)
    scene = page(flight.vessel_name or "Trajectory", course.facts)
    course.draw(scene, LAYOUTS[course.panel_count - 1])
    return scene


class Trajectory:
    """A course that is worked out, and can be drawn in panels of any size."""

    def __init__(
        self,
        system: System,
        flight: DrawnVessel | FlightSection,
        nodes: Sequence[DrawnNode | NodeFigures],
        target: State | None,
        target_name: str = "Target",
    ) -> None:
        now = self.now = State(system.named(flight.body), flight.ut, Vec(*flight.position), Vec(*flight.velocity))
        burns = [Node(now.body, each.ut, each.prograde, each.normal, each.radial) for each in nodes]
        self.legs = [] if flight.situation in GROUNDED else follow(now, burns)
        self.facts = _facts(now, self.legs)
        self._target = target.on_conic(now.ut) if target else None  # It may have been read a while ago.
        self._target_name = target_name
        self._ground = max(flight.terrain_altitude, 0.0)
        self._low = low_course(now, self.legs, self._ground)
        bodies = list(dict.fromkeys([now.body, *(leg.patch.body for leg in self.legs)]))[: len(LAYOUTS)]
        self._bodies = sorted(bodies, key=lambda body: len(body.lineage))

    @property
    def panel_count(self) -> int:
        """A low course has one from the side, before its map."""
        return len(self._bodies) + bool(self._low)

    def draw(self, scene: Scene, boxes: Sequence[Box]) -> None:
        if self._low:
            draw_profile(scene, boxes[0], self.now, self._low, self._ground)
        for body, box in zip(self._bodies, boxes[-len(self._bodies) :], strict=True):
            OrbitMap(scene, box, body, self.now, self._low or self.legs, self._target).draw(self._target_name)


def _facts(now: State, legs: list[Leg]) -> str:
    body, orbit = now.body, now.orbit
    if not legs:
        return f"on the surface of {body}"
    low, high = distance(orbit.periapsis - body.radius), orbit.apoapsis - body.radius
    if orbit.apoapsis >= body.sphere:
        facts = [f"escaping {body}, periapsis {low}"]
    elif orbit.periapsis < body.radius:
        facts = [f"suborbital at {body}, apoapsis {distance(high)}"]
    else:
        facts = [f"{distance(high)} by {low} round {body}, inclined {math.degrees(orbit.inclination):.1f}°"]
    if nodes := [leg.node for leg in legs if leg.node]:
        total = sum(node.delta_v for node in nodes)
        facts.append(f"{count(len(nodes), 'node')}, {total:,.0f} m/s, starting in {duration(nodes[0].ut - now.ut)}")
    for meeting in meetings(legs)[:1]:
        passing = f"periapsis {distance(meeting.altitude)}" if meeting.altitude > 0 else "on a course to hit it"
        facts.append(f"meets {meeting.body} in {duration(meeting.closest_ut - now.ut)}, {passing}")
    return "; ".join(facts)
