"""What the briefing says of the worlds that earlier runs left, and of a mission that is not in this one."""

from collections.abc import Sequence

from server.wire.command import Ask
from server.wire.record import Record
from server.wire.status import BridgeStatus
from server.wire.worlds import EarlierWorldRow, EarlierWorldsReply, ListEarlierWorlds

NO_WORLDS = EarlierWorldsReply(worlds=(), total=0, is_fresh=False, event_cursor=0)


class WorldsBriefing(Record):
    earlier_worlds: Sequence[EarlierWorldRow] = ()
    earlier_world_count: int = 0
    save_warning: str | None = None
    next: str | None = None


def brief_worlds(ask: Ask, status: BridgeStatus, unfinished_id: str | None) -> WorldsBriefing:
    """`unfinished_id` is that of the mission that the journal holds as open."""
    is_listed = ListEarlierWorlds.declaration.name in status.capabilities
    found = ask(ListEarlierWorlds()) if is_listed else NO_WORLDS
    return WorldsBriefing(
        earlier_worlds=tuple(found.worlds),
        earlier_world_count=found.total,
        save_warning=found.save_warning,
        next=_advice(found, status, unfinished_id),
    )


def _advice(found: EarlierWorldsReply, status: BridgeStatus, unfinished_id: str | None) -> str | None:
    lease = status.mission_lease
    if status.parked_missions and lease is None:
        return "ksp_mission_wait flies the open_missions on, each in its turn. Another can be started meanwhile."
    if any(each.mission_id == unfinished_id for each in status.parked_missions):
        return None
    if unfinished_id is not None and (lease is None or lease.mission_id != unfinished_id):
        return _way_to_mission(unfinished_id, [each for each in found.worlds if each.save == status.save])
    if found.is_fresh and found.worlds and lease is None:
        return f"This world began afresh. To go back to the last one, call {found.worlds[0].call}."
    return None


def _way_to_mission(mission_id: str, worlds: Sequence[EarlierWorldRow]) -> str:
    for world in worlds:
        if world.mission_id == mission_id:
            return f"Mission {mission_id} is in an earlier world. Call {world.call}, and then resume the mission."
    return f"This game no longer has mission {mission_id}. Read ksp_status, and start a new one with its steps_left."
