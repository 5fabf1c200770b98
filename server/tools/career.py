"""The tool for a career: where it stands, and what it spends on."""

from server.bridge.errors import BridgeError
from server.mcp.jsonrpc import JsonObject
from server.tools import game
from server.tools.compact.career import compact_career
from server.tools.declaration import Context, forward
from server.tools.offer import offer
from server.tools.sizes import LARGE_LIMIT
from server.wire import career, contracts

READING = (career.ReadCareer, career.ListTech, career.ReadRoster)
SPENDING = (career.ResearchNode, career.BuyParts, career.UpgradeFacility, career.HireKerbal)
CONTRACTS = (contracts.ListContracts, contracts.AcceptContract, contracts.DeclineContract, contracts.CancelContract)


def _is_in_editor(context: Context) -> bool:
    return context.bridge.telemetry(context.call.deadline, include_events=False, sections=[]).scene == "EDITOR"


def _at_space_center(context: Context) -> JsonObject:
    """Core asks for the space centre last, so the editor is left only for what will not be refused."""
    try:
        return forward(context)
    except BridgeError as error:
        if error.code != "wrong_scene" or not _is_in_editor(context):
            raise
    outside = game.enter_space_center(context)
    if not outside["ready"]:
        return outside | {"hint": "The space centre is loading: wait for it, then call this again."}
    return forward(context) | {"scene": outside["scene"]}


def _career(context: Context) -> JsonObject:
    answer = _at_space_center(context)
    if context.arguments.text("action") not in ("contracts", "accept") or "funds" not in answer:
        return answer
    from server.tools.contracts import with_plans  # On first use, to keep the designer out of start-up.

    return with_plans(context, answer)


CAREER = offer(
    [*READING, *SPENDING, *CONTRACTS],
    "A career's funds, research, facilities, crew and contracts.",
    handler=_career,
    compact=compact_career,
    returns="`funds`, `science` and `reputation`. `status`: the levels of the `facilities`, their `upgrades`, the "
    "nodes `researched` and the `milestones`. `tech`: the `nodes` that come next, or with a `name` the cheapest way to "
    "that node or part. `research`: the parts `unlocked`, and any `to_buy` with the action `buy`. `crew`: the `crew`, "
    "the `applicants` and the `hire_cost`; `hire` takes a name or a trait. Spending leaves the editor for the space "
    "centre. `contracts`, `accept`: [each contract](contracts.md) with its `id`, `goal`, `state`, rewards and "
    "`conditions`, and the `design` or the `steps` that would meet it, or why we `cannot`.",
    size_limit=LARGE_LIMIT,
    verify_with="ksp_career",
)
