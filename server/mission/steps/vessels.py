"""Steps between vessels: `rendezvous`, `dock`, `undock`, `release` and `switch`."""

from collections.abc import Sequence

from server.itinerary.steps import Dock, Release, Rendezvous, Step, Switch, Undock
from server.mission.evidence import Evidence, figure
from server.mission.labels import label_by_id, label_by_name, listed
from server.mission.monitor import SETTLING
from server.mission.pilot import Pilot
from server.mission.steps.procedure import fly_step
from server.wire.flight import Situation
from server.wire.guidance import FlyDocking, FlyRendezvous, GuidanceReply, RendezvousStatus
from server.wire.vessels import ListVessels, ReleasePart, RenameVessel, UndockPort, UndockReply


class Alongside(Evidence):
    target: str
    target_name: str | None = None
    distance: float | None = None
    relative_speed: float | None = None


@fly_step.register
def _rendezvous(step: Rendezvous, pilot: Pilot, later: Sequence[Step]) -> Alongside:
    met = _meeting(pilot.guide(FlyRendezvous(target=pilot.resolve(step.target), distance=step.distance)))
    row = listed(pilot, met.target)
    return Alongside(
        target=met.target,
        target_name=row.name if row else None,
        distance=figure(met.distance, 2),
        relative_speed=figure(met.relative_speed, 2),
    )


class Docked(Evidence):
    target: str
    vessel_id: str
    name: str
    part_count: int
    crew: Sequence[str]


@fly_step.register
def _dock(step: Dock, pilot: Pilot, later: Sequence[Step]) -> Docked:
    goal = FlyDocking(target=pilot.resolve(step.target), port=step.port, target_port=step.target_port)
    visitor = pilot.began().vessel_id
    names = {row.vessel_id: row.name for row in (listed(pilot, visitor), listed(pilot, goal.target)) if row}
    with pilot.changing():
        met = _meeting(pilot.guide(goal))
    state = pilot.state()
    for absorbed in names.keys() - {state.vessel_id}:
        label_by_name(pilot, absorbed, names[absorbed], pair=state.vessel_id)
    name = pilot.call(ListVessels(vessel=state.vessel_id)).vessels[0].name
    return Docked(target=met.target, vessel_id=state.vessel_id, name=name, part_count=state.part_count, crew=state.crew)


def _meeting(status: GuidanceReply) -> RendezvousStatus:
    assert status.rendezvous, "guidance reports the target of every meeting"
    return status.rendezvous


class Undocked(Evidence):
    port: str
    vessel_id: str | None
    other_vessel_id: str | None


@fly_step.register
def _undock(step: Undock, pilot: Pilot, later: Sequence[Step]) -> Undocked:
    reply = _part(pilot, UndockPort(port=step.port, keep=step.keep))
    kept, left = reply.vessel_id, reply.other_vessel_id
    # The game stays with the station, and the mission goes on with its visitor.
    if step.keep is None and kept == pilot.host and left is not None:
        pilot.switch_to(left)
        kept, left = left, kept
    _label_pieces(pilot, kept, left, step.label)
    return Undocked(port=reply.port, vessel_id=kept, other_vessel_id=left)


class Released(Evidence):
    part_id: str
    vessel_id: str | None
    other_vessel_id: str | None


@fly_step.register
def _release(step: Release, pilot: Pilot, later: Sequence[Step]) -> Released:
    reply = _part(pilot, ReleasePart(part_id=step.part_id or "", keep=step.keep))
    kept, left = reply.vessel_id, reply.other_vessel_id
    _label_pieces(pilot, kept, left, step.label)
    if left is not None and step.label is not None:
        pilot.act(RenameVessel(vessel=left, name=step.label))
    return Released(part_id=reply.port, vessel_id=kept, other_vessel_id=left)


def _part(pilot: Pilot, command: UndockPort | ReleasePart) -> UndockReply:
    pilot.pause(SETTLING)
    with pilot.changing():
        reply = pilot.once(command)
        pilot.pause(SETTLING)
    return reply


def _label_pieces(pilot: Pilot, kept: str | None, left: str | None, label: str | None) -> None:
    label_by_id(pilot, [kept, left])
    if left is not None:
        pilot.leave(left, label)


class Switched(Evidence):
    vessel_id: str
    body: str
    situation: Situation


@fly_step.register
def _switch(step: Switch, pilot: Pilot, later: Sequence[Step]) -> Switched:
    left = pilot.began().vessel_id
    pilot.switch_to(pilot.resolve(step.vessel) or step.vessel)
    if left:
        pilot.leave(left, step.label)
    state = pilot.state()
    return Switched(vessel_id=state.vessel_id, body=state.body, situation=state.situation)
