"""Rounds a result's numbers to what matters, but for those that a caller feeds back."""

from typing import Any, NamedTuple

from server.tools.sizes import FED_BACK

# What stands under these names keeps every digit.
EXACT = frozenset((*FED_BACK, "arguments", "craft", "prograde", "normal", "radial", "amount"))

# Programs predict an orbit from these.
STATE_VECTORS = ("position", "velocity")

# Even a compact answer gives these finely: a place to a metre, a period to what a stationary orbit needs, and a
# balance to what decides a purchase.
FINE = frozenset(("latitude", "longitude", "period", "rotation_period", "eccentricity", "science", "funds"))


class Precision(NamedTuple):
    digits: int  # Significant ones, as far as the next two allow.
    fewest_decimals: int
    most_decimals: int


FULL = Precision(digits=7, fewest_decimals=3, most_decimals=7)
COMPACT = Precision(digits=4, fewest_decimals=0, most_decimals=3)
OF_STATE = Precision(digits=11, fewest_decimals=3, most_decimals=7)

# A physics step lasts 0.02 s.
CLOCK_DECIMALS = 2


def rounded(value: Any, precision: Precision) -> Any:
    """A copy. A whole number loses its `.0`."""
    if isinstance(value, float):
        return _rounded_number(value, precision)
    if isinstance(value, list):
        return [rounded(each, precision) for each in value]
    if isinstance(value, dict):
        return {name: _rounded_field(value, name, precision) for name in value}
    return value


def _rounded_field(owner: dict[str, Any], name: str, precision: Precision) -> object:
    value = owner[name]
    if name == "ut" and precision is COMPACT and isinstance(value, float) and "prograde" not in owner:
        return round(value, CLOCK_DECIMALS)  # It only says when, unlike a node's.
    if name in EXACT or name == "ut" or name.endswith("_ut"):
        return value
    if name in STATE_VECTORS:
        return rounded(value, OF_STATE)
    return rounded(value, FULL if name in FINE else precision)


def _rounded_number(value: float, precision: Precision) -> float:
    whole_digits = len(f"{abs(value):.0f}") if abs(value) >= 1 else 0
    decimals = min(precision.most_decimals, max(precision.fewest_decimals, precision.digits - whole_digits))
    near = round(value, decimals)
    return int(near) if near.is_integer() and abs(near) < 2**53 else near
