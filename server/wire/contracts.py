"""Contracts, as both hosts give them: each with what it pays, and a flat list of its conditions."""

from collections.abc import Sequence
from typing import Literal

from server.wire.career import CAREER, Balance, Feat
from server.wire.command import Command, Declaration, Reply
from server.wire.flight import Situation
from server.wire.record import Record

# `other` is a mod's.
ContractKind = Literal[
    "exploration",
    "satellite",
    "rescue",
    "tourism",
    "science",
    "flag",
    "station",
    "part_test",
    "survey",
    "base",
    "asteroid",
    "comet",
    "grand_tour",
    "mining",
    "construction",
    "repair",
    "sentinel",
    "other",
]
ContractState = Literal["offered", "active", "completed", "failed", "cancelled"]

# docs/contracts.md says what each asks for, and which fields it has.
ConditionKind = Literal[
    "feat",
    "science",
    "flag",
    "equipment",
    "part",
    "seats",
    "resource",
    "crew",
    "vessel",
    "place",
    "orbit",
    "over_longitude",
    "altitude",
    "speed",
    "stability",
    "pick_up",
    "bring_home",
    "visit",
    "tour",
    "test",
    "haul",
    "waypoint",
    "other",
]
ConditionState = Literal["unmet", "met", "failed"]


class WantedOrbit(Record):
    """The apsides are altitudes."""

    periapsis: float
    apoapsis: float
    inclination: float
    lan: float
    argument_of_periapsis: float


class ConditionRow(Record):
    kind: ConditionKind
    state: ConditionState
    text: str | None = None  # The game's own words, for one that is not understood.
    body: str | None = None
    feat: Feat | None = None
    situation: Situation | None = None
    name: str | None = None  # Of a kerbal, a trait, a resource, an experiment or a vessel.
    parts: Sequence[str] = ()  # Any one of these, or of the modules, will do.
    modules: Sequence[str] = ()
    systems: Sequence[str] = ()  # All of these: Antenna, Generator, Dock or Wheel.
    crewed: bool | None = None
    is_new: bool = False  # The vessel is to be launched after the contract is accepted.
    min: float | None = None
    max: float | None = None
    orbit: WantedOrbit | None = None
    deviation: float | None = None  # Per cent.
    latitude: float | None = None
    longitude: float | None = None
    funds: float = 0  # Paid when it is met, as are the next two.
    science: float = 0
    reputation: float = 0


class ContractRow(Record):
    id: str
    kind: ContractKind
    goal: str
    state: ContractState
    prestige: int  # From 0 to 2.
    advance: float
    funds: float  # On completion, as are the next two.
    science: float
    reputation: float
    funds_penalty: float
    reputation_penalty: float
    expires_ut: float | None = None  # Of an offer.
    time_allowed: float | None = None  # From its acceptance.
    deadline_ut: float | None = None
    is_binding: bool = False  # It can be neither declined nor cancelled.
    conditions: Sequence[ConditionRow]


class ContractsReply(Balance, Reply):
    ut: float
    max_active: int | None
    contracts: Sequence[ContractRow]


class ListContracts(Command[ContractsReply]):
    """Those that are active, on offer, and lately finished; or one."""

    declaration = Declaration(CAREER, "reads", "contracts")
    name: str | None = None


class ContractReply(Balance, Reply):
    contract: ContractRow


class AcceptContract(Command[ContractReply]):
    declaration = Declaration(CAREER, "changes", "accept")
    name: str


class DeclinedReply(Balance, Reply):
    declined: str


class DeclineContract(Command[DeclinedReply]):
    declaration = Declaration(CAREER, "discards", "decline")
    name: str


class CancelContract(Command[ContractReply]):
    declaration = Declaration(CAREER, "discards", "cancel", confirmation="always")
    name: str


class PartTestReply(Reply):
    contract_id: str


class RunPartTest(Command[PartTestReply]):
    """Tests a part that an active contract asks for, if the vessel is where that wants it. It is not a tool."""

    declaration = Declaration("ksp_flight_test_part", "discards")
    part_id: str
