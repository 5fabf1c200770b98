"""Contracts for an experiment at each of some waypoints."""

from collections.abc import Iterator, Sequence

from server.contracts.outfits import instrument_for
from server.contracts.ways import Standing, Way, cannot, of_kind, unmet
from server.itinerary.steps import Drive, Fly, Land, Launch, Recover, Science, Step, TakeOff
from server.wire.contracts import ConditionRow, ContractRow

# Metres. Guidance may pass 2% under the altitude that it is given.
OVER_THE_THRESHOLD = 500.0


def surveys(contract: ContractRow, standing: Standing) -> Iterator[Way]:
    """Those on the ground first, and then those in the air."""
    waypoints = unmet(of_kind(contract, "waypoint"))
    if not waypoints:
        raise cannot("It names no waypoint.")
    chosen = [each for each in waypoints if each.situation == "LANDED"] or waypoints
    note = None if chosen == waypoints else "This does those on the ground. Then ask for the plan again."
    experiments = dict.fromkeys(each.name or "" for each in chosen)
    instruments = [instrument_for(name, standing.catalogue) for name in experiments]
    parts, needs_crew = [name for each in instruments for name in each], not all(instruments)
    body = standing.body_of(chosen[0])
    if chosen[0].situation != "LANDED":
        if body is not standing.system.home:
            raise cannot(f"No plan flies over a waypoint on {body}.")
        yield Way([Launch(crew=1), TakeOff(), *_flown(chosen), Land(site="runway"), Recover()], parts, is_bare=True)
    elif body is standing.system.home:
        for crew in (1,) if needs_crew else (None, 1):
            yield Way([Launch(crew=crew), *_driven(chosen), Recover()], parts, note=note)
    elif needs_crew:
        raise cannot(f"It takes a kerbal at each waypoint on {body}, and no rover brings one home.")
    else:
        landing = Land(latitude=chosen[0].latitude, longitude=chosen[0].longitude)
        rounds = _driven(chosen)
        yield Way([Launch(), *standing.way_to(body), landing, *rounds[len(chosen) == 1 :]], parts, note=note)


def _flown(waypoints: Sequence[ConditionRow]) -> list[Step]:
    return [
        step
        for each in waypoints
        for step in (Fly(latitude=each.latitude, longitude=each.longitude, altitude=_altitude(each)), _reading(each))
    ]


def _altitude(waypoint: ConditionRow) -> float | None:
    """None leaves it to guidance, which flies low and clears the ground."""
    return waypoint.min + OVER_THE_THRESHOLD if waypoint.min else None


def _driven(waypoints: Sequence[ConditionRow]) -> list[Step]:
    return [
        step
        for each in waypoints
        for step in (Drive(latitude=each.latitude or 0, longitude=each.longitude or 0), _reading(each))
    ]


def _reading(waypoint: ConditionRow) -> Science:
    return Science(experiment=waypoint.name, transmit=False)
