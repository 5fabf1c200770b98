"""Reads the game for the page, and only while a page asks. It opens no long poll, so it never moves the clock."""

import math
import threading
from dataclasses import replace

from server.astro.refusal import RefusalError
from server.bridge.client import Bridge
from server.bridge.errors import BridgeError, LinkError
from server.bridge.records import Telemetry
from server.dashboard.fleet import Fleet, read_links, read_vessels
from server.dashboard.game_link import GameLink
from server.dashboard.ground_track import ground_track
from server.dashboard.history import Sighting, journal_panels
from server.dashboard.pictures import PictureCache
from server.dashboard.problems import SILENCES, problem_of
from server.dashboard.readings import (
    COMMAND_INTERVAL_S,
    COSTLY_INTERVAL_S,
    TELEMETRY_INTERVAL_S,
    Readings,
    asking,
    deadline,
)
from server.dashboard.replies import CareerPanel, FleetPanel, GameBrief, GamePanels, GroundTrack, PageState
from server.dashboard.vehicle_reader import VehicleReader
from server.journal.journal import Journal
from server.mission.lapse import after_lapse
from server.mission.record import MissionRecord
from server.wire.career import ReadCareer
from server.wire.command import Ask
from server.wire.contracts import ListContracts
from server.wire.game import Backend, ReadLease
from server.wire.status import BridgeStatus
from server.wire.vessels import VesselsReply

# Seconds between two readings of the fleet's links, or of the track so far, while a page shows them.
MAP_INTERVAL_S = 2.0

# Readings that may fail in a row before the page is told why. A heavy frame or a change of scene can cost a few, and
# a game that says nothing takes a second over each.
MOST_SILENCES, MOST_REFUSALS = 2, 10


class GameReader:
    def __init__(self, link: GameLink, journal: Journal) -> None:
        self.pictures = PictureCache()
        self._link = link
        self._journal = journal
        self._lock = threading.Lock()
        self._readings = Readings()
        self._vehicle = VehicleReader(self._readings, self.pictures)
        self._backend: Backend | None = None
        self._sighting: Sighting | None = None
        self._failures = 0
        self._stops = 0

    def state(self) -> PageState:
        with self._lock:
            return self._readings.kept("state", self._stops, TELEMETRY_INTERVAL_S, self._read)

    def note_stop(self) -> None:
        """So that no page is given a reading from before it."""
        self._stops += 1

    def fleet(self, centre: str) -> FleetPanel:
        with self._lock:
            bridge = self._link.bridge()
            ask = asking(bridge)
            run_id = bridge.read_status(deadline()).run_id
            system = self._vehicle.system(ask, run_id)
            fleet = self._readings.kept(
                "fleet", run_id, MAP_INTERVAL_S, lambda: Fleet(system, read_vessels(ask), read_links(ask))
            )
            return fleet.panel(centre, self.pictures)

    def ground_track(self) -> GroundTrack:
        with self._lock:
            game, flown = self._sighting, self._vehicle.last_course
            if game is None or flown is None:
                raise BridgeError("wrong_scene", "No vessel is flying.", "")
            cause = game.run_id, flown[0].vessel_id, flown[0].body, flown[0].guidance
            return self._readings.kept(
                "track", cause, MAP_INTERVAL_S, lambda: ground_track(self._journal, game, *flown)
            )

    def _read(self) -> PageState:
        try:
            state = PageState(panels=self._panels(self._link.bridge()))
        except BridgeError as error:
            state = PageState(problem=problem_of(error, self._backend))
            # The model's server goes on writing the journal, while the lease can no longer be read.
            self._sighting = replace(self._sighting, leased=None) if self._sighting else None
        game = self._sighting
        panels = self._readings.kept("journal", game, COMMAND_INTERVAL_S, lambda: journal_panels(self._journal, game))
        return state.replace(journal=panels)

    def _panels(self, bridge: Bridge) -> GamePanels:
        status = bridge.read_status(deadline())
        now = bridge.telemetry(deadline(), include_events=False, sections=["editor", "flight"])
        self._note_run(status)
        panels = GamePanels(game=GameBrief.parse(status.to_json()), editor=now.editor)
        if not now.ready:
            return panels.replace(is_loading=True)
        try:
            panels = self._with_commands(panels, asking(bridge), status, now)
        except LinkError:
            raise
        except BridgeError as error:
            self._failures += 1
            if self._failures > (MOST_SILENCES if error.code in SILENCES else MOST_REFUSALS):
                raise
            # As a rule the scene has changed since the telemetry.
            return panels.replace(is_loading=True)
        self._failures = 0
        return panels

    def _note_run(self, status: BridgeStatus) -> None:
        self._backend = status.backend
        campaign = self._journal.campaign(status).name
        known = self._sighting
        if known is None or (known.campaign, known.run_id) != (campaign, status.run_id):
            self._sighting = Sighting(campaign, status.run_id)

    def _with_commands(self, panels: GamePanels, ask: Ask, status: BridgeStatus, now: Telemetry) -> GamePanels:
        news = now.run_id, now.event_cursor
        lease = status.mission_lease
        # Even with no lease, since only a command shows that the game's main thread still runs.
        mission = self._readings.kept("mission", (news, lease), COMMAND_INTERVAL_S, lambda: _leased(ask, now))
        vessels = self._vessels(ask, now, mission) if now.flight else None
        assert self._sighting, "it is noted with the status"
        names = {row.vessel_id: row.name for row in vessels.vessels} if vessels else {}
        self._sighting = replace(
            self._sighting,
            leased=mission,
            has_lapsed=lease is not None and lease.state == "lapsed",
            names={**self._sighting.names, **names},
        )
        panels = panels.replace(career=self._career(ask, status, news), parked=status.parked_missions)
        if now.editor:
            return panels.replace(vehicle=self._vehicle.in_editor(ask, (news, now.editor)))
        if now.flight and vessels:
            return panels.replace(vehicle=self._vehicle.in_flight(ask, now.flight, news, mission, vessels.target))
        return panels

    def _vessels(self, ask: Ask, now: Telemetry, mission: MissionRecord | None) -> VesselsReply:
        cause = now.run_id, now.vessel_id, mission.index if mission else None
        return self._readings.kept("vessels", cause, COSTLY_INTERVAL_S, lambda: read_vessels(ask))

    def _career(self, ask: Ask, status: BridgeStatus, news: object) -> CareerPanel | None:
        balance = status.career
        if balance is None or balance.science is None:
            return None
        # Reading the tree is costly, and research shows in the science.
        researched = self._readings.reply(ask, ReadCareer(), (status.save, balance.science), math.inf).researched
        has_contracts = balance.funds is not None
        reply = (
            self._readings.reply(ask, ListContracts(), (news, balance), COSTLY_INTERVAL_S) if has_contracts else None
        )
        return CareerPanel(
            funds=balance.funds,
            science=balance.science,
            reputation=balance.reputation,
            nodes_researched=len(researched),
            contracts=[each for each in reply.contracts if each.state == "active"] if reply else [],
        )


def _leased(ask: Ask, now: Telemetry) -> MissionRecord | None:
    """As the model would be told of it. One of a later release is left to the journal."""
    reply = ask(ReadLease())
    if not (reply.lease and reply.record):
        return None
    try:
        record = MissionRecord.from_stored(reply.record)
    except RefusalError:
        return None
    return after_lapse(ask, record, now) if reply.lease.state == "lapsed" else record
