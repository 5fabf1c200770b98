"""The one reading of the game that an itinerary is made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from server.astro.bodies import Body, System
from server.astro.refusal import RefusalError
from server.itinerary.ships.ship import Ship
from server.itinerary.vessel import Vessel
from server.wire.entry import AerocaptureReply


@dataclass(frozen=True)
class Craft:
    """One that a step is to launch."""

    name: str
    ship: Ship
    warnings: Sequence[str] = ()
    cost: float = 0


@dataclass(frozen=True)
class Means:
    """What a career has for its launches."""

    funds: float
    crew: int  # Those who are free to fly, without tourists.
    tourists: Sequence[str]


@dataclass(frozen=True)
class Ground:
    altitude: float
    slope: float  # Degrees.


@dataclass(frozen=True)
class Area:
    """Ground that is dry and fairly level for as far round as a fall through air may miss it by."""

    latitude: float
    longitude: float
    altitude: float  # The least that it may come down on.


@dataclass(frozen=True)
class EvaRules:
    allows_anywhere: bool = True  # Otherwise only on the home world's ground.
    allows_flags: bool = True
    tourists: Sequence[str] = ()
    allows_samples: bool = True


@dataclass(frozen=True)
class BiomeSite:
    """Where to come down in a biome. Degrees."""

    biome: str  # As the game spells it.
    latitude: float
    longitude: float
    ground: Ground
    clearance: float  # Metres to another biome, up to as many as a landing there needs.
    is_well_inside: bool


# A body, and a latitude and longitude in degrees.
Site = tuple[Body, float, float]


@dataclass(frozen=True)
class Deposit:
    """Flat ground that is rich in ore."""

    latitude: float
    longitude: float
    altitude: float
    ore: float


@dataclass(frozen=True)
class Prospects:
    """What is known for mining."""

    engineers: Mapping[str, int] = field(default_factory=dict)  # Their levels, by name.
    deposits: Mapping[Body, Deposit] = field(default_factory=dict)  # The best on each body that has been surveyed.
    ore: Mapping[Site, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Reading:
    """What is left out is not judged. With only the bodies and a time, every craft is one that is yet to be sized."""

    system: System
    ut: float
    vessels: Sequence[Vessel] = ()  # The active one, and those that the steps name. Each goes by its id.
    active: str | None = None
    labels: Mapping[str, str] = field(default_factory=dict)  # The ids that earlier steps labelled.
    default_target: str | None = None  # The vessel last left behind, or else the game's target.
    refused_names: Mapping[str, RefusalError] = field(default_factory=dict)  # That fit no vessel, or several.
    crafts: Mapping[int, Craft | RefusalError] = field(default_factory=dict)  # By the number of the step.
    available_crew: Sequence[str] | None = None  # The kerbals whom a launch may name.
    means: Means | None = None
    ground: Mapping[Site, Ground] = field(default_factory=dict)
    areas: Mapping[tuple[Body, bool], Area] = field(default_factory=dict)  # By whether it was to be high.
    biome_sites: Mapping[tuple[Body, str], BiomeSite | RefusalError] = field(default_factory=dict)
    aerocaptures: Mapping[int, AerocaptureReply | None] = field(default_factory=dict)  # By the number of the step.
    prospects: Prospects = field(default_factory=Prospects)
    may_transfer: bool = True  # The save allows fuel to be pumped between parts.
    eva: EvaRules = EvaRules()
    gathers_science: bool = False  # The mission runs its instruments all along.
    is_forced: bool = False  # What would be refused by an estimate is only warned of.
    is_for_design: bool = False  # The craft is yet to be designed, so its steps need not name its parts.
