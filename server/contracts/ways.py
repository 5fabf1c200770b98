"""One way of meeting a contract, and what there is to meet it with."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from server.astro.bodies import Body, System
from server.astro.refusal import RefusalError
from server.design.catalogue import Catalogue
from server.itinerary.steps import Launch, Orbit, Recover, Return, Step, Transfer
from server.wire.career import MemberRow
from server.wire.contracts import ConditionKind, ConditionRow, ContractRow
from server.wire.fields import Document
from server.wire.status import FacilityLimitRows
from server.wire.vessels import VesselRow

WAY_HOME = (Return(), Recover())


@dataclass(frozen=True)
class Standing:
    """The career as it is now."""

    system: System
    catalogue: Catalogue
    limits: FacilityLimitRows
    crew: Sequence[MemberRow]
    vessels: Sequence[VesselRow]

    def body_of(self, condition: ConditionRow) -> Body:
        return self.system.named(condition.body) if condition.body else self.system.home

    def at_hand(self, trait: str | None, count: int) -> list[str]:
        """The names of so many kerbals who are free to fly."""
        names = [each.name for each in self.crew if each.status == "available" and each.trait == trait]
        if len(names) < count:
            raise cannot(f"It takes {count} of the trait {trait}, and {len(names)} can fly.", "Hire one.")
        return names[:count]

    def way_to(self, body: Body, altitude: float | None = None) -> list[Step]:
        """From the pad to a circle round it."""
        if body is self.system.home:
            return [Orbit(altitude=altitude)]
        return [Orbit(), Transfer(body=body.name, altitude=altitude)]


@dataclass(frozen=True)
class Way:
    steps: Sequence[Step]  # Those that begin by launching no craft are for the designer.
    parts: Sequence[str] = ()
    empty_seats: int = 0
    docks: bool = False
    is_bare: bool = False  # It carries no instrument but those in `parts`.
    note: str | None = None

    @property
    def needs_craft(self) -> bool:
        return isinstance(self.steps[0], Launch) and self.steps[0].craft is None

    @property
    def entries(self) -> list[Document]:
        return [{"do": step.kind, **step.to_json()} for step in self.steps]

    @property
    def designs(self) -> list[Document]:
        """Arguments of `ksp_editor_design`, each for where a career's limits bar the one before.

        The cheapest way to orbit is on a solid motor, which is the hardest to steer.
        """
        wishes = {"parts": list(self.parts), "empty_seats": self.empty_seats, "docking_port": self.docks}
        plain = {"steps": self.entries, **{name: wish for name, wish in wishes.items() if wish}}
        plain |= {"science": False} if self.is_bare else {}
        cheapest = {**plain, "minimize": "cost"}
        return [plain, cheapest] if any(isinstance(step, Orbit) for step in self.steps) else [cheapest, plain]


def cannot(reason: str, hint: str = "") -> RefusalError:
    return RefusalError("cannot", reason, hint)


def of_kind(contract: ContractRow, *kinds: ConditionKind) -> list[ConditionRow]:
    return [each for each in contract.conditions if each.kind in kinds]


def unmet(conditions: Iterable[ConditionRow]) -> list[ConditionRow]:
    return [each for each in conditions if each.state != "met"]


def pay_of(contract: ContractRow) -> float:
    """The funds that it has yet to pay. A tour pays nearly all of them by its conditions."""
    advance = contract.advance if contract.state == "offered" else 0
    return advance + contract.funds + sum(each.funds for each in unmet(contract.conditions))
