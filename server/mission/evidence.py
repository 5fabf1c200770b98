"""The few figures from the game that show a step was done."""

from collections.abc import Mapping, Sequence
from typing import overload

from server.astro.refusal import RefusalError
from server.mission.interruptions import GO_ON
from server.wire.events import ContractCompletedEvent, ContractNews
from server.wire.flight import GROUNDED, FlightStateReply, Situation
from server.wire.guidance import GuidanceReply
from server.wire.record import Record


class Evidence(Record):
    """Each kind of step gives its own. A field that holds its default is left out of the mission's report."""


class ContractsEnded(Record):
    """Their goals, by their ids."""

    contracts_completed: Mapping[str, str] | None = None
    contracts_failed: Mapping[str, str] | None = None

    def after(self, news: ContractNews) -> "ContractsEnded":
        name = "contracts_completed" if isinstance(news, ContractCompletedEvent) else "contracts_failed"
        return self.replace(**{name: {**(getattr(self, name) or {}), news.contract_id: news.goal}})


class OrbitSeen(Record):
    apoapsis: float | None = None  # An open orbit has none, and no period.
    periapsis: float
    inclination: float
    period: float | None = None
    lan: float | None = None  # If one was asked for, as is the next.
    argument_of_periapsis: float | None = None


class SphereAhead(Record):
    body: str
    periapsis: float


class FlybySeen(Record):
    body: str
    altitude: float
    ut: float


class InOrbit(Evidence):
    body: str
    orbit: OrbitSeen
    delta_v_left: int
    waited: int | None = None  # Seconds on the ground, for a window.
    longitude: float | None = None  # If one was asked for.
    flyby: FlybySeen | None = None
    next_sphere: SphereAhead | None = None
    warning: str | None = None


def with_damage(evidence: Evidence, parts_lost: int) -> Evidence:
    """An orbit may be reached without parts that a later step needs. A landing counts its own."""
    if not (parts_lost and isinstance(evidence, InOrbit)):
        return evidence
    loss = f"Parts were destroyed on the way: {parts_lost}. The post_mortem of ksp_journal says how."
    return evidence.replace(warning=f"{evidence.warning or ''} {loss}".lstrip())


class TouchdownSeen(Record):
    vertical_speed: float
    horizontal_speed: float
    miss_distance: float | None = None
    tilt: float
    parts_lost: int


class Landed(Evidence):
    body: str
    situation: Situation
    latitude: float
    longitude: float
    biome: str | None = None
    touchdown: TouchdownSeen
    delta_v_left: int
    warning: str | None = None
    crew: Sequence[str] | None = None


@overload
def figure(value: float, digits: int) -> float: ...
@overload
def figure(value: float | None, digits: int) -> float | None: ...
def figure(value: float | None, digits: int) -> float | None:
    """Rounded, and never a negative zero."""
    return None if value is None else round(value, digits) + 0.0


def in_orbit(state: FlightStateReply) -> InOrbit:
    orbit = OrbitSeen(
        apoapsis=figure(state.orbit.apoapsis, 0),
        periapsis=figure(state.orbit.periapsis, 0),
        inclination=figure(state.orbit.inclination, 2),
        period=figure(state.orbit.period, 2),
    )
    return InOrbit(body=state.body, orbit=orbit, delta_v_left=round(state.delta_v_remaining))


def in_exact_orbit(state: FlightStateReply) -> InOrbit:
    seen, orbit = in_orbit(state), state.orbit
    angles = {"lan": figure(orbit.lan, 2), "argument_of_periapsis": figure(orbit.argument_of_periapsis, 2)}
    return seen.replace(orbit=seen.orbit.replace(**angles))


def landed(state: FlightStateReply, guidance: GuidanceReply) -> Landed:
    landing = guidance.landing
    assert landing and landing.touchdown, "a landing succeeds only after its touchdown"
    if state.situation not in GROUNDED:
        raise RefusalError("interrupted", "The vessel landed, but has left the ground again.", GO_ON)
    contact = landing.touchdown
    touchdown = TouchdownSeen(
        vertical_speed=figure(contact.vertical_speed, 2),
        horizontal_speed=figure(contact.horizontal_speed, 2),
        miss_distance=figure(contact.miss_distance, 1),
        tilt=figure(contact.tilt, 1),
        parts_lost=contact.parts_lost,
    )
    return Landed(
        body=state.body,
        situation=state.situation,
        latitude=figure(state.latitude, 4),
        longitude=figure(state.longitude, 4),
        biome=state.biome,
        touchdown=touchdown,
        delta_v_left=round(state.delta_v_remaining),
        warning=landing.warning,
    )
