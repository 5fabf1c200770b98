"""What steps are flown with: guidance, burns and waits, on one vessel, each ended on what the game shows."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from server.astro.conics import State
from server.astro.plan import Node
from server.astro.refusal import RefusalError
from server.bridge.errors import BridgeError, LinkError
from server.journal.documents import KeptEvidence
from server.mission.aim import Aim
from server.mission.crew import CrewAccount
from server.mission.ending import CHOOSING_VESSEL
from server.mission.evidence import ContractsEnded, Evidence, with_damage
from server.mission.idling import pass_time
from server.mission.interruptions import GO_ON, SCENE_CHANGED, interrupted
from server.mission.link import Link
from server.mission.lookout import Lookout
from server.mission.monitor import DeltaVMeter, Monitor
from server.mission.record import MissionRecord, Place
from server.mission.stock import Stock
from server.mission.tally import ScienceTally
from server.mission.turns import Turns
from server.planning.biomes import BiomeSites
from server.planning.readings import Vessel, fetch_system, fetch_target
from server.wire.command import Command, ReplyT
from server.wire.events import GuidanceFinishedEvent, PhaseChangedEvent
from server.wire.guidance import ContinueGuidance, FlyNodeBurn, GuidanceReply, Profile, ReadGuidance
from server.wire.limits import STANDING_HOLD
from server.wire.missions import ReadTimeline

# Game seconds under which a wait is not worth a warp.
SHORT_WAIT = 10.0

# A burn of over these seconds is given this many times its length, as an ion engine may have to wait for charge.
LONG_BURN = 120.0
SLOWEST_BURN = 30

NO_SIGNAL = "no_signal"


class Pilot(Monitor):
    def __init__(self, link: Link, note_phase: Callable[[str], None], step_count: int, is_forced: bool) -> None:
        super().__init__(link, note_phase)
        self.step_count = step_count
        self.is_forced = is_forced
        self.is_warned_of_heat = False  # A check of its steps has found an entry that may burn.
        self.system = fetch_system(link.call)[0]
        self.biome_sites = BiomeSites(link.call)
        self.gathers_science = False
        self.turns = Turns(link, self.system)
        self.parked_vessel: str | None = None  # For a check of a parked mission: the one that its steps go on with.
        self.labels: dict[str, str] = {}  # Vessel ids, by the names that steps gave them.
        self.left_behind: str | None = None
        self.host: str | None = None
        self.travellers: Sequence[str] = ()  # All who have set out on the mission.
        self.set_out_with: Sequence[str] = ()  # Those aboard when the present step began.
        self.is_resumed = False  # The present step has been at a decision.
        self.aim: Aim | None = None  # Of the present step, from before it was held up.
        self.keep_aim: Callable[[Aim], None] = lambda _: None
        self.stock: Stock | None = None  # As `aim`.
        self.keep_stock: Callable[[Stock], None] = lambda _: None
        self._lookout = Lookout(self.act, is_risk_accepted=False)
        self._began: Place | None = None
        self._metered_from: Place | None = None
        self._attempt: str | None = None
        self._inherited: GuidanceReply | None = None  # How guidance ended that was begun before this pilot came.

    def recall(self, record: MissionRecord) -> None:
        """Readies it for the record's present step."""
        seen = record.last_seen
        if (record.attempt, seen) != (self._attempt, self._metered_from):
            self.meter = DeltaVMeter(seen.vessel_id, seen.delta_v_spent, record.spent)
        self._attempt = record.attempt
        self._began = record.beginning
        self._metered_from = seen
        self.is_resumed = record.is_resumed
        self.turns.vessel_id = None if record.kind in CHOOSING_VESSEL else record.places[-1].vessel_id
        self.aim = record.aim
        self.stock = record.stock
        self.gathers_science = record.gathers_science
        self._lookout = Lookout(self.act, record.is_risk_accepted)
        self.step_count = len(record.entries)
        self.labels = dict(record.labels)
        self.left_behind = record.left_behind
        self.host = record.host()
        self.travellers = [each.name for each in record.crew]
        self.set_out_with = record.aboard or ()

    def completing(self, evidence: Evidence, crew: CrewAccount) -> Callable[[MissionRecord], MissionRecord]:
        """What the end of the present step does to the record."""
        place = self.place()
        evidence, self.parts_lost = with_damage(evidence, self.parts_lost), 0
        science = self.science.summary(getattr(evidence, "warning", None))
        seen = KeptEvidence.of(evidence, crew, self.contracts_ended, science, delta_v=self.delta_v)
        self.contracts_ended = ContractsEnded()
        self.science = ScienceTally()
        labels, left_behind = dict(self.labels), self.left_behind
        self._inherited = None
        return lambda record: replace(record, labels=labels, left_behind=left_behind).after_step(seen, place)

    def place(self) -> Place:
        # The timeline first: the look that follows notices a load between the two.
        stretch = self.call(ReadTimeline()).stretch
        return Place.of(self.look(), stretch)

    def began(self) -> Place:
        """Where the step began, which may have been under another server."""
        return self._began or self.place()

    def once(self, command: Command[ReplyT]) -> ReplyT:
        """A command that must not run again if the step is resumed or taken over. A repeat gets the first result."""
        return self.act(command, f"mission-{self._attempt}" if self._attempt else None)

    def continue_guidance(self) -> bool:
        """Has Core take up this step's run where it was stopped. False if there is none that could be."""
        try:
            self.call(ContinueGuidance(label=self._attempt or ""))
        except LinkError:
            raise
        except BridgeError:
            return False
        return True

    def finish_inherited(self) -> None:
        """Lets the build or the guidance end that was begun for this step before a decision or a takeover."""
        now = self.look()
        if now.scene == "EDITOR":
            self.finish_build()
        elif now.flight:
            with self.changing():
                status = self.call(ReadGuidance())
                label = status.run.label if status.run else None
                if label == self._attempt and status.state != "stopped":
                    self._inherited = self._see_out(status)
                elif status.state == "running" and status.phase != STANDING_HOLD:
                    raise interrupted("Other guidance was started")

    def was_flying(self, profile: Profile) -> bool:
        """Guidance of that profile has seen this step out, and its end is yet to be read."""
        return bool(self._inherited and self._inherited.run and self._inherited.run.profile == profile)

    def vessel(self) -> Vessel:
        """With only the stages that guidance will fire."""
        return Vessel.of(self.state(), self.system).usable()

    def resolve(self, name: str | None) -> str | None:
        """With no name, the vessel that the mission last left behind."""
        return self.left_behind if name is None else self.labels.get(name.casefold(), name)

    def course_of(self, target: str | None) -> State:
        return fetch_target(self.call, self.system, self.resolve(target))

    def leave(self, vessel_id: str, label: str | None) -> None:
        self.left_behind = vessel_id
        if label is not None:
            self.labels[label.casefold()] = vessel_id

    def guide(self, goal: Command[GuidanceReply]) -> GuidanceReply:
        """Returns guidance's status once it has met the goal."""
        inherited = self._inherited
        self._inherited = None
        # A step may fly several burns, so one that has ended is not known to be this one.
        if inherited and inherited.run and inherited.run.profile == goal.declaration.action != "node_burn":
            return inherited
        self.turns.before_guidance()
        return self._see_out(self.act(goal.replace(auto_warp=True, label=self._attempt)))

    def guide_kerbal(self, goal: Command[GuidanceReply], until_phase: str | None = None) -> None:
        """Returns once the kerbal who is being flown has met the goal, or has come to that phase of it."""
        self._inherited = None
        status = self.act(goal.replace(label=self._attempt))
        while until_phase and status.state == "running":
            if status.phase == until_phase:
                return
            self.await_event(status.event_cursor, GuidanceFinishedEvent, PhaseChangedEvent)
            status = self.act(ReadGuidance())
        self._see_out(status)

    def burn(self, node: Node) -> None:
        vessel = self.vessel()
        if vessel.is_in_space:
            self._lookout.next_look(vessel, node.ut)
        self._fly_node(vessel, node)

    def burn_along_path(self, ignition: Node, end_energy: float) -> None:
        """From the node's time until that energy, in J/kg, or until it leaves the sphere. The Δv is an estimate."""
        vessel = self.vessel()
        self._lookout.next_look(vessel, ignition.ut)
        self._fly_node(vessel, ignition, end_energy)

    def wait_until(self, ut: float) -> None:
        while True:
            vessel = self.vessel()
            end = self._lookout.next_look(vessel, ut)
            self._coast(vessel, end)
            if end >= ut:
                return

    def _fly_node(self, vessel: Vessel, node: Node, end_energy: float | None = None) -> None:
        goal = FlyNodeBurn(ut=node.ut, prograde=node.prograde, normal=node.normal, radial=node.radial)
        if (seconds := vessel.burn_time(node.delta_v)) > LONG_BURN:
            goal = goal.replace(timeout_s=max(0.0, node.ut - vessel.state.ut) + SLOWEST_BURN * seconds)
        with self.turns.waiting(node.ut, node if node.delta_v else None, end_energy):
            pass_time(self, vessel, node.ut, node.delta_v, lambda ut: self.turns.turn_by(self.state(), ut))
            self.guide(goal.replace(end_energy=end_energy))

    def _coast(self, vessel: Vessel, ut: float) -> None:
        """In space it is a node of no Δv, so that guidance keeps the panels lit."""
        if ut - vessel.state.ut > SHORT_WAIT:
            with self.turns.waiting(ut):
                if vessel.is_in_space and vessel.delta_v > 0:
                    self._coast_guided(vessel, ut)
                elif vessel.is_in_space or vessel.is_grounded:
                    self.warp_to(ut)
        self.pause(ut - self.look().ut)

    def _coast_guided(self, vessel: Vessel, ut: float) -> None:
        """A coast needs no link."""
        try:
            self._fly_node(vessel, Node(vessel.state.body, ut, 0, 0, 0))
        except (RefusalError, BridgeError) as error:
            if error.code != NO_SIGNAL:
                raise
            if ut - self.look().ut > SHORT_WAIT:
                self.warp_to(ut)

    def _answer_call(self, is_held: bool) -> None:
        if self.turns.is_taking_turns:
            self.turns.answer_call(is_held)
        else:
            super()._answer_call(is_held)

    def _is_anyone_due(self) -> bool:
        return self.turns.is_anyone_due

    def _see_out(self, status: GuidanceReply) -> GuidanceReply:
        # The first to finish may be an aircraft's hold that this run has taken over from.
        while status.state == "running":
            self.await_event(status.event_cursor, GuidanceFinishedEvent)
            status = self.act(ReadGuidance())
            if status.run is None or status.run.label != self._attempt:
                break
        if status.state == "failed":
            raise RefusalError(status.cause or "fault", status.reason or "Guidance failed.", status.hint or GO_ON)
        if status.state == "idle":  # A new flight has made Core forget the run.
            raise interrupted(SCENE_CHANGED)
        if status.state != "succeeded":
            raise RefusalError("interrupted", f"Guidance was stopped, and not by the mission: {status.reason}", GO_ON)
        return status
