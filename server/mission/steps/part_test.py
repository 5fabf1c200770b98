"""`test_part`: a contract's test."""

from collections.abc import Sequence

from server.astro.refusal import RefusalError
from server.itinerary.steps import Step, TestPart
from server.mission.evidence import Evidence
from server.mission.monitor import SETTLING
from server.mission.pilot import Pilot
from server.mission.steps.procedure import fly_step
from server.wire.contracts import ListContracts, RunPartTest

# Game seconds for the game to count a test, and for a vessel on the ground to come to rest after a decoupler's kick.
COUNTING, ROCKING = 0.2, 15.0


class Tested(Evidence):
    contract_id: str


@fly_step.register
def _test_part(step: TestPart, pilot: Pilot, later: Sequence[Step]) -> Tested:
    is_grounded = pilot.vessel().is_grounded
    if is_grounded:
        pilot.pause(SETTLING)
    contract_id = pilot.once(RunPartTest(part_id=step.part_id)).contract_id
    pilot.pause(ROCKING if is_grounded else COUNTING)
    (contract,) = pilot.act(ListContracts(name=contract_id)).contracts
    if contract.state != "completed":
        hint = "Read its conditions with ksp_career, and skip this step if the part has been fired."
        raise RefusalError("conditions_unmet", f"The game has not counted the test for {contract_id}.", hint)
    return Tested(contract_id=contract_id)
