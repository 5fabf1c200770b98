"""The missions that are open but do not fly. Core keeps them, and holds the clock for each. None of this is a tool."""

from collections.abc import Sequence

from server.wire.command import Command, Declaration, Reply
from server.wire.fields import Document
from server.wire.record import Record

AGENDA = "ksp_mission_agenda"


class Appointment(Record):
    """When a parked mission must be flown again."""

    mission_id: str
    step: int  # From 1.
    do: str
    vessel_id: str | None = None
    next_ut: float  # Of its next burn or window, or the end of its wait.
    due_ut: float  # Warp ends here, to leave time for a change of vessel.
    last_ut: float | None = None  # The clock does not pass it. With none, the mission only waits for its turn.
    can_slip: bool = False  # It would lose nothing but time by being late.
    flies_on: bool = False  # It is to be woken as soon as no other flies.


class AgendaReply(Reply):
    parked: Sequence[Appointment]  # The soonest first.
    record: Document | None  # Of the one that was asked for.
    coast_until: float | None  # Guidance asks nothing of the active vessel before then.


class ReadAgenda(Command[AgendaReply]):
    declaration = Declaration(AGENDA, "reads", "list", is_default=True)
    mission_id: str | None = None


class ParkMission(Command[AgendaReply]):
    """It gives up that mission's lease, adds a mission that has none yet, or changes one that is parked."""

    declaration = Declaration(AGENDA, "changes", "park")
    appointment: Appointment
    record: Document


class WakeMission(Command[AgendaReply]):
    """The caller gets its lease."""

    declaration = Declaration(AGENDA, "changes", "wake", guard="lease")
    mission_id: str


class PostponeMission(Command[AgendaReply]):
    """The clock is no longer held for it."""

    declaration = Declaration(AGENDA, "changes", "postpone", guard="lease")
    mission_id: str


class DropMission(Command[AgendaReply]):
    declaration = Declaration(AGENDA, "changes", "drop", guard="lease")
    mission_id: str


class AskToPark(Command[AgendaReply]):
    """An event, for the mission that flies, which may be deep in a wait."""

    declaration = Declaration(AGENDA, "changes", "ask", guard="lease")


class LaunchedCraftReply(Reply):
    path: str | None  # None if the active vessel is not the craft that was last launched, or there is no save folder.


class KeepLaunchedCraft(Command[LaunchedCraftReply]):
    """Writes a copy of the craft that stands on the pad, so that it can be launched again."""

    declaration = Declaration("ksp_editor_keep_launched", "changes")
