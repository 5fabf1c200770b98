"""The coast between two bodies that circle a third, each taken as a point."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from server.astro.bodies import Body
from server.astro.conics import State
from server.astro.lambert import lambert
from server.astro.numeric import Point, descend
from server.astro.vector import Vec

# The plane is turned no nearer than this share of the way to either end.
END_OF_WAY = 0.05

# Where a search for a broken plane begins: in the origin's plane, with the turn half way.
UNTILTED = (0.0, 0.5)
BEND_STEPS = (0.02, 0.1)

# m/s to which a search settles.
SETTLED = 0.005


@dataclass(frozen=True)
class Crossing:
    """Its `point` is the times of leaving and of arriving.

    A broken plane has two more terms: the tilt from the origin's plane, and the share of the way at which it turns.
    """

    origin: Body
    destination: Body
    point: Point
    leaving: Vec  # The velocity at the edge of the origin's sphere, in the origin's frame.
    arriving: Vec  # The same at the destination.
    midcourse_delta_v: float
    sweep: float  # The angle that it flies.

    @property
    def departure_ut(self) -> float:
        return self.point[0]

    @property
    def arrival_ut(self) -> float:
        return self.point[1]

    @property
    def is_broken(self) -> bool:
        return len(self.point) > len(UNTILTED)

    @property
    def start(self) -> State:
        """In the frame of the body that both circle."""
        parent = self.origin.parent
        assert parent is not None
        position, velocity = self.origin.orbit.at(self.departure_ut)
        return State(parent, self.departure_ut, position, velocity + self.leaving)

    @property
    def turning_point(self) -> State:
        """Of a broken plane."""
        start = self.start
        way = start.position.turned(start.orbit.normal, self.point[3] * self.sweep)
        return start.on_conic(start.orbit.next_towards(way, start.ut))

    def at(self, departure_ut: float, arrival_ut: float) -> "Crossing | None":
        """The same kind of crossing on other dates."""
        return cross(self.origin, self.destination, (departure_ut, arrival_ut, *self.point[2:]))


def cross(origin: Body, destination: Body, point: Point) -> Crossing | None:
    home = origin.orbit
    (start, moving), (end, target_moving) = home.at(point[0]), destination.orbit.at(point[1])
    if len(point) == len(UNTILTED):
        found = lambert(home.mu, start, end, point[1] - point[0], home.normal)
        sweep = start.angle_about(home.normal, end) % math.tau
        return found and Crossing(origin, destination, point, found[0] - moving, found[1] - target_moving, 0, sweep)

    # A turn about the line to the centre leaves the motion along the conic as it was. So the two planes are
    # unfolded into one, Lambert's problem is solved there, and the second part is folded back.
    tilt, share = point[2:]
    if not END_OF_WAY <= share <= 1 - END_OF_WAY:
        return None
    up = start.unit
    first_plane = home.normal.turned(up, tilt)
    sweep = up.angle_about(first_plane, end) % math.tau
    before = share * sweep
    hinge = up.turned(first_plane, before)
    second_plane = hinge.cross(end).unit
    second_plane *= math.copysign(1, second_plane.dot(first_plane))
    after = hinge.angle_about(second_plane, end) % math.tau
    unfolded = up.turned(first_plane, before + after) * end.length
    found = lambert(home.mu, start, unfolded, point[1] - point[0], first_plane)
    if found is None:
        return None
    fold = first_plane.angle_about(hinge, second_plane)
    turn = 2 * _level_speed(home.mu, start, found[0], before) * abs(math.sin(fold / 2))
    return Crossing(
        origin, destination, point, found[0] - moving, found[1].turned(hinge, fold) - target_moving, turn, sweep
    )


def polished(seed: Crossing, score: Callable[[Crossing], float], steps: Point) -> Crossing:
    """The least score near it. `steps` are the first moves of its two dates, and a step of 0 holds that date."""
    moves = (*steps, *BEND_STEPS)[: len(seed.point)]
    free = [index for index, move in enumerate(moves) if move]

    def crossing_at(values: Point) -> Crossing | None:
        point = list(seed.point)
        for index, value in zip(free, values, strict=True):
            point[index] = value
        return cross(seed.origin, seed.destination, point)

    def cost(values: Point) -> float:
        crossing = crossing_at(values)
        return score(crossing) if crossing else math.inf

    if not free:
        return seed
    start, first_moves = [seed.point[index] for index in free], [moves[index] for index in free]
    return crossing_at(descend(cost, start, first_moves, SETTLED * len(free) ** 2, 45 * len(free))[1]) or seed


def _level_speed(mu: float, position: Vec, velocity: Vec, angle: float) -> float:
    """That far on along the conic: h / r, with 1 / r from Binet's equation."""
    spin = position.cross(velocity).length or 1e-9
    mean = mu / spin
    return mean + (spin / position.length - mean) * math.cos(angle) - velocity.dot(position.unit) * math.sin(angle)
