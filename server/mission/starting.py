"""Starting a mission: at once, or behind the one that flies."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from server.astro.refusal import RefusalError
from server.bridge.client import Bridge
from server.journal.documents import GivenStep
from server.journal.journal import Journal
from server.mission.agenda import ParkedMission
from server.mission.custody import Custody
from server.mission.lease import require_room
from server.mission.link import Link, command_deadline
from server.mission.news import News
from server.mission.record import MissionRecord, parsed
from server.mission.reports import MissionBrief, UnderWay
from server.mission.rota import Rota

REMEMBERED_REQUESTS = 64


class Starter:
    def __init__(self, custody: Custody, news: News, rota: Rota) -> None:
        self._custody = custody
        self._news = news
        self._rota = rota
        self._starts: dict[str, UnderWay] = {}  # By request_id, the oldest first.

    def start(
        self,
        bridge: Bridge,
        journal: Journal,
        entries: Sequence[GivenStep],
        *,
        force: bool,
        gathers_science: bool = False,
        park: bool = False,
        request_id: str | None,
        raise_if_withdrawn: Callable[[], None],
    ) -> UnderWay:
        """Checks the whole list, and changes nothing unless it passes. The entries' fields have been checked."""
        from server.mission.check import check_ahead, summary_of
        from server.mission.pilot import Pilot
        from server.mission.sequencer import Sequencer
        from server.mission.sharing import owners_in, require_none_due, require_own_vessels

        with self._custody.directing:
            if request_id is not None and request_id in self._starts:
                return self._starts[request_id]
            require_room(entries)
            draft = MissionRecord("", entries, is_forced=force, gathers_science=gathers_science, parks=park)
            self._custody.review(bridge)
            if self._may_queue(bridge, draft):
                return self._remember(request_id, self._queue(bridge, journal, draft, raise_if_withdrawn))
            self._require_none_open(bridge, draft)
            pilot = Pilot(Link(bridge), lambda _: None, len(entries), force)
            pilot.gathers_science = gathers_science
            status = pilot.link.status()
            require_none_due(status)
            require_own_vessels(pilot, parsed(entries), owners_in(status))
            verdict = check_ahead(pilot, parsed(entries))
            # The check takes time, in which the caller may give up or another server may start a mission.
            raise_if_withdrawn()
            self._require_none_open(bridge, draft)

            record = replace(draft, places=[pilot.place()], costs=verdict.costs)
            lease = self._custody.hold(bridge, journal, record, is_new=True)
            self._news.untold.clear()
            sequencer = self._custody.sequencer = Sequencer(lease, pilot)
            sequencer.begin(pilot.end_pause)
            brief = MissionBrief(mission_id=lease.record.mission_id, state="running")
            return self._remember(request_id, UnderWay(brief=brief, outcome=summary_of(verdict)))

    def _may_queue(self, bridge: Bridge, draft: MissionRecord) -> bool:
        """Behind its own mission. Steps that are sent a second time are taken for a slip, unless they are to park."""
        from server.mission.sharing import can_wait_its_turn

        flying, sequencer = self._custody.open_mission(), self._custody.sequencer
        if not (flying and sequencer) or flying.decision or not can_wait_its_turn(parsed(draft.entries)):
            return False
        if draft.parks:
            return True
        is_in_long_wait = self._rota.is_in_long_wait(bridge.read_status(command_deadline()).ut)
        return (flying.parks or is_in_long_wait) and list(flying.entries) != list(draft.entries)

    def _queue(
        self, bridge: Bridge, journal: Journal, draft: MissionRecord, raise_if_withdrawn: Callable[[], None]
    ) -> UnderWay:
        from server.mission.check import check_after, summary_of
        from server.mission.ending import CHOOSING_VESSEL
        from server.mission.pilot import Pilot
        from server.mission.sharing import owners_in, require_own_vessels

        pilot = Pilot(Link(bridge), lambda _: None, len(draft.entries), draft.is_forced)
        pilot.gathers_science = draft.gathers_science
        steps, flying = parsed(draft.entries), self._custody.open_mission()
        with pilot.changing():
            pilot.await_ready()
            owners = owners_in(pilot.link.status())
            if flying and (vessel_id := flying.places[-1].vessel_id) and flying.kind not in CHOOSING_VESSEL:
                owners[vessel_id] = flying.mission_id
            require_own_vessels(pilot, steps, owners)
            verdict = check_after(pilot, None, 0, steps, 0)
            place = pilot.place().replace(vessel_id=None, delta_v_spent=0)
        raise_if_withdrawn()
        record = replace(draft, places=[place], costs=verdict.costs)
        record = ParkedMission.queue(bridge, journal, pilot.link.status(), record)
        # The other may have ended meanwhile.
        self._rota.wake(bridge, journal, pilot.link.status(), overrides_stop=False)
        return UnderWay(brief=MissionBrief(mission_id=record.mission_id, state="parked"), outcome=summary_of(verdict))

    def _require_none_open(self, bridge: Bridge, draft: MissionRecord) -> None:
        self._custody.review(bridge)
        own = self._custody.open_mission()
        record = own or self._custody.foreign_mission(bridge, bridge.read_status(command_deadline()))
        if record:
            doing = "waits for a decision" if record.decision else "is still running"
            hint = "Read it with ksp_mission_wait; ksp_mission_control replaces its steps, or cancels it."
            if own and not own.decision:
                hint = f"{_way_to_queue(draft)} {hint}"
            text = f"Mission {record.mission_id} {doing}, and one flies at a time."
            raise RefusalError("mission_running", text, hint)

    def _remember(self, request_id: str | None, started: UnderWay) -> UnderWay:
        if request_id is not None:
            self._starts[request_id] = started
        if len(self._starts) > REMEMBERED_REQUESTS:
            del self._starts[next(iter(self._starts))]
        return started


def _way_to_queue(draft: MissionRecord) -> str:
    from server.mission.sharing import can_wait_its_turn

    if can_wait_its_turn(parsed(draft.entries)):
        return "To fly both in turns, call again with park: true."
    return "To fly both in turns, give park: true, and begin with a switch, or with a launch that names its craft."
