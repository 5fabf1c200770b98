"""The panels, generators and batteries that keep a vessel alive."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from server.design.catalogue import Catalogue
from server.design.fittings import MOST_IN_A_RING
from server.design.itineraries.surroundings import Surroundings
from server.design.objective import Thrift
from server.design.parts import Ring

# Units of charge a second for holding an attitude, and units for turning in the dark.
HOLDING_CHARGE = 0.03
TURNING_CHARGE = 200.0

# Units that see a hop through.
HOP_CHARGE = 50.0

# The same for a rover's motors: about half of what a light one uses, and enough for a few kilometres.
DRIVING_CHARGE = 0.15
DRIVING_STORE = 400.0

# Seconds of dark in which it may have to hold an attitude. Through a longer night it only waits.
LONGEST_HOLD = 2_400.0

# Panels' worth lit, of four round a craft that is side on to the Sun, over an orbit with a night; and the same for
# one that stands on the ground, over a whole day.
PANELS_LIT = 0.65
PANELS_LIT_ON_THE_GROUND = 0.25

# Stack batteries in one vessel.
MOST_BANKS = 4


@dataclass(frozen=True)
class Power:
    source: Ring | None
    packs: Ring | None  # Batteries for its side.
    banks: Ring | None  # Batteries that are stacked, one on another.

    @property
    def rings(self) -> list[Ring]:
        return [ring for ring in (self.source, self.packs, self.banks) if ring]


def power_for(
    catalogue: Catalogue, thrift: Thrift, surroundings: Surroundings, drain: float, stored: float, gauge: float
) -> Power:
    """The thriftiest that keeps up, or else the strongest. The vessel has that `drain`, and has `stored` so much."""
    if surroundings.is_hop and stored >= HOP_CHARGE:
        return Power(None, None, None)
    use = HOLDING_CHARGE + drain + DRIVING_CHARGE * surroundings.drives
    stored -= DRIVING_STORE * surroundings.drives
    through_the_dark = drain * surroundings.dark + HOLDING_CHARGE * min(LONGEST_HOLD, surroundings.dark)
    sunlight = surroundings.sunlight
    # Fixed panels need no deploying, and survive air. Each option is a source, its shortfall, and the charge to store.
    options: list[tuple[Ring | None, float, float]] = [(None, use, through_the_dark)]
    for panel in catalogue.fixed_panels:
        lit = panel.solar_charge * sunlight
        lacking = max(use - PANELS_LIT * lit, drain - PANELS_LIT_ON_THE_GROUND * lit)
        options.append((Ring(panel, 4), lacking, through_the_dark))
    # Those in a case take the heat, and fold away again.
    for panel in catalogue.folding_panels if surroundings.is_heated else ():
        options.append((Ring(panel, 2), use - PANELS_LIT * panel.solar_charge * sunlight, through_the_dark))
    for generator in catalogue.generators:
        if generator.mounts_on_surface:
            options.append((Ring(generator, 2), use - 2 * generator.generator_charge, 0))

    def ranked() -> Iterator[tuple[tuple[bool, float, float, tuple[int, float]], Power]]:
        for source, lacking, charge in options:
            for packs, banks, unstored in _stores(catalogue, TURNING_CHARGE + charge - stored, gauge):
                power = Power(source, packs, banks)
                burns = surroundings.is_heated and any(ring.part.is_frail for ring in power.rings)
                yield (burns, max(0.0, lacking), unstored, thrift.burden(power.rings)), power

    return min(ranked(), key=lambda pair: pair[0])[1]


def _stores(catalogue: Catalogue, charge: float, gauge: float) -> Iterator[tuple[Ring | None, Ring | None, float]]:
    """Packs or banks, each with the charge that it falls short by."""
    yield None, None, max(0.0, charge)
    if charge <= 0:
        return
    for pack in catalogue.batteries:
        if pack.mounts_on_surface and not pack.stacks:
            count = max(2, min(MOST_IN_A_RING, math.ceil(charge / pack.charge)))
            yield Ring(pack, count), None, max(0.0, charge - count * pack.charge)
    if bank := catalogue.battery_bank(gauge):
        count = min(MOST_BANKS, math.ceil(charge / bank.charge))
        yield None, Ring(bank, count), max(0.0, charge - count * bank.charge)
