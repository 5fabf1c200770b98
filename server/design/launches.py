"""A finished design."""

from collections.abc import Sequence
from dataclasses import dataclass

from server.design.settling import Settled
from server.itinerary.steps import Step
from server.wire.analysis import FindingRow


@dataclass(frozen=True)
class Design:
    launches: Sequence[Settled]  # In the order flown.
    steps: Sequence[Step]  # The first launch names no craft, and each later one has its own.
    warnings: Sequence[FindingRow] = ()  # Besides each craft's.
