"""What every kind of step has."""

from typing import ClassVar

from server.wire.navigation import SANE_TIMES
from server.wire.record import Record

# Past this a double no longer holds a time to the millisecond.
LATEST_UT = int(SANE_TIMES[1])


class Step(Record):
    kind: ClassVar[str]
    # What follows its kind in the tool's description, where every word costs a model tokens.
    usage: ClassVar[str] = ""
    # It may come between a take-off and the journey or the meeting that the take-off is timed for.
    is_preparation: ClassVar[bool] = False
    # It may begin with a kerbal outside. Before any other step, the mission brings them back aboard.
    allows_outside: ClassVar[bool] = False
