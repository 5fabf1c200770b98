"""Starting a mission: a whole list of steps."""

from typing import TYPE_CHECKING

from server.mcp.jsonrpc import JsonObject
from server.mcp.service import ToolError
from server.tools.declaration import CONFIRM, REQUEST_ID, Context, Effect, Tool
from server.tools.design_files import with_craft
from server.tools.mission_steps import USAGE, StepEntry
from server.tools.parameters import Flag, ListOf, Text

if TYPE_CHECKING:
    from server.journal.documents import GivenStep

# So that the evidence of every step fits in one result.
MOST_STEPS = 64


def step_list(description: str, *, required: bool = False) -> ListOf:
    return ListOf("steps", description, item=StepEntry("step"), fewest=1, most=MOST_STEPS, required=required)


STEPS_AGAIN = step_list("As ksp_mission_start.")

MISSION_ID = Text("mission_id")


def require_confirm(context: Context, what: str) -> None:
    if not context.arguments.flag("confirm"):
        raise ToolError("confirm_required", f"{what} needs confirm: true.", "Call it again with that.")


def given_steps(context: Context) -> "list[GivenStep]":
    from server.journal.documents import GivenStep  # On first use, to keep it out of start-up.

    return [GivenStep.parse(with_craft(entry)) for entry in context.arguments.given.get("steps", ())]


def _start(context: Context) -> JsonObject:
    require_confirm(context, "ksp_mission_start")
    context.call.leave_queue()
    started = context.missions.starter.start(
        context.bridge,
        context.journal,
        given_steps(context),
        force=context.arguments.flag("force"),
        gathers_science=context.arguments.flag("gather_science"),
        park=context.arguments.flag("park"),
        request_id=context.arguments.given.get("request_id"),
        raise_if_withdrawn=context.call.raise_if_stopped,
    )
    return started.to_json()


START = Tool(
    "ksp_mission_start",
    "Checks the steps, then flies them all. Needs confirm: true. Then call ksp_mission_wait.",
    (
        step_list(
            f'Each like {{"do":"orbit","altitude":80000}}: {USAGE}. Most fields are optional; see ksp_help.',
            required=True,
        ),
        Flag("force", "Fly though short of delta-v.", default=False),
        Flag("gather_science", default=False),
        Flag("park", "Frees its long waits."),
        CONFIRM,
        REQUEST_ID,
    ),
    effect=Effect.DISCARDS,
    handler=_start,
    returns="`mission_id`, `state`, `delta_v_needed`, `delta_v_margin`, `warnings`. A refusal names the step. "
    "With `park`, `ksp_mission_wait` returns `parked` at each wait of over 12 hours, and you can build, research and "
    "start others. One that is started while another flies must begin with `launch` of a `craft` or `switch`, and is "
    "`parked` until its turn. No burn is missed: see [several missions](missions.md#several-missions).",
    verify_with="ksp_mission_wait",
    batchable=False,
)
