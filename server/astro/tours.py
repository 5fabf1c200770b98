"""A voyage with gravity assists: flybys of other planets on the way, and of a moon at the end."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from server.astro.aiming import Arrival
from server.astro.conics import State
from server.astro.crossings import Crossing, cross
from server.astro.ends import Ends, Parking
from server.astro.flybys import swing, swing_delta_v
from server.astro.moon_assists import cheapest_moon_assist
from server.astro.moons import way_out
from server.astro.sequences import FLYBY_PRICE, HASTE, Chain, cheapest_chain
from server.astro.targeting import edge
from server.astro.voyages import Landfall, Voyage, fitted_landfall, is_voyage, landfall_of, next_voyage

# m/s that assists must save, besides the price of their flybys and their time.
WORTH_ASSISTS = 30.0


@dataclass(frozen=True)
class Mark:
    """A sphere that is to be entered at a time, on a course that leads to a periapsis."""

    arrival: Arrival
    laps: int = 0  # Whole ones, on the way to it.


@dataclass(frozen=True)
class Flyby:
    mark: Mark
    entry: State
    delta_v: float  # Of the burn after it.


@dataclass(frozen=True)
class Tour:
    first: Voyage  # To the first flyby.
    flybys: Sequence[Flyby]
    landfall: Landfall

    @property
    def marks(self) -> list[Mark]:
        """The flybys, and the end of the leg after a planet's. After a moon's, the errors choose the best time anew."""
        stop, marks = self.landfall.stop, [each.mark for each in self.flybys]
        last = marks[-1].arrival.body
        if last is not last.lineage[-2]:
            return marks
        return [*marks, Mark(replace(stop, entry_ut=self.landfall.entry.ut))]

    @property
    def score(self) -> float:
        on_the_way = sum(each.delta_v + FLYBY_PRICE for each in self.flybys)
        return self.first.score + on_the_way + self.landfall.worth + HASTE * self.landfall.entry.ut


@lru_cache(maxsize=16)
def next_tour(parking: Parking, arrival: Arrival, earliest: float) -> Tour | None:
    """For an arrival that allows assists, or a flyby of a planet on the way to another. None where none is of use."""
    if not is_voyage(parking.body, arrival.body):
        return None
    is_from_planet = parking.body is parking.body.lineage[-2]
    if arrival.is_flyby:
        onward = arrival.onward
        is_between_planets = is_from_planet and arrival.body.parent is parking.body.parent
        if onward is None or not is_between_planets or not is_voyage(arrival.body, onward.body):
            return None
        chain = cheapest_chain(parking, _planet_of(onward), earliest, by=replace(arrival, onward=None))
        return _of_chain(parking, chain, _planet_of(onward), may_assist=False) if chain else None
    if not arrival.assists:
        return None
    arrival = replace(arrival, assists=False)
    voyage = next_voyage(parking, arrival, earliest)
    chain = cheapest_chain(parking, arrival, earliest) if is_from_planet else None
    tours = _of_voyage(voyage, arrival), _of_chain(parking, chain, arrival, may_assist=True) if chain else None
    best = min(filter(None, tours), key=lambda each: each.score, default=None)
    to_beat = voyage.score + HASTE * voyage.landfall.entry.ut - WORTH_ASSISTS
    return best if best and best.score < to_beat else None


def _planet_of(arrival: Arrival) -> Arrival:
    """The next step plans its own way to a moon."""
    planet = arrival.body.lineage[-2]
    return (
        replace(arrival, assists=False)
        if arrival.body is planet
        else Arrival(planet, planet.low_orbit, apoapsis=planet.sphere / 2)
    )


def _of_voyage(voyage: Voyage, arrival: Arrival) -> Tour | None:
    """The same window, with a moon's assist at its end."""
    parking, way = voyage.parking, voyage.way_out
    ends = Ends(parking, arrival)
    assist = cheapest_moon_assist(voyage.crossing, arrival, lambda crossing: ends.leave(crossing.leaving))
    if assist is None or voyage.dive_delta_v is not None:
        return None
    way = way_out(parking, way.exit.ut, assist.crossing.leaving, dives=False) if way else None
    first = Voyage(parking, assist.crossing, way, Landfall(assist.flyby, assist.entry))
    flyby = Flyby(Mark(assist.flyby), assist.entry, assist.onward.plan.delta_v)
    return Tour(first, [flyby], Landfall(arrival, assist.onward.entry))


def _of_chain(parking: Parking, chain: Chain, arrival: Arrival, *, may_assist: bool) -> Tour | None:
    legs = chain.velocities()
    first = cross(chain.bodies[0], chain.bodies[1], chain.dates[:2])
    last = cross(chain.bodies[-2], chain.bodies[-1], chain.dates[-2:])
    if legs is None or first is None or last is None:
        return None

    def leaving_cost(crossing: Crossing) -> float:
        return swing_delta_v(crossing.origin, legs[-2][1], crossing.leaving, chain.periapsis)

    def tour(crossing: Crossing, at_moon: Sequence[Flyby], landfall: Landfall) -> Tour:
        wanted = [*(leg[0] for leg in legs[1:-1]), crossing.leaving]
        flybys = []
        for index, body in enumerate(chain.bodies[1:-1]):
            arriving = legs[index][1]
            flyby, leaving = swing(body, arriving, wanted[index], chain.periapsis)
            entry = State(body, chain.dates[index + 1] - body.sphere / arriving.length, edge(flyby, arriving), arriving)
            flybys.append(
                Flyby(
                    Mark(replace(flyby, entry_ut=entry.ut), chain.ways[index][0]),
                    entry,
                    (wanted[index] - leaving).length,
                )
            )
        voyage = Voyage(parking, first, None, landfall_of(first, flybys[0].mark.arrival))
        return Tour(voyage, [*flybys, *at_moon], landfall)

    timed, landfall = fitted_landfall(last, arrival, leaving_cost)
    tours = [tour(timed, (), landfall)]
    if may_assist and (assist := cheapest_moon_assist(last, arrival, leaving_cost)):
        flyby = Flyby(Mark(assist.flyby), assist.entry, assist.onward.plan.delta_v)
        tours.append(tour(assist.crossing, [flyby], Landfall(arrival, assist.onward.entry)))
    return min(tours, key=lambda each: each.score)
