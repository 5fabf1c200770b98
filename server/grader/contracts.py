"""How contracts ended, by the simulator's history."""

from server.grader.history import Timeline

ENDS = ("contract_completed", "contract_failed", "contract_cancelled")


def contract_ends(timeline: Timeline) -> dict[str, str]:
    """`completed`, `failed` or `cancelled`, by id. What a load has undone is not among them."""
    ends = (event for moment in timeline for event in moment.happened(*ENDS))
    return {event.contract: event.event.removeprefix("contract_") for event in ends}
