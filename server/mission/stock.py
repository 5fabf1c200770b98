"""How a `mine` step found its vessel. The step is flown afresh after each parking and each decision."""

from collections.abc import Mapping, Sequence

from server.wire.mining import RecipeChoice
from server.wire.record import Record


class Stock(Record):
    held: Mapping[str, float]  # Of each resource that it is to make.
    cells: Sequence[RecipeChoice]  # The fuel cells that were running.
