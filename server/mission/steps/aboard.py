"""Steps that leave the course as it is: staging, work on parts, transfers within a vessel, and waiting."""

from collections.abc import Mapping, Sequence

from server.astro.refusal import RefusalError
from server.itinerary.rules.refuel import kept_share
from server.itinerary.steps import PartAction, Refuel, Stage, Step, TransferCrew, TransferResource, Wait
from server.mission.evidence import Evidence
from server.mission.monitor import SETTLING
from server.mission.passes import ship_in_flight
from server.mission.pilot import Pilot
from server.mission.steps.procedure import fly_step
from server.wire import vessels
from server.wire.controls import FireStage, UsePartMenu
from server.wire.fields import Scalar

# Of a list in a step's evidence, so that every step's fits in one result.
MOST_LISTED = 8


class Staged(Evidence):
    stage: int
    activated: Sequence[str]


@fly_step.register
def _stage(step: Stage, pilot: Pilot, later: Sequence[Step]) -> Staged:
    pilot.pause(SETTLING)
    reply = pilot.once(FireStage())
    pilot.pause(SETTLING)
    return Staged(stage=reply.stage, activated=reply.activated[:MOST_LISTED])


class MenuSeen(Evidence):
    part_id: str
    aboard: bool
    actions: Sequence[str]
    fields: Mapping[str, Scalar]


@fly_step.register
def _part_action(step: PartAction, pilot: Pilot, later: Sequence[Step]) -> MenuSeen:
    pilot.pause(SETTLING)
    reply = pilot.once(UsePartMenu(part_id=step.part_id, action=step.action, field=step.field, value=step.value))
    actions = reply.menu.actions if reply.menu else ()
    fields = reply.menu.fields if reply.menu else ()
    return MenuSeen(
        part_id=reply.part_id or step.part_id,
        aboard=bool(reply.aboard),
        actions=[action.name for action in actions[:MOST_LISTED]],
        fields={field.name: field.value for field in fields[:MOST_LISTED]},
    )


class ResourceMoved(Evidence):
    resource: str
    moved: float
    from_amount: float
    to_amount: float


@fly_step.register
def _transfer_resource(step: TransferResource, pilot: Pilot, later: Sequence[Step]) -> ResourceMoved:
    reply = pilot.once(
        vessels.TransferResource(resource=step.resource, from_=step.from_, to=step.to, amount=step.amount)
    )
    return ResourceMoved(
        resource=reply.resource, moved=reply.moved, from_amount=reply.from_amount, to_amount=reply.to_amount
    )


class Refuelled(Evidence):
    moved: Mapping[str, float]
    unfilled: Sequence[str]  # The resources for which there is still room.


@fly_step.register
def _refuel(step: Refuel, pilot: Pilot, later: Sequence[Step]) -> Refuelled:
    donor, receiver = (pilot.resolve(name) or name for name in (step.from_, step.to))
    command = vessels.RefuelVessel(from_=donor, to=receiver, resource=step.resource)
    if step.keep_delta_v:
        command = command.replace(kept_share=_share_to_keep(step, pilot, command))
    reply = pilot.once(command)
    if step.keep_delta_v and reply.unfilled and not any(reply.moved.values()):
        text = f"{step.from_[:60]} has no more than the {step.keep_delta_v:.0f} m/s that it is to keep."
        raise RefusalError("not_enough_delta_v", text, "Lower keep_delta_v, or skip the step.")
    return Refuelled(moved={name: round(units, 2) for name, units in reply.moved.items()}, unfilled=reply.unfilled)


def _share_to_keep(step: Refuel, pilot: Pilot, command: vessels.RefuelVessel) -> float:
    # A refuelling that moves nothing tells which parts the donor's name means.
    parts = pilot.act(command.replace(kept_share=1, lists_donor=True)).donor_parts or ()
    return kept_share(ship_in_flight(pilot), parts, step)


class CrewMoved(Evidence):
    kerbal: str
    part_id: str
    crew: Sequence[str]


@fly_step.register
def _transfer_crew(step: TransferCrew, pilot: Pilot, later: Sequence[Step]) -> CrewMoved:
    reply = pilot.once(vessels.TransferCrew(kerbal=step.kerbal, from_=step.from_, to_part=step.to_part))
    return CrewMoved(kerbal=reply.kerbal, part_id=reply.part_id, crew=reply.crew)


class Waited(Evidence):
    ut: float


@fly_step.register
def _wait(step: Wait, pilot: Pilot, later: Sequence[Step]) -> Waited:
    pilot.wait_until(step.until_ut or pilot.began().ut + (step.seconds or 0))
    return Waited(ut=round(pilot.state().ut, 2))
