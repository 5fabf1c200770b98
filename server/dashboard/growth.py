"""Shows a craft growing part by part. A simulator builds it far faster than a person can follow, or a page can ask."""

from collections.abc import Sequence
from itertools import takewhile

PARTS_PER_SECOND = 10

# Seconds for which a build is shown at most. A large craft grows faster, to keep within it.
LONGEST_SHOW_S = 3.5

# Seconds without a look at the editor, after which nobody was there to see the build begin.
UNWATCHED_S = 10.0

# Seconds of growth that one look may show, so that a slow page still sees several steps.
LONGEST_STEP_S = 0.5


class Growth:
    def __init__(self) -> None:
        self._ids: Sequence[str] = ()
        self._shown = 0.0
        self._rate = 0.0
        self._looked_at: float | None = None

    def parts_shown(self, ids: Sequence[str], built: int, now: float) -> int:
        """`ids` are in the order of the build, and `now` is in seconds. It is never more than are built."""
        elapsed = None if self._looked_at is None else now - self._looked_at
        if elapsed is None or elapsed > UNWATCHED_S:
            self._shown = built
            self._rate = len(ids) / LONGEST_STEP_S
        elif ids != self._ids:
            self._begin(ids)
        else:
            self._shown += self._rate * min(elapsed, LONGEST_STEP_S)
        self._shown = min(self._shown, built)
        self._ids = ids
        self._looked_at = now
        return int(self._shown)

    def _begin(self, ids: Sequence[str]) -> None:
        """The parts that were there before an edit stay."""
        known = set(self._ids[: int(self._shown)])
        is_edit = bool(known) and (known <= set(ids) or set(ids) <= known)
        staying = len(known & set(ids)) if is_edit else len(list(takewhile(known.__contains__, ids)))
        self._shown = max(1, staying)
        self._rate = max(PARTS_PER_SECOND, (len(ids) - staying) / LONGEST_SHOW_S)
