"""The Δv that a craft is sized for: what the cost model says of each leg, and the margin that is added to that."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from server.astro.bodies import Body
from server.design.itineraries import demands
from server.design.itineraries.demands import Segment
from server.design.itineraries.mission import Mission
from server.design.itineraries.surroundings import ends_as_capsule
from server.design.itineraries.wishes import PARACHUTE_AIR
from server.itinerary import legs
from server.itinerary.costs.air import deorbit, usual_drag_loss
from server.itinerary.costs.ground import impulsive_delta_v
from server.itinerary.costs.model import price
from server.itinerary.costs.usual import usual_vehicle
from server.itinerary.itinerary import Itinerary
from server.itinerary.legs import Leg
from server.itinerary.steps import Refuel, Undock, Wait

# Shares of a landing's Δv that are kept besides the margin, since a lander that runs dry is lost, and the margin of
# the stages under it is dropped with them. They cover low ground and a move to a level site; and in air, the most by
# which flights have exceeded the model.
LANDING_RESERVE = 0.12
AIR_LANDING_RESERVE = 0.3

# Seconds for which any lander can hover besides, while it looks for level ground.
LEAST_HOVER = 15.0

# Seconds of its weight that a lander in thick air has in all. With a little less drag than is foreseen, it is still too
# fast for its parachutes near the ground, and must brake on its engines.
BRAKING_IN_THICK_AIR = 100.0

# m/s to reach a target whose orbit is near the one that was asked for but is not known, and one's own mother ship.
RENDEZVOUS_RESERVE = 200.0
REUNION_RESERVE = 80.0

# The architectures in which a ship waits for its lander, and the share of its departure that it keeps in reserve,
# since the plane that it waits in is not chosen for the way home.
MEETING_AGAIN = ("separate_lander", "two_ships")
ANY_PLANE_RESERVE = 0.2

# The most margin that a climb through air like Eve's gets, since it is at the limit of the parts. The cost model prices
# that climb above its flights.
DEEP_CLIMB_MARGIN = 0.05

# m/s for a satellite to trim and keep its orbit.
STATION_KEEPING = 100.0

# m/s that a vessel has besides for each refuelling of another: about a quarter of its mass.
FUEL_TO_GIVE = 1000.0

# m/s² at which a burn is as good as an impulse.
ENDLESS_ACCELERATION = 1e4

# A leg by its step's index, its kind, and how many of that kind come before it in the step.
Key = tuple[int, str, int]
BRAKING = "braking"


@dataclass(frozen=True)
class Line:
    """One leg of a budget."""

    key: Key
    vessel: int  # The index of the role that flies it.
    name: str
    delta_v: float  # Thrust over mass, integrated; with no margin.
    segments: tuple[Segment, ...] = (Segment(),)
    reserve: float = 0.0  # m/s that it gets whatever the margin is.
    fixed_allowance: float | None = None  # For a leg that burns whatever the earlier ones leave.
    body: Body | None = None  # That it lands on with legs, or climbs from.
    drag_loss: float = 0.0  # The part of a climb's Δv that is for the drag of the craft which was priced.
    docks: bool = False
    floor: float = 0.0  # What it would take with endless thrust, and with air that only ever helps.
    most_margin: float = math.inf

    @property
    def step(self) -> int:
        return self.key[0]


@dataclass(frozen=True)
class Budget:
    lines: Sequence[Line]  # In the order flown.
    margin: float
    refills: Sequence[int] = ()  # The indices of the steps that fill its tanks by mining.
    unparted: float = 0.0  # m/s at its end that one stage must fly.

    @staticmethod
    def of(mission: Mission, itinerary: Itinerary, margin: float) -> "Budget":
        """Legs that cost nothing, as most entries do, are left out."""
        lines = [line for line in _lines(mission, itinerary) if line.delta_v > 0]
        for index, role in enumerate(mission.roles):
            if role.kind == "satellite":
                key = len(mission.errands), "keeping", index
                lines.append(Line(key, index, "Keeping its orbit", 0, fixed_allowance=STATION_KEEPING))
        for index, step in enumerate(mission.steps):
            if isinstance(step, Refuel) and mission.is_donor(step):
                gift = Line((index, "giving", 0), 0, "Fuel to give away", 0, fixed_allowance=FUEL_TO_GIVE)
                lines = sorted([*lines, gift], key=lambda line: line.step)
        return Budget(lines, margin, mission.refills)

    def allowance(self, line: Line) -> float:
        if line.fixed_allowance is not None:
            return line.fixed_allowance
        return line.delta_v * (1 + min(self.margin, line.most_margin)) + line.reserve

    @property
    def needed(self) -> float:
        return sum(line.delta_v for line in self.lines)

    @property
    def total(self) -> float:
        return sum(map(self.allowance, self.lines))

    def after(self, step: int) -> "Budget":
        """From that step to the next refill."""
        end = min((each for each in self.refills if each > step), default=math.inf)
        return replace(self, lines=[line for line in self.lines if step < line.step < end])

    def as_launched(self) -> "Budget":
        """Up to the first refill. Its last stage, which lands, has tanks and thrust for the most that follows one."""
        if not self.refills:
            return self
        launch, *outward = self.after(-1).lines
        stretches = [self.after(step) for step in self.refills]
        later = [segment for stretch in stretches for line in stretch.lines for segment in line.segments]
        least = max((segment.least_acceleration for segment in later), default=0)
        unparted = max(self.allowance(outward[-1]), *(stretch.total for stretch in stretches))
        lacking = unparted - sum(map(self.allowance, outward))
        if lacking > 0:
            key = self.refills[0], "room", 0
            outward.append(Line(key, 0, "Room for what it mines", 0, fixed_allowance=lacking))
        flown = 0.0
        for index, line in reversed(list(enumerate(outward))):
            if flown < unparted:
                outward[index] = replace(line, segments=tuple(_no_weaker(each, least) for each in line.segments))
            flown += self.allowance(line)
        return Budget([launch, *outward], self.margin, unparted=unparted)

    def of_vessel(self, vessel: int) -> "Budget":
        return replace(self, lines=[line for line in self.lines if line.vessel == vessel])

    def with_braking(self, mission: Mission, braking: Mapping[int, float]) -> "Budget":
        """For slowing an entry, by the index of its step. The margins before are left for it too, so it has none."""
        name = f"Braking before the air of {mission.home}"
        added = [
            Line((step, BRAKING, 0), mission.errands[step].vessel, name, delta_v, fixed_allowance=delta_v)
            for step, delta_v in braking.items()
        ]
        return replace(self, lines=sorted([*self.lines, *added], key=lambda line: line.step))

    def with_more(self, delta_v: Mapping[Key, float]) -> "Budget":
        lines = [replace(line, delta_v=line.delta_v + delta_v.get(line.key, 0)) for line in self.lines]
        return replace(self, lines=lines)

    def with_drag_losses(self, losses: Mapping[Key, float]) -> "Budget":
        lines = [replace(line, drag_loss=losses.get(line.key, line.drag_loss)) for line in self.lines]
        return replace(self, lines=lines)

    def at_least(self, other: "Budget") -> "Budget":
        """The dearer of each of its legs, from two budgets for one mission. Drag is reckoned afresh for each craft."""
        others = {line.key: line for line in other.lines}
        pairs = ((line, others.get(line.key, line)) for line in self.lines)
        return replace(self, lines=[max(pair, key=lambda line: line.delta_v - line.drag_loss) for pair in pairs])


def _no_weaker(segment: Segment, acceleration: float) -> Segment:
    return replace(segment, least_acceleration=max(acceleration, segment.least_acceleration), suits_electric=False)


def _lines(mission: Mission, itinerary: Itinerary) -> Iterator[Line]:
    for index, (errand, planned) in enumerate(zip(mission.errands, itinerary.steps, strict=True)):
        seen: Counter[str] = Counter()
        for priced in planned.legs:
            kind = type(priced.leg).__name__
            is_capsule = ends_as_capsule(mission, itinerary, index)
            line = Line((index, kind, seen[kind]), errand.vessel, _name(priced.leg, is_capsule), priced.cost.delta_v)
            seen[kind] += 1
            yield _with_demands(replace(line, floor=_floor(priced.leg)), priced.leg, mission, is_capsule)


def _with_demands(line: Line, leg: Leg, mission: Mission, is_capsule: bool) -> Line:
    match leg:
        case legs.Ascent(body):
            segments = demands.of_ascent(leg)
            drag_loss = usual_drag_loss(body) if segments[0].lifts_off else 0
            is_deep = segments[0].first_pressure > demands.DEEP_AIR and body is not mission.home
            most_margin = DEEP_CLIMB_MARGIN if is_deep else math.inf
            return replace(line, segments=segments, body=body, drag_loss=drag_loss, most_margin=most_margin)
        case legs.Hop():
            return replace(line, segments=demands.of_hop(leg))
        case legs.Descent(body) if not is_capsule:
            share = AIR_LANDING_RESERVE if body.air_depth else LANDING_RESERVE
            reserve = max(share * line.delta_v, LEAST_HOVER * body.surface_gravity)
            is_thick = body.air_density >= PARACHUTE_AIR
            is_shielded = is_thick and mission.architecture == "two_ships"
            if is_thick and not is_shielded:
                reserve = max(reserve, BRAKING_IN_THICK_AIR * body.surface_gravity - line.delta_v)
            segments = demands.of_landing(leg, line.delta_v + reserve, is_shielded)
            return replace(line, segments=segments, reserve=reserve, body=body)
        case legs.Rendezvous():
            is_reunion = mission.architecture in MEETING_AGAIN
            is_meeting = mission.errands[line.step].step.kind != "maneuver"
            reserve = REUNION_RESERVE if is_reunion or not is_meeting else RENDEZVOUS_RESERVE
            return replace(line, reserve=reserve, docks=is_meeting)
    has_waited = any(isinstance(errand.step, Wait | Undock) for errand in mission.errands[: line.step])
    if isinstance(leg, legs.Departure) and has_waited and mission.architecture in MEETING_AGAIN:
        line = replace(line, reserve=ANY_PLANE_RESERVE * line.delta_v)
    return replace(line, segments=demands.of_burn(leg))


def _floor(leg: Leg) -> float:
    match leg:
        case legs.Ascent(body, radius, inclination):
            return impulsive_delta_v(body, radius, inclination)
        case legs.Hop(body, radius, speed):
            return math.sqrt(speed**2 + 2 * body.mu * (1 / body.radius - 1 / radius))
        case legs.Descent(body, radius):
            return deorbit(body, radius) if body.air_depth else impulsive_delta_v(body, radius)
    return price(leg, usual_vehicle(ENDLESS_ACCELERATION)).delta_v


def _name(leg: Leg, is_capsule: bool) -> str:
    match leg:
        case legs.Ascent(body, radius):
            return f"{body} surface to {_altitude(body, radius)} orbit"
        case legs.Hop(body, radius):
            return f"Hop to {_altitude(body, radius)} over {body}"
        case legs.OrbitChange(body, periapsis=radius):
            return f"Changing orbit of {body} to {_altitude(body, radius)}"
        case legs.Departure(arc):
            return f"Leaving {arc.origin} at {_altitude(arc.origin, arc.parking)} for {arc.arrival.body}"
        case legs.Corrections(arc):
            return f"Corrections on the way to {arc.arrival.body}"
        case legs.Capture(arc):
            return f"Entering orbit of {arc.arrival.body} at {_altitude(arc.arrival.body, arc.arrival.periapsis)}"
        case legs.Aerocapture(body, radius=radius):
            return f"Braking through the air of {body} to {_altitude(body, radius)}"
        case legs.Descent(body) if not is_capsule:
            return f"Landing on {body}"
        case legs.Descent(body) | legs.Entry(body):
            return f"Deorbit at {body}"
    return re.sub("(?<=.)(?=[A-Z])", " ", type(leg).__name__).capitalize()


def _altitude(body: Body, radius: float) -> str:
    return f"{(radius - body.radius) / 1000:,.0f} km"
