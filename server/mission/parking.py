"""What a mission that does not fly remembers of the moment at which it is needed again."""

from server.astro.bodies import System
from server.astro.plan import Node
from server.mission.evidence import ContractsEnded
from server.mission.tally import ScienceSeen
from server.wire.record import Record

# Game seconds before that moment at which it is due, and after which the clock is held for it.
DUE_EARLY = 600.0
LAST_EARLY = 120.0

# Game seconds of a wait for which a mission that was told to park does so: two of Kerbin's days.
LONG_WAIT = 43_200.0

# Tonnes by which a vessel may differ from what it was, and still be the one that a burn was planned for.
SAME_MASS = 1e-3


class KeptBurn(Record):
    """A step that is planned afresh just before a burn would often choose a later one."""

    body: str
    ut: float
    prograde: float
    normal: float
    radial: float
    end_energy: float | None
    mass: float

    @staticmethod
    def of(node: Node, end_energy: float | None, mass: float) -> "KeptBurn":
        parts = {"prograde": node.prograde, "normal": node.normal, "radial": node.radial}
        return KeptBurn(body=node.body.name, ut=node.ut, **parts, end_energy=end_energy, mass=mass)

    def node(self, system: System) -> Node:
        return Node(system.named(self.body), self.ut, self.prograde, self.normal, self.radial)

    def suits(self, mass: float) -> bool:
        return abs(mass - self.mass) <= SAME_MASS


class Parking(Record):
    vessel_id: str | None  # None while it has no vessel, or has taken it off the pad.
    next_ut: float
    can_slip: bool
    is_on_pad: bool = False
    burn: KeptBurn | None = None
    was_resumed: bool = False  # The step had been at a decision before.
    contracts_ended: ContractsEnded | None = None  # In the step so far, as is the next.
    science: ScienceSeen | None = None


class ParkError(Exception):
    """Unwinds the step of a mission that is to make way for another, or to leave the game to its client."""

    def __init__(self, parking: Parking, after_ut: float | None = None) -> None:
        """With `after_ut` it lets its own time go by, and waits for its turn from then on."""
        self.parking = parking
        self.after_ut = after_ut
