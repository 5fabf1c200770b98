"""A craft being put together from the top down, in the JSON that `ksp_editor_apply_craft` takes."""

from collections.abc import Sequence
from dataclasses import dataclass

from server.design.catalogue import Catalogue, require
from server.design.parts import CHARGE, Part, Ring
from server.design.vessels.payload import Payload

Json = dict[str, object]

# Degrees that a ring of parts may be turned by, the tidiest first.
TURNS = (0, 45, 90, 135, 30, 60, 22.5, 67.5, 15)

# Degrees between the parts of one kind on a strapped-on column.
FAN = 55.0

ON_THE_SKIN = ("side", "outside", "bottom")

# The share of a part's height on which others are mounted, which keeps them off its rims.
USABLE_HEIGHT = 0.9

# Degrees round the stack at which a cabin has its hatch, and the metres above and below it that are kept free.
HATCH_ANGLE = 90.0
HATCH_REACH = 0.2


@dataclass(frozen=True)
class Placed:
    id: str
    part: Part
    level: float  # Metres from the top of the root up to this part's middle.
    copies: int = 1


def filled(part: Part, fill: float) -> Json:
    amounts = {each: round(amount * fill, 4) for each, amount in part.resources.items() if each != CHARGE}
    return {"resources": amounts} if fill < 1 and amounts else {}


def nearest_hold(holders: Sequence[Placed], level: float, usable: float = USABLE_HEIGHT) -> tuple[Placed, float]:
    """The part on whose side a level can best be met, and the height on it."""

    def hold(holder: Placed) -> tuple[Placed, float]:
        reach = usable * min(holder.part.length, holder.part.size[1]) / 2
        return holder, max(-reach, min(reach, level - holder.level))

    holds = (hold(each) for each in holders if each.part.takes_surface_parts)
    best = min(holds, key=lambda found: abs(found[0].level + found[1] - level), default=None)
    return require(best, "a part that takes others on its side")


class Blueprint:
    def __init__(self) -> None:
        self.entries: list[Json] = []
        self.needs: list[Part] = []  # Kinds that will be added once the craft is whole.
        # These are of the vessel in hand, and leave out those above it.
        self.placed: list[Placed] = []
        self.mass = 0.0
        self.cost = 0.0
        self.gauge = 0.0  # Of the lowest end.
        self.widest = 0.0  # Gauge.
        self.top = 0.0
        self.bottom = 0.0
        self.keeps_lane = False  # Under the hatch, for a ladder or a kerbal.
        self.awaited: list[float] = []  # The angles of parts that are yet to come, and can go nowhere else.
        self._moment = 0.0
        self._stages = 0
        self._rings: list[tuple[float, float, float]] = []  # The level, half height and angle of each part on a side.
        self._joint: Json = {}  # How the next part down is held.

    @classmethod
    def under(cls, payload: Payload, first_stage: int) -> "Blueprint":
        """Begins with a craft that exists, whose stages are moved up to leave room for later ones."""
        plan = cls()
        for each in payload.parts:
            stage = each.placement.stage
            plan.entries.append({**each.entry, "stage": stage + first_stage if stage >= 0 else stage})
        plan.gauge, plan.widest, plan.bottom = payload.gauge, payload.gauge, -payload.height
        plan.weigh(payload.mass, plan.bottom + payload.center_height)
        plan._stages = first_stage + payload.stage_count
        # Its lowest part may be upside down, as a docking port that faces the ground is.
        plan._joint = {"parent_id": payload.foot_id, "parent_attach_node": payload.foot_node}
        plan._joint |= {"attach_node": "top", "rotation": [0, 0, 0, 1]}
        return plan

    @property
    def center(self) -> float:
        """The level of the centre of mass."""
        return self._moment / self.mass

    @property
    def has_stages(self) -> bool:
        return self._stages > 0

    @property
    def last_stage(self) -> int:
        """The one that fires before all the others so far."""
        return self._stages - 1

    @property
    def stacked(self) -> list[Placed]:
        """The parts on the axis that others may be mounted on."""
        axial = (each for each in self.placed if each.copies == 1 and each.part.stacks)
        return [each for each in axial if not (each.part.decoupler or each.part.docks)]

    def begin_vessel(self) -> None:
        """What follows is one that will part from all that is above it."""
        self.placed = []
        self.mass = self.cost = self.widest = self._moment = 0.0
        self.top = self.bottom

    def new_stage(self) -> int:
        """One that fires before all those so far."""
        self._stages += 1
        return self._stages - 1

    def weigh(self, mass: float, level: float) -> None:
        self.mass += mass
        self._moment += mass * level

    def stack(self, name: str, part: Part, fill: float = 1.0, **settings: object) -> Placed:
        """Under the lowest part."""
        placed = self._add(name, part, self.bottom - part.length / 2, 1, self._joint | filled(part, fill) | settings)
        self.weigh((fill - 1) * part.fuel, placed.level)
        self.bottom -= part.length
        self.gauge, self.widest = part.gauge, max(self.widest, part.gauge)
        self._joint = {"parent_id": placed.id, "place": "below"}
        return placed

    def widen(self, catalogue: Catalogue, gauge: float) -> None:
        for adapter in catalogue.adapters(self.gauge, gauge) if self.entries else ():
            self.stack("adapter", adapter, fill=0)

    def above(self, parent: Placed, name: str, part: Part, **settings: object) -> Placed:
        level = parent.level + (parent.part.length + part.length) / 2
        self.top = max(self.top, level + part.length / 2)
        return self._add(name, part, level, parent.copies, {"parent_id": parent.id, "place": "above"} | settings)

    def below(self, parent: Placed, name: str, part: Part, **settings: object) -> Placed:
        level = parent.level - (parent.part.length + part.length) / 2
        return self._add(name, part, level, parent.copies, {"parent_id": parent.id, "place": "below"} | settings)

    def beside(
        self, parent: Placed, name: str, part: Part, count: int, angle: float, height: float = 0, **settings: object
    ) -> Placed:
        joint: Json = {"parent_id": parent.id, "place": "side", "height": round(height, 3), "angle": angle}
        joint |= {"symmetry": count} if count > 1 else {}
        return self._add(name, part, parent.level + height, parent.copies * count, joint | settings)

    def mirrored(self, parent: Placed, name: str, part: Part, angle: float, height: float) -> Placed:
        """On its side, with a mirror image."""
        joint: Json = {"parent_id": parent.id, "place": "side", "height": round(height, 3), "angle": angle}
        return self._add(name, part, parent.level + height, 2 * parent.copies, joint | {"symmetry": "mirror"})

    def on_face(self, parent: Placed, name: str, part: Part, place: str) -> Placed:
        """At about the level of a parent that does not stand upright."""
        return self._add(name, part, parent.level, parent.copies, {"parent_id": parent.id, "place": place})

    def around(self, holders: Sequence[Placed], level: float, name: str, ring: Ring, **settings: object) -> Placed:
        """On the holder nearest to the level, and turned clear of what is there already."""
        holder, height = nearest_hold(holders, level)
        reach = ring.part.size[1] / 2
        level = holder.level + height
        taken = [angle for other, span, angle in self._rings if abs(other - level) < reach + span]
        taken += [HATCH_ANGLE, *self.awaited] if self.keeps_lane else []
        spread = [360 * index / ring.count for index in range(ring.count)]

        def gap(turn: float) -> float:
            return min((abs((turn + own - other + 180) % 360 - 180) for own in spread for other in taken), default=0)

        return self.turned(holders, level, name, ring, max(TURNS, key=gap), settings)

    def turned(
        self, holders: Sequence[Placed], level: float, name: str, ring: Ring, turn: float, settings: Json
    ) -> Placed:
        """On the holder nearest to the level, whatever is there already."""
        holder, height = nearest_hold(holders, level)
        angles = (turn + 360 * index / ring.count for index in range(ring.count))
        self._rings += [(holder.level + height, ring.part.size[1] / 2, angle) for angle in angles]
        return self.beside(holder, name, ring.part, ring.count, turn, height, **settings)

    def outboard(self, column: Sequence[Placed], level: float, name: str, ring: Ring, **settings: object) -> None:
        """The ring's count on each strapped-on column, fanned about the side that faces out."""
        holder, height = nearest_hold(column, level)
        for index in range(ring.count):
            self.beside(
                holder, name, ring.part, 1, FAN * (index - (ring.count - 1) / 2), height, place="outside", **settings
            )

    def reserve(self, angles: Sequence[float], low: float, high: float) -> None:
        """Keeps rings clear of the columns that stand at those angles, between two levels."""
        self._rings += [((low + high) / 2, (high - low) / 2, angle) for angle in angles]

    def reserve_hatch(self, cabin: Placed) -> None:
        self.reserve([HATCH_ANGLE], cabin.level - HATCH_REACH, cabin.level + HATCH_REACH)

    def turn_for(self, columns: int) -> float:
        """Degrees by which so many columns are turned, to leave a ladder its lane between two of them."""
        return (HATCH_ANGLE + 180 / columns) % (360 / columns) if self.keeps_lane and columns else 0

    def pose(self, name: str, part: Part, parent_id: str, position: Sequence[float], rotation: Sequence[float]) -> None:
        """On the surface of that one part, and none of its twins, at a place in the craft's own space."""
        joint: Json = {"parent_id": parent_id, "attach_node": "srfAttach", "position": position, "rotation": rotation}
        self._add(name, part, position[1], 1, joint | {"twins": False})

    def set(self, placed: Placed, **settings: object) -> None:
        self.entries = [entry | settings if entry["id"] == placed.id else entry for entry in self.entries]

    def untie(self) -> None:
        """For a career that has no autostruts yet, so that the analysis does not count on them."""
        self.entries = [entry | {"autostrut": "off"} for entry in self.entries]

    def tie_to_root(self) -> None:
        """Autostruts each part of the stack to the root, unless it has a setting of its own."""

        def is_stacked(entry: Json) -> bool:
            return entry.get("place") not in ON_THE_SKIN and entry.get("attach_node") != "srfAttach"

        self.entries = [
            entry | {"autostrut": entry.get("autostrut", "root")} if is_stacked(entry) else entry
            for entry in self.entries
        ]

    def to_json(self, name: str, description: str) -> Json:
        return {
            "format_version": 1,
            "name": name,
            "description": description,
            "editor_mode": "VAB",
            "parts": self.entries,
        }

    def _add(self, name: str, part: Part, level: float, copies: int, fields: Json) -> Placed:
        taken = {str(entry["id"]).split(".")[0] for entry in self.entries}
        names = (name if number == 1 else f"{name}_{number}" for number in range(1, len(taken) + 2))
        placed = Placed(next(each for each in names if each not in taken), part, level, copies)
        self.entries.append({"id": placed.id, "part": part.name, **fields})
        self.placed.append(placed)
        self.weigh(copies * part.mass, level)
        self.cost += copies * part.cost
        return placed
