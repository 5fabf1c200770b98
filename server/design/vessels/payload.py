"""The editor's craft, as the thing to be carried."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from server.astro.refusal import RefusalError
from server.astro.vector import Vec
from server.design.parts import Part
from server.wire.analysis import AnalysisReply
from server.wire.fields import Document, Vector
from server.wire.parts import AttachNodeRow
from server.wire.record import Record

# Metres by which a node may miss the line through the centre of mass; a gimbal trims out the rest.
OFF_AXIS = 0.15


class CraftPage(Record):
    """As much of craft JSON as the designer reads, as is the next."""

    name: str
    parts: Sequence[Document]


class Placement(Record):
    id: str
    part: str
    stage: int
    position: Vector
    rotation: Sequence[float]  # A quaternion, with its scalar last.
    parent_id: str | None = None
    attach_node: str | None = None
    parent_attach_node: str | None = None


@dataclass(frozen=True)
class CarriedPart:
    entry: Document  # Passed on as it came.
    placement: Placement
    part: Part

    def locate(self, local: Vector) -> Vector:
        *axis, scalar = self.placement.rotation
        twice = Vec(*axis).cross(Vec(*local)) * 2
        x, y, z = Vec(*self.placement.position) + Vec(*local) + twice * scalar + Vec(*axis).cross(twice)
        return x, y, z


@dataclass(frozen=True)
class Payload:
    name: str
    parts: tuple[CarriedPart, ...]
    mass: float
    foot_id: str
    foot_node: str
    gauge: float  # Of the foot.
    height: float  # This and the next are measured from the foot.
    center_height: float
    width: float

    @property
    def stage_count(self) -> int:
        return 1 + max(each.placement.stage for each in self.parts)

    @property
    def kinds(self) -> list[Part]:
        return [each.part for each in self.parts]


def payload_of(name: str, entries: Sequence[Document], analysis: AnalysisReply, kinds: Mapping[str, Part]) -> Payload:
    """The analysis is of the same craft, where it stands in the editor."""
    rows = [Placement.parse(entry) for entry in entries]
    parts = tuple(CarriedPart(entry, row, kinds[row.part]) for entry, row in zip(entries, rows, strict=True))
    taken = {(row.id, row.attach_node) for row in rows} | {(row.parent_id, row.parent_attach_node) for row in rows}
    center = analysis.center_of_mass

    def off_axis(point: Vector) -> float:
        return math.hypot(point[0] - center[0], point[2] - center[2])

    axial = [(point[1], each, node) for each, node, point in _nodes(parts) if off_axis(point) < OFF_AXIS]
    level, foot, node = min(axial, key=lambda found: found[0], default=(math.inf, parts[0], None))
    if node is None or (foot.placement.id, node.name) in taken or level > center[1] or _is_closed_below(foot, level):
        raise RefusalError(
            "no_attach_node",
            "The editor's craft has no free stack node at its bottom, under its centre of mass.",
            "End it in a part with a free bottom node, and balance it about that node.",
        )
    return Payload(
        name=name,
        parts=parts,
        mass=analysis.total_mass,
        foot_id=foot.placement.id,
        foot_node=node.name,
        gauge=foot.part.gauge,
        height=max(each.placement.position[1] + each.part.size[1] / 2 for each in parts) - level,
        center_height=center[1] - level,
        width=2 * max(_reach(each, off_axis(each.placement.position)) for each in parts),
    )


def _nodes(parts: Sequence[CarriedPart]) -> Iterator[tuple[CarriedPart, AttachNodeRow, Vector]]:
    for each in parts:
        for node in each.part.nodes:
            yield each, node, each.locate(node.position)


def _is_closed_below(foot: CarriedPart, level: float) -> bool:
    return level > foot.placement.position[1] + OFF_AXIS


def _reach(each: CarriedPart, off_axis: float) -> float:
    """A part with no stack node has its origin on the skin that carries it, and stands out from there."""
    if not each.part.nodes:
        return off_axis + (each.part.foot.out + each.part.width / 2 if each.part.foot else each.part.width)
    return off_axis + (each.part.width if off_axis < OFF_AXIS else min(each.part.size)) / 2
