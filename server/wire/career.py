"""A career's standing, and what it spends on: research, parts, facilities and crew."""

from collections.abc import Mapping, Sequence
from typing import Literal

from server.wire.command import Command, Declaration, Reply
from server.wire.fields import optional
from server.wire.record import Record

CAREER = "ksp_career"

Facility = Literal[
    "VehicleAssemblyBuilding",
    "SpaceplaneHangar",
    "LaunchPad",
    "Runway",
    "AstronautComplex",
    "MissionControl",
    "TrackingStation",
    "ResearchAndDevelopment",
    "Administration",
]

# What the game notes of a flight, at one body. The first time, each is a milestone.
Feat = Literal[
    "first_launch",
    "crew_recovery",
    "reach_space",
    "flight",
    "suborbit",
    "orbit",
    "flyby",
    "escape",
    "landing",
    "splashdown",
    "flyby_return",
    "orbit_return",
    "landing_return",
    "science",
    "spacewalk",
    "surface_eva",
    "flag_plant",
    "rendezvous",
    "docking",
    "crew_transfer",
    "station_construction",
    "base_construction",
    "point_of_interest",
]

# `missing` is dead, but comes back after a while.
CrewStatus = Literal["available", "assigned", "missing", "dead"]
TechState = Literal["researched", "available", "locked"]


class Balance(Record):
    """What the game's mode lacks is None."""

    funds: float | None
    science: float | None
    reputation: float | None


class UpgradeRow(Record):
    name: Facility
    to_level: int
    cost: float | None  # The game tells it only at the space centre.
    gives: str


class CareerReply(Balance, Reply):
    game_mode: str | None
    facilities: Mapping[str, int]  # Levels, from 1 to 3.
    upgrades: Sequence[UpgradeRow]
    researched: Sequence[str]
    max_node_cost: float | None
    unbought: Mapping[str, float] | None = None  # The entry costs that are still due, by researched node.
    milestones: Mapping[str, Sequence[str]]  # The feats that are done, by body.


class ReadCareer(Command[CareerReply]):
    declaration = Declaration(CAREER, "reads", "status", is_default=True)


class TechRow(Record):
    id: str
    title: str
    cost: float
    state: TechState
    parts: Sequence[str]
    lacks: str | None = None  # What bars its research now.


class TechReply(Balance, Reply):
    nodes: Sequence[TechRow]
    total_cost: float | None = None  # With a name: of all the nodes that are still to be researched.


class ListTech(Command[TechReply]):
    """The nodes that come next; or the cheapest way to one node or part, in the order of research."""

    declaration = Declaration(CAREER, "reads", "tech")
    name: str | None = optional("A node, part, facility, kerbal or contract.")


class ResearchedReply(Balance, Reply):
    researched: str
    cost: float
    unlocked: Sequence[str]
    to_buy: Mapping[str, float] | None = None  # Entry costs by part, where the difficulty has them.


class ResearchNode(Command[ResearchedReply]):
    declaration = Declaration(CAREER, "discards", "research", confirmation="always")
    name: str


class BoughtReply(Balance, Reply):
    unlocked: Sequence[str]
    cost: float


class BuyParts(Command[BoughtReply]):
    """Pays the entry cost of a part, or of all the parts of a node."""

    declaration = Declaration(CAREER, "discards", "buy", confirmation="always")
    name: str


class UpgradedReply(Balance, Reply):
    facility: Facility
    level: int
    cost: float
    gives: str


class UpgradeFacility(Command[UpgradedReply]):
    declaration = Declaration(CAREER, "discards", "upgrade", confirmation="always")
    name: str


class MemberRow(Record):
    name: str
    trait: str
    level: int
    experience: float
    status: CrewStatus


class RosterReply(Reply):
    crew: Sequence[MemberRow]
    applicants: Mapping[str, str]  # Traits by name.
    hire_cost: float
    max_crew: int | None


class ReadRoster(Command[RosterReply]):
    declaration = Declaration(CAREER, "reads", "crew")


class HiredReply(Balance, Reply):
    hired: str
    trait: str
    cost: float


class HireKerbal(Command[HiredReply]):
    """An applicant by name, the first of a trait, or the first of all."""

    declaration = Declaration(CAREER, "discards", "hire", confirmation="always")
    name: str | None = None
