"""Reads the simulator's history, and keeps the timeline that is still true."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

FORMAT_VERSION = 1


class HistoryError(ValueError):
    """The file is not a history that this release can read."""


@dataclass(frozen=True)
class Body:
    name: str
    radius: float
    lowest_orbit: float  # The altitude of its air or its highest peak.
    has_air: bool
    is_home: bool
    rotation_period: float | None = None


@dataclass(frozen=True)
class Orbit:
    periapsis: float
    apoapsis: float | None  # An open orbit has none, and no period.
    inclination: float
    period: float | None


@dataclass(frozen=True)
class Section:
    """One of the vessels that have docked to make a larger one."""

    name: str
    parts: Sequence[str]


@dataclass(frozen=True)
class Tank:
    """One that can be pumped."""

    part: str
    resource: str
    is_fuel: bool
    amount: float
    capacity: float


@dataclass(frozen=True)
class Signal:
    strength: float  # 0 with no link, and 1 wherever CommNet is off.
    via: Sequence[str]  # The ids of the relays on its way home.


@dataclass(frozen=True)
class Vessel:
    id: str
    name: str
    body: Body
    situation: str
    is_standing: bool
    is_burning: bool
    position: Sequence[float]
    velocity: Sequence[float]
    latitude: float
    longitude: float
    tilt: float | None  # Degrees, if its legs are down.
    orbit: Orbit
    stage: int
    part_count: int
    crew: Mapping[str, str]  # Each kerbal's part, by name.
    sections: Sequence[Section] = ()  # The root's is first. Only the active vessel has these and its tanks told.
    tanks: Sequence[Tank] = ()
    link: Signal | None = None  # Of the active vessel.
    stance: str | None = None  # Of a kerbal outside.
    biome: str | None = None  # Of the active vessel, as are the next two.
    science_untaken: float = 0  # The most that an idle instrument would give, of those that can be run again.
    science_unsent: float = 0  # The most that sending a result would earn.
    kind: str = ""
    root: str = ""  # A part's id.
    mass: float = 0
    inventory: Mapping[str, int] = field(default_factory=dict)  # How many of each part, by name. Debris has none told.
    resources: Mapping[str, float] = field(default_factory=dict)

    @property
    def is_in_orbit(self) -> bool:
        """It coasts, and will go on doing so."""
        return self.situation == "orbiting" and self.orbit.periapsis > self.body.lowest_orbit and not self.is_burning


@dataclass(frozen=True)
class Event:
    """docs/grader.md says which fields each kind has."""

    event: str
    vessel: str = ""
    other: str = ""
    parts: Sequence[str] = ()
    crew: Sequence[str] = ()
    cause: str = ""
    save: str = ""
    subject: str = ""
    contract: str = ""
    speed: float = 0
    sink: float = 0
    drift: float = 0
    cost: float = 0
    mass: float = 0
    inventory: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Balance:
    """What the game's mode lacks is None."""

    funds: float | None = None
    science: float | None = None
    researched: int = 0  # Nodes.


@dataclass(frozen=True)
class Moment:
    ut: float
    active: str | None
    delta_v: float  # That the active vessel's engines have spent since the moment before.
    events: Sequence[Event]
    vessels: Mapping[str, Vessel]
    surveyed: Sequence[str] = ()  # The bodies that have been surveyed for ore.
    is_analysed: bool = False  # The active vessel stands in a biome that a surface scanner has analysed.
    steps: int = 0  # Of the physics, since the moment before.
    career: Balance = Balance()

    @property
    def active_vessel(self) -> Vessel | None:
        return self.vessels.get(self.active or "")

    def happened(self, *kinds: str, to: str | None = None) -> list[Event]:
        return [each for each in self.events if each.event in kinds and to in (None, each.vessel)]


Timeline = Sequence[Moment]


@dataclass(frozen=True)
class _Link:
    """A moment and its past, which timelines share."""

    moment: Moment
    before: "_Link | None"


def read_timeline(path: Path) -> Timeline:
    try:
        return timeline_of(_moments(path.read_bytes().splitlines()))
    except (KeyError, TypeError) as fault:
        raise HistoryError(f"{path} is not a simulator's history: {fault!r}.") from None


class GrowingHistory:
    """One that a simulator is still writing."""

    def __init__(self, path: Path) -> None:
        self.moments: list[Moment | None] = []  # As `timeline_of` takes them.
        self._path = path
        self._offset = 0

    def read_on(self) -> bool:
        """Takes the whole lines that have been added, and says whether there were any."""
        with self._path.open("rb") as file:
            file.seek(self._offset)
            lines, ending, _ = file.read().rpartition(b"\n")
        self._offset += len(lines) + len(ending)
        entries = filter(None, map(_parsed, lines.splitlines()))
        self.moments += (None if "format_version" in entry else _moment(entry) for entry in entries)
        return bool(lines)


def timeline_of(moments: Iterable[Moment | None]) -> Timeline:
    """What led up to the last moment: a load or a revert leaves out all that it undid. None is a simulator's start."""
    latest: _Link | None = None
    launch: _Link | None = None
    saves: dict[str, _Link] = {}
    for moment in moments:
        if moment is None:
            latest = None
            continue
        latest = _Link(moment, _past_of(moment, latest, launch, saves))
        saves.update((each.save, latest) for each in moment.happened("saved", "autosaved"))
        if moment.happened("launched"):
            launch = latest
    timeline = []
    while latest:
        timeline.append(latest.moment)
        latest = latest.before
    return timeline[::-1]


def _past_of(moment: Moment, latest: _Link | None, launch: _Link | None, saves: Mapping[str, _Link]) -> _Link | None:
    if loads := moment.happened("loaded"):
        return saves.get(loads[-1].save)
    if moment.happened("reverted_to_launch"):
        return launch
    if moment.happened("reverted_to_editor"):
        return launch.before if launch else None
    return None if moment.happened("placed") else latest


def _moments(lines: Sequence[bytes]) -> Iterable[Moment | None]:
    if not lines:
        raise HistoryError("The history is empty.")
    is_whole = False  # Only a run's header may come first, or follow a line that a kill cut short.
    for number, line in enumerate(filter(None, lines), 1):
        entry = _parsed(line)
        if entry is not None and "format_version" in entry:
            if entry["format_version"] != FORMAT_VERSION:
                raise HistoryError(f"The history has format {entry['format_version']}: grade it with its own release.")
            yield None
        elif not is_whole:
            raise HistoryError(f"The history is damaged at line {number}, or just before it.")
        elif entry is not None:
            yield _moment(entry)
        is_whole = entry is not None


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line)
    except ValueError:
        return None


def _moment(entry: Any) -> Moment:
    events = [Event(**each) for each in entry["events"]]
    vessels = {each["id"]: _vessel(each) for each in entry["vessels"]}
    return Moment(**entry | {"events": events, "vessels": vessels, "career": Balance(**entry.get("career") or {})})


def _vessel(entry: Any) -> Vessel:
    records = {
        "body": Body(**entry["body"]),
        "orbit": Orbit(**entry["orbit"]),
        "sections": [Section(**each) for each in entry.get("sections", ())],
        "link": Signal(**entry["link"]) if entry.get("link") else None,
        "tanks": [Tank(**each) for each in entry.get("tanks", ())],
    }
    return Vessel(**entry | records)
