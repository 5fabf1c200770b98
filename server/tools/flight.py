"""Tools that fly a vessel by hand."""

from server.mcp.jsonrpc import JsonObject
from server.tools.advisories import advisories_for
from server.tools.changes import REVISION, since_revision
from server.tools.compact.flight import STATE_DETAIL, compact_flight
from server.tools.compact.rows import unchanged
from server.tools.declaration import REQUEST_ID, Context, forward
from server.tools.offer import offer
from server.wire.controls import AbortFlight, FireStage, RecoverVessel, SetControls, SetWarp, UsePartMenu
from server.wire.flight import ReadFlightState


def _state(context: Context) -> JsonObject:
    full = forward(context)
    state = compact_flight(full) if context.is_compact else full
    state = state | {"advisories": advisories_for(context, full), "event_cursor": full["event_cursor"]}
    return since_revision(state, context.arguments.given.get("revision"))


STATE = offer(
    [ReadFlightState],
    "In flight only: the vessel's place, orbit, fuel, delta-v and advisories.",
    STATE_DETAIL,
    REVISION,
    handler=_state,
    returns="The `flight` section of telemetry, with `engines`, `crew`, `controls`, `stages`, "
    "`delta_v_remaining`, the `next_sphere` on its path, `advisories` and `revision`. "
    "See [small answers](playing.md#small-answers).",
)

SET_CONTROLS = offer(
    [SetControls],
    "Flies by hand, unless guidance runs. What is left out stays. Throttle and axes are released after lease_s.",
    returns="The controls in force, and `lease_remaining_s`. Positive axes pitch up, yaw right, roll right, drive "
    "forward and steer right.",
    verify_with="ksp_flight_state",
)

STAGE = offer(
    [FireStage],
    "Fires the next stage. Guidance stages by itself.",
    REQUEST_ID,
    returns="`stage`, `previous_stage`, and the ids of the parts `activated`.",
    verify_with="ksp_flight_state",
)

WARP = offer(
    [SetWarp],
    "Sets time warp; 0 ends it. Rails warp needs no thrust and no air. Only 0 is allowed while guidance runs.",
    returns="The `rate_index`, `rate` and `mode` reached, and `limited_by` if that is less than was asked.",
    verify_with="ksp_flight_state",
)

PART_ACTION = offer(
    [UsePartMenu],
    "Lists the vessel's parts. With part_id, lists its menu, runs an action or sets a field.",
    compact=unchanged,
    pages=["parts"],
    returns="`parts`, each with any `resources` that it holds, `total` and `next_offset`; "
    "or the part's `actions`, `fields` and `resources` afterwards, "
    "with a `note` on any actions that are missing.",
    verify_with="ksp_flight_state",
)

ABORT = offer(
    [AbortFlight],
    "Stops guidance and warp, cuts the throttle and fires the Abort action group.",
    returns="`abort_fired`, `guidance`, `throttle`.",
    verify_with="ksp_flight_state",
)

RECOVER = offer(
    [RecoverVessel],
    "Recovers a vessel at rest on Kerbin, and goes to the space center.",
    returns="`vessel_id`, `crew`, and the `scene` that follows.",
    verify_with="ksp_status",
)
