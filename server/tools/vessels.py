"""The tool that lists the fleet, and works on its vessels."""

from server.mcp.jsonrpc import JsonObject
from server.mcp.service import ToolError
from server.tools.compact.flight import STATE_DETAIL, compact_fleet
from server.tools.declaration import Context
from server.tools.offer import offer
from server.tools.pages import forward_for_rows
from server.wire.comms import ListLinks
from server.wire.vessels import (
    ListVessels,
    RefuelVessel,
    RenameVessel,
    SwitchVessel,
    TargetVessel,
    TerminateVessel,
    TransferCrew,
    TransferResource,
    UndockPort,
)

# More than this never fit.
MOST_COMPACT_ROWS = 60


def _vessels(context: Context) -> JsonObject:
    given = context.arguments.given
    if given.get("action") == TerminateVessel.declaration.action and "vessel" in given and not given.get("confirm"):
        raise _unconfirmed(context, given["vessel"])
    return forward_for_rows(context, "vessels", MOST_COMPACT_ROWS)


def _unconfirmed(context: Context, vessel: str) -> ToolError:
    (row,) = context.ask(ListVessels(vessel=vessel)).vessels
    deaths = f"It would kill {', '.join(row.crew)}." if row.crew else "Nobody is aboard."
    message = f"Terminating {row.name!r} ({row.vessel_id}) destroys it for good. {deaths}"
    return ToolError("confirm_required", message, "To do it, call again with confirm: true.")


VESSELS = offer(
    [
        *(ListVessels, TargetVessel, SwitchVessel, UndockPort, TransferResource, TransferCrew),
        *(RefuelVessel, RenameVessel, TerminateVessel, ListLinks),
    ],
    "Lists vessels in any scene, or acts on one, or moves a resource or a kerbal. terminate kills the crew.",
    STATE_DETAIL,
    handler=_vessels,
    compact=compact_fleet,
    pages=["vessels", "links"],
    returns="`vessels`, `active`, `target`, `next_offset`. `switch`: `vessel_id` and `ready`; if that is false, "
    "wait for the scene. `undock`: `vessel_id` and `other_vessel_id`. A transfer: what the parts now hold. "
    "`refuel`: the units `moved`, and the resources still `unfilled`. `rename`: `name` and `previous_name`. "
    "`terminate`: `crew_lost`. `links`: each vessel's [CommNet](commnet.md) `strength`, `range`, and way home "
    "(`via`, `station`). See [a fleet](fleet.md).",
    verify_with="ksp_flight_vessels",
)
