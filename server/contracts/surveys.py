"""Contracts for an experiment at each of some waypoints."""

from collections.abc import Iterator, Sequence

from server.contracts.outfits import instrument_for
from server.contracts.ways import Standing, Way, cannot, of_kind, unmet
from server.design.vessels.payload import CraftPage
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
        yield _by_air(chosen, parts, standing)
    elif body is standing.system.home:
        for crew in (1,) if needs_crew else (None, 1):
            yield Way([Launch(crew=crew), *_driven(chosen), Recover()], parts, note=note)
    elif needs_crew:
        raise cannot(f"It takes a kerbal at each waypoint on {body}, and no rover brings one home.")
    else:
        landing = Land(latitude=chosen[0].latitude, longitude=chosen[0].longitude)
        rounds = _driven(chosen)
        yield Way([Launch(), *standing.way_to(body), landing, *rounds[len(chosen) == 1 :]], parts, note=note)


def _by_air(waypoints: Sequence[ConditionRow], instruments: Sequence[str], standing: Standing) -> Way:
    example = standing.aircraft["interceptor" if any(each.min for each in waypoints) else "trainer"]
    page = CraftPage.parse(example)
    catalogue = standing.catalogue
    names = dict.fromkeys(str(entry["part"]) for entry in page.parts)
    if locked := [name for name in names if not (name in catalogue.by_name and catalogue.by_name[name].is_available)]:
        raise cannot(f"The aircraft for it takes {', '.join(locked)}.", "Action tech shows the way to a part.")
    mounted = [{"id": name, "part": name, "parent_id": "body", "place": "top"} for name in instruments]
    passes = [
        step
        for each in waypoints
        for step in (Fly(latitude=each.latitude, longitude=each.longitude, altitude=_altitude(each)), _reading(each))
    ]
    launch = Launch(craft={**example, "parts": [*page.parts, *mounted]}, crew=1)
    note = "The mission's check says whether this aircraft has the range."
    return Way([launch, TakeOff(), *passes, Land(site="runway"), Recover()], note=note)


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
