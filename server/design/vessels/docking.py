"""A vessel's port, and the thrusters that bring it to another."""

import math

from server.design.building.blueprint import Blueprint
from server.design.catalogue import MONOPROPELLANT, Catalogue, nearest_gauge, require
from server.design.parts import Part, Ring

# The gauge of the port that stations carry, and of the smallest. Ports dock only with their own size.
STATION_GAUGE = 1
SMALLEST_GAUGE = 0

# Units of monopropellant for a docking: a fixed part, and some for each tonne that docks. A heavy vessel moves slowly,
# and needs no more than a middling one does.
DOCKING_FUEL = 5.0
DOCKING_FUEL_PER_TONNE = 5.0
HEAVIEST_RECKONED = 40.0

# Times the mass of a vessel's top that it has when it docks, with its last stage.
DOCKING_MASS = 2.0

# m/s² that two thrusters give a lander which docks without fuss.
THRUSTER_ACCELERATION = 0.1


def port_of(catalogue: Catalogue, gauge: float) -> Part:
    return require(nearest_gauge(catalogue.docking_ports, gauge), "a docking port")


def fuel_for(mass: float) -> float:
    return DOCKING_FUEL + DOCKING_FUEL_PER_TONNE * min(HEAVIEST_RECKONED, mass)


def add_monopropellant(plan: Blueprint, catalogue: Catalogue, least: float = 0) -> None:
    """Besides what its pods hold."""
    held = sum(each.part.resources.get(MONOPROPELLANT, 0) for each in plan.placed)
    lacking = max(least, fuel_for(plan.mass)) - held
    if lacking <= 0:
        return
    tanks = [tank for tank in catalogue.tanks if set(tank.resources) == {MONOPROPELLANT}]
    tank = require(nearest_gauge(tanks, plan.gauge), "a monopropellant tank")
    loads = lacking / tank.resources[MONOPROPELLANT]
    for _ in range(math.ceil(loads)):
        plan.stack("rcs_tank", tank, loads / math.ceil(loads))


def thrusters_for(catalogue: Catalogue, mass: float) -> Ring:
    """The lightest blocks that move a top of that mass briskly, or else the strongest."""
    wanted = THRUSTER_ACCELERATION * DOCKING_MASS * mass / 2
    block = min(catalogue.rcs_blocks, key=lambda each: (max(0.0, wanted - each.rcs_thrust), each.mass), default=None)
    return Ring(require(block, "an RCS block"), 4)
