"""Steps in which a kerbal goes outside: `eva`, `board`, `rescue` and `plant_flag`."""

from collections.abc import Sequence

from server.astro.refusal import RefusalError
from server.itinerary.ships.seating import is_same_kerbal
from server.itinerary.steps import Board, Eva, PlantFlag, Rescue, Step
from server.mission.eva import board, bring_back, flown_kerbal, go_out, kerbals_outside
from server.mission.evidence import Evidence, figure
from server.mission.labels import listed
from server.mission.pilot import Pilot
from server.mission.steps.procedure import fly_step
from server.wire.eva import PlantKerbalsFlag, WalkKerbal
from server.wire.flight import GROUNDED, Stance
from server.wire.guidance import FlyRendezvous
from server.wire.record import Record
from server.wire.vessels import ListVessels, VesselRow

# Metres and m/s within which a kerbal crosses by jetpack, with no rendezvous first.
JETPACK_RANGE = 200.0
JETPACK_SPEED = 2.0

# Metres that a kerbal walks to be rescued. Beyond them the game has not both vessels loaded.
WALKING_RANGE = 2000.0


class Outside(Evidence):
    kerbal: str
    kerbal_id: str  # The vessel that the kerbal now is.
    stance: Stance
    jetpack_fuel: float


@fly_step.register
def _eva(step: Eva, pilot: Pilot, later: Sequence[Step]) -> Outside:
    go_out(pilot, step.kerbal, "ground")
    pilot.guide_kerbal(WalkKerbal(latitude=step.latitude, longitude=step.longitude))
    state = pilot.state()
    assert state.eva, "a walk succeeds only with its kerbal outside"
    fuel = figure(state.eva.jetpack_fuel, 2)
    return Outside(kerbal=state.eva.kerbal, kerbal_id=state.vessel_id, stance=state.eva.stance, jetpack_fuel=fuel)


class Boarded(Evidence):
    vessel_id: str
    crew: Sequence[str]
    rescued: Sequence[str] = ()


@fly_step.register
def _board(step: Board, pilot: Pilot, later: Sequence[Step]) -> Boarded:
    if step.target is not None:
        _cross(pilot, step.kerbal, _require(pilot, step.target))
    elif step.kerbal is None:
        bring_back(pilot, pilot.travellers)
        if flown_kerbal(pilot):
            board(pilot)  # No vessel is near, and Core says so.
    elif not any(is_same_kerbal(each, step.kerbal) for each in pilot.state().crew) or flown_kerbal(pilot):
        go_out(pilot, step.kerbal, "hatch")
        board(pilot)
    state = pilot.state()
    return Boarded(vessel_id=state.vessel_id, crew=state.crew)


def _cross(pilot: Pilot, kerbal: str | None, target: VesselRow) -> None:
    if kerbal:
        is_across = any(is_same_kerbal(each, kerbal) for each in target.crew)
    else:
        is_across = not flown_kerbal(pilot) and not set(pilot.set_out_with).isdisjoint(target.crew)
    left = pilot.began().vessel_id
    if not is_across:
        name = go_out(pilot, kerbal, "hatch")
        left = next((each.home for each in kerbals_outside(pilot) if each.kerbal == name), left)
        board(pilot, target.vessel_id)
    elif pilot.look().vessel_id != target.vessel_id:
        pilot.switch_to(target.vessel_id)
    if left and left != target.vessel_id:
        pilot.leave(left, None)


def _require(pilot: Pilot, name: str | None) -> VesselRow:
    wanted = pilot.resolve(name) or pilot.call(ListVessels()).target
    if wanted is None:
        raise RefusalError("missing_argument", "It needs a target.", "Give target: a vessel, or a kerbal's name.")
    return pilot.call(ListVessels(vessel=wanted)).vessels[0]


@fly_step.register
def _rescue(step: Rescue, pilot: Pilot, later: Sequence[Step]) -> Boarded:
    own = pilot.began().vessel_id or ""
    # An earlier try at this step may have left anyone anywhere.
    if flown_kerbal(pilot):
        board(pilot, own)
    elif pilot.look().vessel_id != own:
        pilot.switch_to(own)
    while stranded := _next_stranded(pilot, step, own):
        row, name = stranded
        _come_alongside(pilot, row)
        pilot.switch_to(row.vessel_id)
        go_out(pilot, name, "hatch")
        board(pilot, own)
    rescued = _newcomers(pilot)
    if not rescued:
        raise RefusalError(
            "invalid_target", "Nobody is there to be rescued.", "See ksp_flight_vessels for who is where."
        )
    return Boarded(vessel_id=own, crew=pilot.state().crew, rescued=rescued)


def _newcomers(pilot: Pilot) -> list[str]:
    return [name for name in pilot.state().crew if name not in pilot.set_out_with]


def _next_stranded(pilot: Pilot, step: Rescue, own: str) -> tuple[VesselRow, str] | None:
    """A target that was a kerbal outside is gone once they are in."""
    row = listed(pilot, pilot.resolve(step.target)) if _newcomers(pilot) else _require(pilot, step.target)
    if row is None or row.vessel_id == own or not row.crew:
        return None
    if not pilot.call(ListVessels(vessel=own)).vessels[0].free_seats:
        raise RefusalError("no_free_seat", f"No seat is free for {row.crew[0]}.", "Skip this, and send another vessel.")
    return row, next((name for name in row.crew if is_same_kerbal(name, step.target or "")), row.crew[0])


def _come_alongside(pilot: Pilot, row: VesselRow) -> None:
    distance = float("inf") if row.distance is None else row.distance
    if row.situation not in GROUNDED:
        if distance > JETPACK_RANGE or (row.relative_speed or 0) > JETPACK_SPEED:
            pilot.guide(FlyRendezvous(target=row.vessel_id))
    elif distance > WALKING_RANGE or pilot.state().situation not in GROUNDED:
        place = f"latitude {figure(row.latitude, 4)}, longitude {figure(row.longitude, 4)} of {row.body}"
        raise RefusalError("unreachable", f"{row.name} is too far to walk from.", f"Land within 2 km of {place}.")


class FlagSeen(Record):
    vessel_id: str
    latitude: float | None
    longitude: float | None


class Planted(Evidence):
    kerbal: str
    body: str
    flag: FlagSeen


@fly_step.register
def _plant_flag(step: PlantFlag, pilot: Pilot, later: Sequence[Step]) -> Planted:
    if not _new_flag(pilot):
        _take_flag_out(pilot, step.kerbal)
        pilot.guide_kerbal(PlantKerbalsFlag(text=step.text))
    if flown_kerbal(pilot):
        board(pilot)
    row = _new_flag(pilot)
    if row is None or row.plaque is None:
        raise RefusalError("no_flag", "The game no longer shows the flag.", "Retry the step.")
    flag = FlagSeen(vessel_id=row.vessel_id, latitude=figure(row.latitude, 4), longitude=figure(row.longitude, 4))
    return Planted(kerbal=row.plaque.planted_by, body=row.body, flag=flag)


def _take_flag_out(pilot: Pilot, kerbal: str | None) -> None:
    """One who is outside with no flag left goes in for another."""
    name = go_out(pilot, kerbal, "flag")
    status = pilot.state().eva
    if status and not status.flags:
        board(pilot)
        go_out(pilot, name, "flag")


def _new_flag(pilot: Pilot) -> VesselRow | None:
    began = pilot.began().ut
    offset: int | None = 0
    while offset is not None:
        page = pilot.call(ListVessels(kind="flag", offset=offset))
        for row in page.vessels:
            if row.plaque and row.plaque.planted_ut > began:
                return row
        offset = page.next_offset
    return None
