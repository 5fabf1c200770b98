"""As much of a part as decides a vessel's Δv, and what it can do. Masses are in tonnes, and thrust is in kN."""

from dataclasses import dataclass, field, replace

from server.astro.vector import Vec
from server.wire.aircraft import FlightManual
from server.wire.manifest import ManifestHatch, ManifestRadio, PartsSource, PropellantReach
from server.wire.mining import PlantFigures


@dataclass(frozen=True, eq=False)
class Tank:
    """What it holds is the ship's to say. It is known by its identity, which a docking does not change."""

    resource: str
    capacity: float
    density: float
    is_locked: bool = False
    is_fuel: bool = True  # A refuelling moves it.


@dataclass(frozen=True)
class Propellant:
    resource: str
    units_per_tonne: float  # For each tonne of the engine's flow.
    reach: PropellantReach = "crossfeed"


@dataclass(frozen=True)
class Engine:
    """At full throttle."""

    thrust: Vec  # In vacuum, on the axes of `frame`.
    flow: float  # Tonnes a second.
    propellants: tuple[Propellant, ...]
    sea_level_share: float = 1.0  # Of its thrust, at one atmosphere.
    is_lit: bool = False
    frame: int = 0  # Vessels that dock keep frames of their own, since the angle between them is not foreseen.
    thick_air_shares: tuple[float, ...] = ()  # Of its thrust, at two atmospheres, three, and so on.

    @property
    def is_on(self) -> bool:
        """It burns whatever fuel it can reach."""
        return self.is_lit and self.flow > 0 and bool(self.propellants)


@dataclass(frozen=True)
class Power:
    """Units of charge a second."""

    solar: float = 0.0  # Facing the Sun at home.
    tracks_sun: bool = False
    steady: float = 0.0  # A probe core's is negative.
    for_survey: float | None = None  # Units in all, of an antenna that can send one.


@dataclass(frozen=True, eq=False)
class Origin:
    """Where Core finds a part's shape, and by which id."""

    source: PartsSource
    part_id: str


@dataclass(frozen=True)
class Part:
    id: str
    empty_mass: float  # With no fuel and nobody aboard.
    stage: int | None = None  # The one that activates it.
    tanks: tuple[Tank, ...] = ()
    flow_priority: int = 0
    engine: Engine | None = None
    closed_cycle: Engine | None = None  # Of a jet that can become a rocket.
    thruster: Engine | None = None  # Its RCS.
    fairing_mass: float = 0.0  # Of the panels that it sheds.
    canopy_area: float = 0.0  # m² of drag area that its parachute opens.
    seats: int = 0
    crew: tuple[str | None, ...] = ()  # None for a kerbal whom the game will choose at the launch.
    hatches: tuple[ManifestHatch, ...] = ()
    port_kind: str | None = None  # Ports of one kind fit each other.
    has_crossfeed: bool = True
    is_command: bool = False
    is_clamp: bool = False
    is_leg: bool = False
    is_deployed: bool = False
    has_rcs: bool = False
    antenna: str | None = None  # The name of its kind, if it has one.
    experiments: tuple[str, ...] = ()
    result_mits: tuple[float, ...] = ()  # The size of a result of each of those.
    holds_results: bool = False  # Or may by then.
    collects_results: bool = False
    radio: ManifestRadio | None = None
    origin: Origin | None = None
    power: Power = field(default_factory=Power)
    plant: PlantFigures | None = None
    drills_short: bool = False
    manual: FlightManual | None = None  # Of the aircraft whose root it is.

    @property
    def is_packed_parachute(self) -> bool:
        return self.canopy_area > 0 and not self.is_deployed

    @property
    def is_claw(self) -> bool:
        return self.port_kind == "claw"

    @property
    def is_shield(self) -> bool:
        return any(tank.resource == "Ablator" for tank in self.tanks)

    def activated(self) -> "Part":
        return replace(
            self,
            engine=self.engine and replace(self.engine, is_lit=True),
            empty_mass=self.empty_mass - self.fairing_mass,
            fairing_mass=0.0,
            is_deployed=True,
        )


@dataclass(frozen=True)
class Joint:
    ends: tuple[str, str]
    has_crossfeed: bool = True
    released_by: tuple[str, ...] = ()  # The decouplers and ports that can break it.
    docked_as: tuple[str, str] | None = None  # Where two vessels have docked, the name of the one at each end.


@dataclass(frozen=True)
class FuelLine:
    id: str
    source: str
    target: str
