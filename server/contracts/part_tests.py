"""Contracts that test a part, or only carry it, in a given place."""

from collections.abc import Iterator, Sequence

from server.astro.bodies import Body
from server.contracts.outfits import parts_for
from server.contracts.routes import HOP_INLAND, HOP_TO_SEA
from server.contracts.ways import WAY_HOME, Standing, Way, cannot, of_kind
from server.design.vessels.ids import CARRIED
from server.itinerary.steps import Hop, Land, Launch, Recover, Return, Step, TestPart
from server.wire.contracts import ConditionRow, ContractRow

# Shares of its bands at which a climb is aimed. It goes on rising and slowing until the test.
INTO_THE_ALTITUDES, INTO_THE_SPEEDS = 0.3, 0.55

# m/s at which it is still climbing in space.
GENTLE_CLIMB = 100.0


def part_tests(contract: ContractRow, standing: Standing) -> Iterator[Way]:
    body = standing.body_of(next((each for each in contract.conditions if each.body), contract.conditions[0]))
    situation = next((each.situation for each in contract.conditions if each.situation), None)
    test = [TestPart(part_id=CARRIED)] if of_kind(contract, "test") else []
    parts = parts_for(contract.conditions, standing.catalogue)
    if situation == "ORBITING":
        altitude = _within(of_kind(contract, "altitude"), 0.5)
        journey = [*standing.way_to(body, altitude), *test]
        yield Way([Launch(), *journey], parts)
        yield Way([Launch(crew=1), *journey, *WAY_HOME], parts)
    elif body is standing.system.home:
        steps = _at_home(contract, situation, test, body)
        yield Way([Launch(crew=1), *steps], parts)
    elif situation == "LANDED":
        yield Way([Launch(), *standing.way_to(body), Land(), *test], parts)
    else:
        raise cannot(f"No step ends {situation} at {body}.")


def _at_home(contract: ContractRow, situation: str | None, test: Sequence[Step], home: Body) -> list[Step]:
    if situation == "PRELAUNCH":
        return [*test, Recover()]
    if situation in ("LANDED", "SPLASHED"):
        return [HOP_INLAND if situation == "LANDED" else HOP_TO_SEA, Return(), *test, Recover()]
    if situation not in ("FLYING", "SUB_ORBITAL"):
        raise cannot(f"No step ends {situation} at {home}.")
    altitude = _within(of_kind(contract, "altitude"), INTO_THE_ALTITUDES)
    speed = _within(of_kind(contract, "speed"), INTO_THE_SPEEDS) or GENTLE_CLIMB
    return [Hop(altitude=altitude, speed=speed, pitch=90), *test, Hop(altitude=altitude), *WAY_HOME]


def _within(bands: Sequence[ConditionRow], share: float) -> float | None:
    if not bands:
        return None
    least, most = bands[0].min or 0, bands[0].max or 0
    return round(least + share * max(0.0, most - least))
