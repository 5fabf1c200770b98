"""Takes a kerbal out of a mission's vessel, about, and back in. Each goes by what the game shows."""

import math
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress

from server.astro.refusal import RefusalError
from server.bridge.errors import BridgeError, LinkError
from server.itinerary.ships.seating import is_same_kerbal
from server.itinerary.steps import Rescue, Step, Wait
from server.mission.interruptions import GO_ON, StopPressedError
from server.mission.pilot import Pilot
from server.wire.eva import (
    USUAL_REACH,
    BoardVessel,
    EvaErrand,
    ExitVessel,
    FlyKerbal,
    KerbalOutside,
    ListKerbalsOutside,
    WalkKerbal,
)
from server.wire.limits import HOVER_PHASE

# Game seconds between two looks at a kerbal who is coming out, and how many are taken.
GLANCE = 0.6
MOST_GLANCES = 25

# Game seconds in which a burn dies away, or a vessel comes off rails.
CALMING = 0.5

# Game seconds for which a kerbal is left floating.
LONGEST_DRIFT = 300


@contextmanager
def outside(
    pilot: Pilot, kerbal: str | None = None, *, to_ground: bool = False, cabin: str | None = None
) -> Iterator[str]:
    """Gives the name of a kerbal who holds the hatch's rungs, or stands on the ground. They board again afterwards."""
    name = go_out(pilot, kerbal, "ground" if to_ground else "hatch")
    try:
        if to_ground:
            pilot.guide_kerbal(WalkKerbal())
        yield name
    except (RefusalError, BridgeError) as error:
        # After an interruption the game is no longer the mission's to command.
        if not isinstance(error, StopPressedError | LinkError) and error.code not in ("interrupted", "vessel_lost"):
            with suppress(RefusalError, BridgeError):
                board(pilot)
        raise
    board(pilot, cabin=cabin)


def why_not_outside(pilot: Pilot, kerbal: str | None = None, *, to_ground: bool = False) -> str | None:
    """Why that kerbal, or any, could not now go out of the active vessel and come back. It changes nothing."""
    try:
        pilot.act(ExitVessel(kerbal=kerbal, errand="ground" if to_ground else "hatch", is_trial=True))
    except LinkError:
        raise
    except BridgeError as error:
        return error.message
    return None


def go_out(pilot: Pilot, kerbal: str | None, errand: EvaErrand) -> str:
    """Ends with that kerbal being flown. With no name it is the one who is outside already, or else any."""
    flown = flown_kerbal(pilot)
    if flown and (kerbal is None or is_same_kerbal(flown, kerbal)):
        return flown
    everyone = kerbals_outside(pilot)
    if kerbal:
        ready = [each for each in everyone if is_same_kerbal(each.kerbal, kerbal)]
    else:
        ready = [
            each for each in everyone if each.home and each.home == pilot.look().vessel_id and not each.is_stranded
        ]
    if out := next(iter(ready), None):
        pilot.switch_to(out.vessel_id)
        return out.kerbal
    if home := next((each.home for each in everyone if each.kerbal == flown), None):
        pilot.switch_to(home)
    return _exit(pilot, ExitVessel(kerbal=kerbal, errand=errand))


def go_to_part(pilot: Pilot, part_id: str, reach: float = USUAL_REACH) -> None:
    """Takes the kerbal who is outside to within so many metres of a part. A jetpack hovers there for 20 s."""
    pilot.guide_kerbal(FlyKerbal(part_id=part_id, reach=reach), until_phase=HOVER_PHASE)


def board(pilot: Pilot, target: str | None = None, cabin: str | None = None) -> None:
    """The kerbal who is being flown. By default it is the vessel that they left."""
    with pilot.changing():
        pilot.guide_kerbal(BoardVessel(target=target, cabin=cabin))


def may_stay_outside(step: Step, pilot: Pilot) -> bool:
    """A kerbal waits on the ground for any time, but would drift away in space."""
    if not isinstance(step, Wait):
        return step.allows_outside
    flight = pilot.look().flight
    if flight is None or flight.eva is None:
        return False
    return flight.eva.stance == "standing" or (step.seconds or math.inf) <= LONGEST_DRIFT


def bring_back(pilot: Pilot, names: Collection[str]) -> bool:
    """Those of them who are outside, and have a vessel near. Says whether anyone was."""
    flight = pilot.look().flight
    if flight is None or not names:
        return False
    due = [each for each in kerbals_outside(pilot) if each.kerbal in names and each.home]
    for each in sorted(due, key=lambda each: each.vessel_id != flight.vessel_id):
        if each.vessel_id != pilot.look().vessel_id:
            pilot.switch_to(each.vessel_id)
        board(pilot)
    if due and flight.eva is None and pilot.look().vessel_id != flight.vessel_id:
        pilot.switch_to(flight.vessel_id)
    return bool(due)


def own_kerbals_outside(pilot: Pilot, active: str | None, steps: Sequence[Step]) -> list[KerbalOutside]:
    """The mission's travellers, the one who is flown, and any who were left beside the vessel before it began."""
    targets = [pilot.resolve(step.target) or "" for step in steps if isinstance(step, Rescue)]
    everyone = pilot.call(ListKerbalsOutside()).outside
    home = next((each.home for each in everyone if each.vessel_id == active), active)

    def is_own(each: KerbalOutside) -> bool:
        if each.vessel_id == active or each.kerbal in pilot.travellers:
            return True
        is_target = any(name == each.vessel_id or is_same_kerbal(each.kerbal, name) for name in targets)
        return home is not None and each.home == home and not (each.is_stranded or is_target)

    return list(filter(is_own, everyone))


def flown_kerbal(pilot: Pilot) -> str | None:
    flight = pilot.look().flight
    return flight.eva.kerbal if flight and flight.eva else None


def kerbals_outside(pilot: Pilot) -> list[KerbalOutside]:
    return list(pilot.act(ListKerbalsOutside()).outside)


def _exit(pilot: Pilot, command: ExitVessel) -> str:
    pilot.pause(CALMING)
    with pilot.changing():
        reply = pilot.act(command)
        for _ in range(MOST_GLANCES):
            pilot.pause(GLANCE)
            if flown_kerbal(pilot) == reply.kerbal:
                return reply.kerbal
    raise RefusalError("not_outside", f"The game has not handed over {reply.kerbal}, who went out.", GO_ON)
