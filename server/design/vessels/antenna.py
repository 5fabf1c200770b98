"""The antennas that keep a probe in touch at its farthest, and that send science."""

from collections.abc import Sequence

from server.design.catalogue import Catalogue
from server.design.itineraries.surroundings import Surroundings
from server.design.objective import Thrift
from server.design.parts import Part, Ring

# Times the farthest distance that a link should reach, since at the very end of its range it has no strength.
REACH_MARGIN = 1.2

# For balance.
PAIR = 2


def range_of(part: Part, count: int = 1) -> float:
    """To the ground stations. It goes with the square root of the power."""
    if part.antenna is None:
        return 0.0
    return float(part.antenna.range * count ** ((part.antenna.combines or 0) / 2))


def distance_to_cover(surroundings: Surroundings, has_commnet: bool) -> float:
    return REACH_MARGIN * surroundings.from_home if has_commnet else 0.0


def antennas_for(
    catalogue: Catalogue,
    thrift: Thrift,
    surroundings: Surroundings,
    aboard: Sequence[Part],
    has_commnet: bool,
    is_crewed: bool,
) -> Ring | None:
    """The thriftiest pair that reaches home, or else the strongest. None if the parts aboard will do."""
    is_probe = has_commnet and not is_crewed
    if not (is_probe or surroundings.sends_science):
        return None
    distance = distance_to_cover(surroundings, has_commnet)
    # One that folds is taken in for the air, just when a landing on engines needs the link.
    must_be_fixed = is_probe and surroundings.lands_in_air

    def lacking(part: Part, count: int) -> tuple[bool, float]:
        folds = bool(part.antenna and part.antenna.must_extend)
        short = max(0.0, distance - range_of(part, count))
        return short > 0 or (must_be_fixed and folds), short

    own = min((lacking(part, aboard.count(part)) for part in aboard if part.antenna), default=None)
    is_built_in_enough = not surroundings.sends_science and any(part.built_in_range >= distance for part in aboard)
    if is_built_in_enough or own == (False, 0):
        return None
    rings = [Ring(part, PAIR) for part in catalogue.where(lambda part: bool(part.antenna) and part.mounts_on_surface)]
    best = min(rings, key=lambda ring: (lacking(ring.part, PAIR), thrift.burden([ring])), default=None)
    return best if best is None or own is None or lacking(best.part, PAIR) < own else None
