"""What the advice works from, and what it gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from server.contracts.ways import Standing
from server.wire.career import CareerReply, RosterReply, TechRow
from server.wire.contracts import ContractRow
from server.wire.fields import Document
from server.wire.record import Record
from server.wire.science import SciencePlaceRow


@dataclass(frozen=True)
class Outlook:
    standing: Standing
    career: CareerReply
    roster: RosterReply
    frontier: Sequence[TechRow]  # The nodes whose parents are researched, the cheapest first.
    way_to: Callable[[str], Sequence[TechRow]]  # To a node, in order; empty if the tree has none of that id.
    contracts: Sequence[ContractRow]  # Those that are active or on offer.
    free_slots: int  # For more contracts.
    places_at: Callable[[str], Sequence[SciencePlaceRow]]  # Where science is left, by a body's name.

    @property
    def lacks_crew(self) -> bool:
        """Outside a career, kerbals come free as seats need them."""
        is_anyone_free = any(each.status == "available" and each.trait != "Tourist" for each in self.roster.crew)
        return self.career.funds is not None and not is_anyone_free


class ToolCall(Record):
    tool: str
    arguments: Document


class Suggestion(Record):
    """Make its `calls` in order. Then, if it has a `design`, build that craft and fly it."""

    do: str
    why: str
    calls: Sequence[ToolCall] = ()
    design: Document | None = None  # Arguments of `ksp_editor_design`.
    cost: int | None = None  # Of that craft, with the fewest instruments.


def career_call(action: str, name: str, spends: bool = True) -> ToolCall:
    arguments = {"action": action, "name": name}
    return ToolCall(tool="ksp_career", arguments={**arguments, "confirm": True} if spends else arguments)
