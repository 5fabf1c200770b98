"""Tools that build a craft, check it and launch it."""

import math

from server.bridge.errors import BridgeError
from server.mcp.jsonrpc import JsonObject
from server.tools.compact.editor import compact_analysis, compact_findings
from server.tools.compact.rows import unchanged
from server.tools.declaration import REQUEST_ID, Context, forward
from server.tools.offer import offer
from server.tools.parameters import Flag, Number
from server.tools.sizes import LARGE_LIMIT
from server.tools.waiting import follow
from server.wire.analysis import AnalyzeCraft, LaunchCraft, ValidateCraft
from server.wire.editor import ApplyCraft, EditCraft, LoadCraft, NewCraft, ReadCraft, ReadJob, SaveCraft
from server.wire.events import BuildCompletedEvent, BuildFailedEvent

JOB_ENDINGS = (BuildCompletedEvent.type, BuildFailedEvent.type)
WAIT_FOR_COMPLETION = Flag("wait_for_completion", default=False, waits=True)
JOB_FIELDS = "`job_id`, `state` (`running`, `completed`, `failed`), `completed`, `total`, `event_cursor`"


def _wait_for_job(context: Context, job: JsonObject, seconds: float = math.inf) -> JsonObject:
    def read_status() -> JsonObject:
        return context.command(JOB_STATUS.name, {"job_id": job["job_id"]})

    status = follow(context, job, read_status, JOB_ENDINGS, seconds, advance=False)
    if status["state"] == "failed":
        raise BridgeError.from_json(status["failure"])
    return status


NEW = offer(
    [NewCraft],
    "Empties the editor for a new craft. Not needed before ksp_editor_apply_craft.",
    handler=lambda context: _wait_for_job(context, forward(context)),
    returns="As `ksp_editor_job_status`, once the editor is empty.",
    verify_with="ksp_editor_job_status",
)


def _start_job(context: Context) -> JsonObject:
    job = forward(context)
    return _wait_for_job(context, job) if context.arguments.flag("wait_for_completion") else job


APPLY_CRAFT = offer(
    [ApplyCraft],
    "In the editor, replaces the craft with yours. Give wait_for_completion.",
    WAIT_FOR_COMPLETION,
    handler=_start_job,
    returns=f"{JOB_FIELDS}; `kept_copy` if it replaces an unsaved craft. "
    "A call that waits returns a failed build as its error.",
    verify_with="ksp_editor_job_status",
)


def _edit(context: Context) -> JsonObject:
    job = forward(context)
    return job | _wait_for_job(context, job)


EDIT = offer(
    [EditCraft],
    "Changes the editor's craft.",
    handler=_edit,
    returns=f"{JOB_FIELDS}, and the ids `added` and `removed`, once the changed craft stands in the editor.",
    verify_with="ksp_editor_job_status",
)


def _job_status(context: Context) -> JsonObject:
    job, seconds = forward(context), context.arguments.number("wait_s")
    return _wait_for_job(context, job, seconds) if seconds else job


JOB_STATUS = offer(
    [ReadJob],
    "The progress of a build.",
    Number("wait_s", "To wait for its end.", minimum=0, default=0, waits=True),
    handler=_job_status,
    returns=f"{JOB_FIELDS}, and a failed job's `failure`. A call that waits returns the failure as its error.",
)

GET_CRAFT = offer(
    [ReadCraft],
    "The editor's craft, in the form that ksp_editor_apply_craft takes.",
    returns="`craft`. If it does not all fit, also `truncated` and `next_offset`.",
    size_limit=LARGE_LIMIT,
    compact=unchanged,
    pages=["craft.parts"],
)

LOAD = offer(
    [LoadCraft],
    "Replaces the editor's craft with a saved one, as a job.",
    WAIT_FOR_COMPLETION,
    handler=_start_job,
    returns="As `ksp_editor_apply_craft`.",
    verify_with="ksp_editor_job_status",
)

SAVE = offer(
    [SaveCraft],
    "Saves the editor's craft as a .craft file of the open save.",
    returns="`path`, `name`, `part_count`.",
    verify_with="ksp_editor_save",
)


VALIDATE = offer(
    [ValidateCraft],
    "Checks the craft's tree, control, propellant and staging. A launch needs it free of errors.",
    compact=compact_findings,
    is_exact=True,  # As the analysis is, whose mass and cost it repeats.
    returns="`valid`, `errors` and `warnings` (each with `code`, `message`, `part_ids`), `summary`.",
)

ANALYZE = offer(
    [AnalyzeCraft],
    "Delta-v and TWR by stage, and faults. Kerbin orbit takes 3,400 m/s.",
    compact=compact_analysis,
    is_exact=True,  # Core has rounded it.
    returns="`part_count`, `total_mass`, `total_cost`, `total_delta_v_vacuum`, `center_of_mass`, `center_of_thrust`, "
    "`center_of_pressure`, `stages` in firing order, `errors`, `warnings`, `assumptions`; and for an "
    "[`aircraft`](aircraft.md#analysis) its `stall_speed`, `lift_behind_mass` and `range`.",
)

LAUNCH = offer(
    [LaunchCraft],
    "Puts the craft on the pad. Then call ksp_wait_for_scene with FLIGHT. A mission launches by itself.",
    REQUEST_ID,
    compact=compact_findings,
    returns="At once, when the launch has begun.",
    verify_with="ksp_status",
)
