"""The ways of dividing a craft into vessels, each with the steps that part and join them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from server.astro.refusal import RefusalError
from server.design.itineraries.mission import Errand, Mission, Role
from server.design.vessels import ids
from server.design.vessels.cabins import Cabin
from server.itinerary.itinerary import PlannedStep
from server.itinerary.steps import (
    Ask,
    Board,
    Checkpoint,
    Dock,
    Drive,
    Eva,
    Land,
    Maneuver,
    Meeting,
    Orbit,
    PlantFlag,
    Release,
    Science,
    Step,
    Switch,
    TransferCrew,
    Undock,
    Wait,
)

# What the two vessels are called while they are apart.
MOTHER_SHIP = "Mother Ship"
CARRIER = "Carrier"

# Steps that a lander may take between its touchdown and its take-off.
ON_THE_GROUND = (Eva, Board, PlantFlag, Science, Wait, Ask, Checkpoint, Drive)


def excursion(steps: Sequence[Step]) -> tuple[int, int] | None:
    """The indices of the landing and the take-off. None unless it lands once, comes back up, and then flies on."""
    landings = [index for index, step in enumerate(steps) if isinstance(step, Land)]
    if len(landings) != 1 or any(isinstance(step, Meeting | Release | Switch) for step in steps):
        return None
    (down,) = landings
    up = next((index for index in range(down + 1, len(steps)) if not isinstance(steps[index], ON_THE_GROUND)), None)
    if up is None or not isinstance(steps[up], Orbit) or all(isinstance(s, ON_THE_GROUND) for s in steps[up + 1 :]):
        return None
    return down, up


def with_separate_lander(plain: Mission, cabins: Sequence[Cabin], lander_cabins: Sequence[Cabin]) -> Mission | None:
    """The way home waits in orbit. None for a mission that has no excursion."""
    steps = plain.steps
    if (indices := excursion(steps)) is None:
        return None
    down, up = indices
    seats = list(zip(seats_in(cabins), seats_in(lander_cabins), strict=True))
    leaving = [
        *steps[:down],
        *(TransferCrew(from_=aboard, to_part=below) for aboard, below in seats),
        Release(part_id=ids.LANDER_PORT, keep=lander_cabins[0].id, label=MOTHER_SHIP),
    ]
    by_lander = [
        *leaving,
        *steps[down:up],
        Orbit(),
        Dock(target=MOTHER_SHIP),
        *(TransferCrew(from_=below, to_part=aboard) for aboard, below in seats),
    ]
    # An orbit that was asked for is flown from the mother ship's.
    by_ship = [Undock(keep=cabins[0].id), *steps[up + (steps[up] == Orbit()) :]]
    errands = [*(Errand(step, 1) for step in by_lander), *(Errand(step, 0) for step in by_ship)]
    roles = Role("ship", ids.LANDER_PORT, leaves_at=len(leaving) - 1), Role("lander")
    return replace(plain, errands=errands, roles=roles, architecture="separate_lander")


def seats_in(cabins: Sequence[Cabin]) -> Iterator[str]:
    """The id of each kerbal's cabin."""
    return (cabin.id for cabin in cabins for _ in range(cabin.crew))


def with_satellites(plain: Mission, ship_id: str) -> Mission:
    """Each `release` lets go of a probe with an engine of its own, which flies the steps after a `switch` to it."""
    planned = plain.itinerary().steps
    ship = sum(isinstance(step, Release) for step in plain.steps)
    switched_to = {step.vessel.casefold() for step in plain.steps if isinstance(step, Switch)}
    errands: list[Errand] = []
    roles: list[Role] = []
    labelled: dict[str, int] = {}
    active = ship
    for errand, foreseen in zip(plain.errands, planned, strict=True):
        step = errand.step
        if isinstance(step, Switch):
            labelled |= {} if step.label is None else {step.label.casefold(): active}
            active = _labelled(labelled, step, errand.number)
        if not isinstance(step, Release):
            errands.append(replace(errand, vessel=active))
            continue
        if active != ship or step.keep is not None:
            text = f"Step {errand.number}: In a design, a release is the carrier's, which goes on."
            raise RefusalError("invalid_argument", text, "Leave out keep. To fly what was released, switch to it.")
        satellite = len(roles)
        label = step.label or f"Satellite {satellite + 1}"
        joint = f"{ids.SATELLITE_RELEASE}_{satellite + 1}"
        labelled[label.casefold()] = satellite
        roles.append(Role("satellite", joint, leaves_at=len(errands)))
        errands.append(Errand(Release(part_id=joint, keep=ship_id, label=label), ship))
        if label.casefold() not in switched_to:
            errands += map(Errand, _trimming(label, foreseen), (satellite, satellite, ship))
    return replace(plain, errands=errands, roles=[*roles, Role("ship")], architecture="carrier")


def _labelled(labelled: dict[str, int], step: Switch, number: int | None) -> int:
    if step.vessel.casefold() not in labelled:
        text = f"Step {number}: In a design, a switch is to a vessel that an earlier step has labelled."
        raise RefusalError("invalid_argument", text, "Give label in the release or the switch that left it behind.")
    return labelled[step.vessel.casefold()]


def _trimming(label: str, release: PlannedStep) -> Sequence[Step]:
    """A decoupler's push changes a satellite's period, so that it would drift from its place."""
    orbit = release.vessels[release.active].location.orbit if release.active else None
    if orbit is None:
        return ()
    trim = Maneuver(goal="set_period", period=round(orbit.period, 2), at="now")
    return Switch(vessel=label, label=CARRIER), trim, Switch(vessel=CARRIER, label=label)
