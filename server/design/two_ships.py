"""For a lander that can share its launch with nothing else: the way home flies out first, and waits in orbit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from server.astro.bodies import Body
from server.astro.refusal import RefusalError
from server.design.itineraries.architectures import MOTHER_SHIP, excursion, seats_in
from server.design.itineraries.demands import THIN_AIR
from server.design.itineraries.mission import Errand, Mission
from server.design.itineraries.outings import climbs
from server.design.itineraries.surroundings import Surroundings
from server.design.itineraries.wishes import PARACHUTE_AIR, TARGET
from server.design.launches import Design
from server.design.options import Brief
from server.design.settling import TOO_HEAVY, Settled, settle
from server.design.vessels import docking, ids
from server.design.vessels.cabins import Cabin, lander_cabins
from server.design.vessels.head import Duties
from server.itinerary.costs.air import atmospheres
from server.itinerary.location import Location
from server.itinerary.places import seeks_height
from server.itinerary.steps import (
    Checkpoint,
    Dock,
    Launch,
    Orbit,
    Rendezvous,
    Science,
    Step,
    Switch,
    Transfer,
    TransferCrew,
    Undock,
    Wait,
)
from server.itinerary.vessel import Vessel
from server.wire.analysis import FindingRow
from server.wire.command import Ask

LANDER = "Lander"


def with_two_ships(brief: Brief, ask: Ask) -> Design | None:
    """None for a mission that it does not suit. If no lander can lift the whole crew, one of them lands."""
    steps, request = brief.plain.steps, brief.request
    indices = excursion(steps)
    if indices is None or not request.crew or request.payload_mass or not brief.catalogue.docking_ports:
        return None
    down, up = indices
    # The ship has the instruments, and the lander runs the risks.
    outward = [step for step in steps[:down] if not isinstance(step, Checkpoint)]
    way_down = [*(step for step in steps[:down] if not isinstance(step, Science)), *steps[down:up]]
    if not isinstance([step for step in outward if not isinstance(step, Science)][-1], Transfer):
        return None
    arrived = _mission(brief, outward).itinerary().steps[-1]
    place = arrived.vessels[arrived.active or ""].location
    lander, cabins = _lander(brief, way_down, place, arrived.ut, ask)
    aboard = _without(brief.cabins, sum(cabin.crew for cabin in cabins))
    homeward = steps[up + (steps[up] == Orbit()) :]
    ship = _ship(brief, outward, lander.option.usual.steps[-1].ut, homeward, aboard, ask)
    free = seats_in([replace(full, crew=full.crew - own.crew) for full, own in zip(brief.cabins, aboard, strict=True)])
    names = steps[0].crew_names if isinstance(steps[0], Launch) else ()
    landing = sum(cabin.crew for cabin in cabins)
    flown = [
        *(Launch(crew=names[landing:] or None), *outward[1:]),
        Launch(craft=lander.rocket.craft, crew=names[:landing] or None, label=MOTHER_SHIP),
        *(*way_down[1:], Orbit(), Rendezvous(target=MOTHER_SHIP)),
        # The ship does the docking, since thrusters on the lander would burn off, and be dear to lift.
        *(Switch(vessel=MOTHER_SHIP, label=LANDER), Dock(target=LANDER)),
        *(TransferCrew(from_=below, to_part=seat) for below, seat in zip(seats_in(cabins), free, strict=True)),
        *(Undock(keep=brief.cabins[0].id), *homeward),
    ]
    return Design([ship, lander], flown, [*_of_those_left(aboard, place.body), *_of_toppling(place.body)])


def _mission(brief: Brief, steps: Sequence[Step], stand_in: Step | None = None, later: Sequence[Step] = ()) -> Mission:
    errands = [Errand(step, 0, is_stand_in=step is stand_in) for step in (*steps, *filter(None, [stand_in]), *later)]
    return replace(brief.plain, errands=errands, architecture="two_ships")


def _lander(brief: Brief, steps: Sequence[Step], place: Location, ut: float, ask: Ask) -> tuple[Settled, list[Cabin]]:
    """It sets out when the other ship has arrived at that place."""
    mission = _mission(brief, [Launch(), *steps[1:], Orbit()], Rendezvous(target=TARGET))
    mission = replace(mission, reading=replace(mission.reading, ut=ut, vessels=[Vessel(TARGET, TARGET, place)]))
    usual = mission.itinerary()

    def for_crew(crew: int) -> tuple[Settled, list[Cabin]]:
        request = brief.request._replace(crew=crew, empty_seats=0)
        cabins = lander_cabins(brief.catalogue, request, climbs_through_air=atmospheres(place.body) >= THIN_AIR)
        duties = Duties(
            Surroundings.of(mission, usual, 0),
            cabins,
            port_gauge=docking.SMALLEST_GAUGE,
            port_id=ids.LANDER_PORT,
            is_shielded=place.body.air_density >= PARACHUTE_AIR,
            climbs=climbs(mission, usual, 0),
        )
        return settle(brief.option(mission, usual, [duties]), request.margin, ask), cabins

    # Under CommNet, a ship with nobody aboard could not dock while it is out of touch.
    most = max(1, brief.request.crew - bool(brief.career and brief.career.commnet))
    try:
        return for_crew(most)
    except RefusalError as refusal:
        if refusal.code not in TOO_HEAVY or most == 1:
            raise
        return for_crew(1)


def _ship(
    brief: Brief, outward: Sequence[Step], leaves: float, homeward: Sequence[Step], aboard: Sequence[Cabin], ask: Ask
) -> Settled:
    mission = _mission(brief, [Launch(), *outward[1:]], Wait(until_ut=leaves), homeward)
    usual = mission.itinerary()
    duties = replace(brief.ship(mission, usual, 0), cabins=aboard, port_gauge=docking.SMALLEST_GAUGE, docks=True)
    option = brief.option(mission, usual, [replace(duties, kit=replace(duties.kit, box=None))])  # The port is there.
    return settle(replace(option, sizer=replace(option.sizer, name=MOTHER_SHIP)), brief.request.margin, ask)


def _without(cabins: Sequence[Cabin], leaving: int) -> list[Cabin]:
    """The last seats are the ones left empty."""
    staying = sum(cabin.crew for cabin in cabins) - leaving
    seated = []
    for cabin in cabins:
        seated.append(replace(cabin, crew=min(staying, cabin.crew)))
        staying -= seated[-1].crew
    return seated


def _of_those_left(aboard: Sequence[Cabin], body: Body) -> Iterator[FindingRow]:
    if staying := sum(cabin.crew for cabin in aboard):
        text = f"Of the crew, {staying} wait in orbit of {body}: the lander has no room, or the ship needs a pilot."
        yield FindingRow(code="crew_stays_in_orbit", message=text, part_ids=[aboard[0].id])


def _of_toppling(body: Body) -> Iterator[FindingRow]:
    if seeks_height(body, [Orbit()]):
        text = (
            f"The lander is tall, and even the best high ground of {body} slopes: it may topple, and kill its crew."
            " Put a checkpoint before the land step. If it falls, retry from there with a wait of some hours first."
        )
        yield FindingRow(code="may_topple", message=text, part_ids=[])
