"""The list of open missions, which results carry while any is parked."""

from contextlib import suppress

from server.bridge.errors import BridgeError
from server.mcp.jsonrpc import JsonObject
from server.tools.declaration import Context
from server.wire.status import BridgeStatus

FREE_THE_GAME = (
    "ksp_mission_control, action park, frees the game in that mission's next long wait. "
    "Or follow it to its end with ksp_mission_wait."
)


def list_open_missions(context: Context, status: BridgeStatus | None = None) -> JsonObject:
    """A game that does not answer leaves it out."""
    from server.mission.reports import open_missions  # On first use, to keep it out of start-up.

    with suppress(BridgeError):
        status = status or context.bridge.read_status(context.call.deadline)
        if rows := open_missions(context.missions.brief(status), status):
            return {"open_missions": [row.to_json() for row in rows]}
    return {}
