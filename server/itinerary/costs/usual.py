"""What stands in for a vehicle, or for a fact about one, that is not yet known."""

from server.astro.bodies import Body
from server.itinerary.vehicle import Drag, Stage, Vehicle

# At the start of a leg, in local gravity. They are at the weak end of sound craft, so as not to flatter one.
LAUNCH_TWR = 1.4
AIRLESS_LAUNCH_TWR = 2.5
LANDER_TWR = 2.5
UPPER_STAGE_TWR = 1.0

# m/s² of a transfer stage.
ORBITER_ACCELERATION = 6.0

# Tonnes of a launcher, and of a lander.
LAUNCH_MASS = 20.0
LANDER_MASS = 8.0

# m/s, of a liquid-fuel engine. The stand-in carries so much fuel that no leg empties it.
EXHAUST_SPEED = 3200.0
MASS_RATIO = 100.0

# Of its thrust, in one atmosphere, for an engine that is meant to work there.
SEA_LEVEL_SHARE = 0.85
THICK_AIR_SHARES = (0.8, 0.76, 0.72, 0.68)  # In two atmospheres, three, and so on.

# A launcher has so many stages, each of which burns this share of its mass, and then drops this share more.
STAGES = 5
FUEL_SHARE = 0.45
DROPPED_SHARE = 0.15

# The least local TWR at which a lander flies to other ground.
DIVERTING_TWR = 1.5

# m² of drag area over (mass in tonnes)^(2/3): the medians of the rockets and the landers that were flown.
NOSE_FIRST = 0.15
TAIL_FIRST = 2.0

# m² of canopy for each tonne.
PARACHUTE_LOAD = 500.0


def usual_vehicle(acceleration: float, mass: float = LAUNCH_MASS) -> Vehicle:
    return Vehicle((Stage(mass, mass / MASS_RATIO, acceleration * mass, EXHAUST_SPEED),))


def usual_launcher(body: Body, twr: float) -> Vehicle:
    """With that TWR in vacuum at its lift-off."""

    def stage(index: int) -> Stage:
        mass = LAUNCH_MASS * (1 - FUEL_SHARE - DROPPED_SHARE) ** index
        thrust = (UPPER_STAGE_TWR if index else twr) * body.surface_gravity * mass
        return Stage(mass, mass * (1 - FUEL_SHARE), thrust, EXHAUST_SPEED, drag=_usual_drag(mass))

    return Vehicle(tuple(map(stage, range(STAGES))))


def usual_lander(body: Body) -> Vehicle:
    return usual_vehicle(LANDER_TWR * body.surface_gravity, LANDER_MASS)


def drag_of(vehicle: Vehicle) -> Drag:
    return vehicle.drag or _usual_drag(vehicle.mass)


def parachute_area_of(vehicle: Vehicle) -> float:
    return PARACHUTE_LOAD * vehicle.mass if vehicle.parachute_area is None else vehicle.parachute_area


def _usual_drag(mass: float) -> Drag:
    """Craft of one shape and density have areas that go as the two-thirds power of their mass."""
    scale = float(mass ** (2 / 3))
    return Drag(NOSE_FIRST * scale, TAIL_FIRST * scale)
