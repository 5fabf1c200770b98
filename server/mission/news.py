"""Among several missions, which ends and parkings a client has yet to be told of. Each is told once."""

from dataclasses import replace

from server.mission.agenda import is_to_fly_on, parked_as
from server.mission.custody import Custody
from server.mission.lease import MissionLease
from server.mission.record import MissionRecord
from server.wire.status import BridgeStatus


class News:
    def __init__(self, custody: Custody) -> None:
        self.told: MissionLease | None = None  # The last whose end or parking a client has been told of.
        self.untold: list[MissionRecord] = []  # Those that ended, and had another fly on before a wait saw it.
        self._custody = custody

    def take(self, status: BridgeStatus, mission_id: str | None) -> MissionRecord | None:
        """An end, or a parking that frees the game. Given an id, only another's failure."""
        with self._custody.directing:
            self.keep_untold(status)
            for record in self.untold:
                if mission_id in (None, record.mission_id) or record.state == "failed":
                    self.untold.remove(record)
                    return record
            lease = self._custody.lease
            is_parked = lease is not None and parked_as(status, lease.record.mission_id) is not None
            if lease is None or lease is self.told or not is_parked or mission_id or is_to_fly_on(status):
                return None
            self.told = lease
            return replace(lease.record, state="parked", phase="parked")

    def note_told(self, record: MissionRecord) -> None:
        lease = self._custody.lease
        if lease and lease.record is record and not record.is_flying:
            self.told = lease

    def keep_untold(self, status: BridgeStatus) -> None:
        lease = self._custody.lease
        if status.parked_missions and lease and lease is not self.told and not lease.record.is_open:
            self.untold.append(lease.record)
            self.told = lease
