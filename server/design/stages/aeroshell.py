"""The two shields between which a lander enters air that is too hot for it.

The leading one takes the heat. The trailing one keeps it tail first, and slows it enough for its parachutes.
"""

from dataclasses import dataclass, replace

from server.design.catalogue import Catalogue, nearest_gauge, require
from server.design.parts import Part, Ring, cost_of, count_of, mass_of
from server.design.stages.shape import BLUNT, column_shape
from server.design.stages.stack import Stack

# The share of its ablator that the leading shield gets, for an entry from a low orbit.
ABLATOR_SHARE = 0.25

# A core with columns round it is three of them wide, and so is hidden by a shield of this many times its gauge.
COLUMNS_ACROSS = 3

WHEELS = 2


@dataclass(frozen=True)
class Aeroshell:
    shield: Part
    separator: Part  # Under the trailing one, which must leave nothing on the nose.
    decoupler: Part  # Over the leading one.
    wheels: Ring

    @staticmethod
    def of(catalogue: Catalogue) -> "Aeroshell":
        shield = require(max(catalogue.heat_shields, key=lambda part: part.gauge, default=None), "a heat shield")
        gauge = shield.gauge // COLUMNS_ACROSS
        return Aeroshell(
            shield,
            require(nearest_gauge(catalogue.separators, gauge), "a stack separator"),
            require(nearest_gauge(catalogue.decouplers, gauge), "a decoupler"),
            Ring(require(nearest_gauge(catalogue.wheels, shield.gauge), "a reaction wheel"), WHEELS),
        )

    @property
    def widest_gauge(self) -> float:
        return self.shield.gauge // COLUMNS_ACROSS

    def round(self, lander: Stack) -> Stack:
        shield = self.shield
        hardware = [Ring(self.separator, 1), Ring(self.decoupler, 1), self.wheels]
        length = sum(ring.count * ring.part.length for ring in hardware) + 2 * shield.length
        shell = column_shape(shield.gauge, length)
        return replace(
            lander,
            mass=lander.mass + mass_of(hardware) + 2 * shield.dry_mass + ABLATOR_SHARE * shield.fuel,
            cost=lander.cost + cost_of(hardware) + 2 * shield.cost,
            parts=lander.parts + count_of(hardware) + 2,
            shape=shell._replace(rough=2 * BLUNT * shell.front).under(lander.shape),
            center=lander.center + length / 2,
            gauge=shield.gauge,
            torque=lander.torque + self.wheels.count * self.wheels.part.torque,
            locked=lander.locked | {part for part in (shield, self.separator) if part.is_locked},
        )
