"""Documents that are kept whole, though only a few of their fields are read here, or none."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from server.wire.record import Record

KeptT = TypeVar("KeptT", bound="KeptDocument")


class KeptDocument(Record):
    """It is made by `parse`, and `to_json` gives back all that was parsed. A subclass declares the fields it reads."""

    @classmethod
    def parse(cls: type[KeptT], source: Mapping[str, Any]) -> KeptT:
        document = super().parse(source)
        vars(document)["_whole"] = source
        return document

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self)["_whole"])

    def _values(self) -> tuple[object, ...]:
        return (vars(self)["_whole"],)


class GivenStep(KeptDocument):
    """A mission's step as its caller wrote it."""

    do: str
    body: str | None = None


class KeptEvidence(KeptDocument):
    """What shows that a step was done. Each kind of step has figures of its own."""

    state: str = "succeeded"
    delta_v: float = 0
    warning: str | None = None
    name: str | None = None  # Of a checkpoint, as is the hash.
    sha256: str | None = None
    cause: str | None = None  # Of the decision at which it was skipped.
    crew_lost: Sequence[str] = ()
    vessel_id: str | None = None
    target: str | None = None  # The vessel that it docked with.
    contracts_completed: Mapping[str, str] | None = None

    @staticmethod
    def of(*seen: Record, delta_v: float) -> "KeptEvidence":
        fields = {name: value for each in seen for name, value in each.to_json().items()}
        return KeptEvidence.parse(fields).having_spent(delta_v)

    def having_spent(self, delta_v: float) -> "KeptEvidence":
        """A step that burnt nothing says nothing of Δv."""
        spent = round(delta_v, 1)
        return KeptEvidence.parse(self.to_json() | {"delta_v": spent}) if spent else self


NO_EVIDENCE = KeptEvidence.parse({})
SKIPPED = KeptEvidence.parse({"state": "skipped"})
