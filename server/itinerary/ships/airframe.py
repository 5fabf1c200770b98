"""How a vessel's parts hang together: what a stage drops, and the pieces that a port parts or joins."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count

from server.itinerary.ships.parts import FuelLine, Joint, Part, Tank
from server.itinerary.vehicle import Drag

# The drop stage of a part that no stage drops.
NEVER = -1


@dataclass(frozen=True)
class Airframe:
    parts: Mapping[str, Part]  # By id.
    root: str  # The piece that holds it flies on after staging.
    joints: tuple[Joint, ...]
    stage: int  # The one that fired last. Stages count down to 0.
    fuel_lines: tuple[FuelLine, ...] = ()
    landing_stage: int | None = None  # The first in which it stands on legs. None where that is not known.
    drag_by_stage: Mapping[int, Drag] = field(default_factory=dict)  # For the stages at which it was measured.

    @cached_property
    def drop_stages(self) -> dict[str, int]:
        """The stage in which each part leaves."""
        stages = {self.root: NEVER}
        for inner, joint, outer in _walk(self.root, self.joints):
            cutting = (self.parts[part_id].stage for part_id in joint.released_by if part_id in self.parts)
            to_come = (stage for stage in cutting if stage is not None and stage < self.stage)
            stages[outer] = max(stages[inner], max(to_come, default=NEVER))
        return stages

    @property
    def next_stage(self) -> list[Part]:
        """The parts that it activates."""
        return [part for part in self.parts.values() if part.stage == self.stage - 1]

    @property
    def may_stage(self) -> bool:
        """Guidance fires no stage that drops the last command part, or opens a parachute that stays aboard."""
        stage, drops = self.stage - 1, self.drop_stages
        last_control = min((drops[part.id] for part in self.parts.values() if part.is_command), default=NEVER)
        parachutes = (part for part in self.next_stage if part.is_packed_parachute)
        return stage >= 0 and stage != last_control and all(drops[part.id] == stage for part in parachutes)

    @property
    def has_carrier(self) -> bool:
        return self.landing_stage is not None and self.stage > self.landing_stage

    @property
    def has_covers(self) -> bool:
        """It is a lander that keeps shields on through the air, and drops them before it lands."""
        return self.landing_stage is not None and self.entry_stage > self.landing_stage

    @property
    def entry_stage(self) -> int:
        """The one that has fired last when a lander meets the air. It keeps shields that go with no engine."""
        entry = self.landing_stage or 0
        for stage in range(entry, self.stage):
            dropped = [part for part in self.parts.values() if self.drop_stages[part.id] == stage]
            if any(part.engine for part in dropped):
                break
            if any(part.is_shield for part in dropped):
                entry = stage + 1
        return entry

    @property
    def drag(self) -> Drag | None:
        """As last measured before this stage."""
        passed = [stage for stage in self.drag_by_stage if stage >= self.stage]
        return self.drag_by_stage[min(passed)] if passed else None

    @property
    def tanks(self) -> list[Tank]:
        return [tank for part in self.parts.values() for tank in part.tanks]

    @property
    def landing_parachutes(self) -> list[Part]:
        """Those that a landing opens. A vessel that has stages left to drop keeps its capsule's for coming home."""
        drops = self.drop_stages
        packed = [part for part in self.parts.values() if part.is_packed_parachute]
        if all(stage == NEVER for stage in drops.values()):
            return packed
        return [part for part in packed if drops[part.id] != NEVER or part.stage is None]

    def free_ports(self, named: str | None) -> list[Part]:
        holding = {part_id for joint in self.joints for part_id in joint.released_by}
        ports = (part for part in self.parts.values() if part.port_kind and part.id not in holding)
        return [port for port in ports if named in (None, port.id)]

    def with_parts(self, *changed: Part) -> "Airframe":
        return replace(self, parts={**self.parts, **{part.id: part for part in changed}})

    def staged(self) -> "Airframe":
        return replace(self.activated(self.next_stage), stage=max(0, self.stage - 1))

    def without_held_stage(self) -> "Airframe":
        """Where the next stage would open a capsule's parachutes too, guidance works its decouplers alone."""
        releasing = (part for part in self.next_stage if self.joints_released_by(part.id))
        after = self.activated([part for part in releasing if not (part.is_shield or part.port_kind)])
        kept = after.parts.values()
        dropped = [part for part in self.parts.values() if part.id not in after.parts]
        is_needed = (
            any(part.crew or part.canopy_area for part in dropped)
            or (any(part.is_shield for part in dropped) and not any(part.is_shield for part in kept))
            or not any(part.is_command for part in kept)
        )
        return after if any(part.engine for part in dropped) and not is_needed else self

    def activated(self, parts: Collection[Part]) -> "Airframe":
        """Engines light, parachutes open, fairings open, and what the others let go of is gone."""
        cut = [joint for part in parts for joint in self.joints_released_by(part.id)]
        return self.with_parts(*map(Part.activated, parts)).piece(self.root, cut)

    def joints_released_by(self, part_id: str) -> list[Joint]:
        return [joint for joint in self.joints if part_id in joint.released_by]

    def piece(self, root: str, cut: Collection[Joint]) -> "Airframe":
        """All that stays joined to a part once those joints are broken."""
        broken = set(cut)
        reached = list(_walk(root, (joint for joint in self.joints if joint not in broken)))
        aboard = {root, *(outer for _, _, outer in reached)}
        legs = {part.id for part in self.parts.values() if part.is_leg}
        # What Core has measured for a landing holds for the piece that has the legs.
        is_lander = not legs.isdisjoint(aboard) if legs else root == self.root
        return replace(
            self,
            parts={part_id: part for part_id, part in self.parts.items() if part_id in aboard},
            root=root,
            landing_stage=self.landing_stage if is_lander else None,
            drag_by_stage=self.drag_by_stage if is_lander or root == self.root else {},
            joints=tuple(joint for _, joint, _ in reached),
            fuel_lines=tuple(line for line in self.fuel_lines if {line.id, line.source, line.target} <= aboard),
        )

    def joined(self, port: str, guest: "Airframe", guest_port: str, names: tuple[str, str] | None) -> "Airframe":
        """As in the game, an id that both have gains a suffix on the guest, and stages of one number merge."""
        ids = self.ids_for(guest)
        frames = [part.engine.frame for part in self.parts.values() if part.engine]
        guest = guest._renamed(ids, first_frame=1 + max(frames, default=0))
        ports = (port, ids[guest_port])
        parts = {**self.parts, **guest.parts}
        releasers = tuple(each for each in ports if parts[each].is_claw) or ports
        latch = Joint(ports, all(parts[each].has_crossfeed for each in ports), releasers, docked_as=names)
        joints = (*self.joints, latch, *guest.joints)
        return Airframe(parts, self.root, joints, max(self.stage, guest.stage), self.fuel_lines + guest.fuel_lines)

    def ids_for(self, guest: "Airframe") -> dict[str, str]:
        """What each of a guest's parts is called once it has docked."""
        taken = {*self.parts, *guest.parts}
        ids = {part_id: part_id for part_id in guest.parts}
        for part_id in guest.parts.keys() & self.parts.keys():
            ids[part_id] = next(f"{part_id}~{number}" for number in count(2) if f"{part_id}~{number}" not in taken)
        return ids

    def _renamed(self, ids: Mapping[str, str], first_frame: int) -> "Airframe":
        def part(each: Part) -> Part:
            engine = each.engine and replace(each.engine, frame=first_frame + each.engine.frame)
            return replace(each, id=ids[each.id], engine=engine)

        def joint(each: Joint) -> Joint:
            releasers = tuple(ids[part_id] for part_id in each.released_by if part_id in ids)
            return replace(each, ends=(ids[each.ends[0]], ids[each.ends[1]]), released_by=releasers)

        return Airframe(
            {ids[part_id]: part(each) for part_id, each in self.parts.items()},
            ids[self.root],
            tuple(map(joint, self.joints)),
            self.stage,
            tuple(FuelLine(ids[line.id], ids[line.source], ids[line.target]) for line in self.fuel_lines),
        )


def _walk(start: str, joints: Iterable[Joint]) -> Iterator[tuple[str, Joint, str]]:
    """Each joint that can be reached from a part, between its nearer end and its farther one."""
    at: dict[str, list[Joint]] = defaultdict(list)
    for joint in joints:
        for end in joint.ends:
            at[end].append(joint)
    found, seen = [start], {start}
    for inner in found:
        for joint in at[inner]:
            for outer in set(joint.ends) - seen:
                seen.add(outer)
                found.append(outer)
                yield inner, joint, outer
