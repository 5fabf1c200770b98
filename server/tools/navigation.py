"""Tools that say where things are, and how to get there."""

from server.tools.compact.navigation import compact_bodies, compact_nodes
from server.tools.offer import offer
from server.wire.navigation import AddNode, ClearNodes, ListBodies, ListNodes

BODIES = offer(
    [ListBodies],
    "Each body's radius, gravity, air, sphere of influence and orbit. Works in any scene.",
    compact=compact_bodies,
    pages=["bodies"],
    is_exact=True,  # Programs predict orbits from them.
    returns="`ut`, `home`, `bodies` (pressure in kPa), `next_offset`, and `terrain_altitudes` if asked. "
    "With `ore`: `surveyed`, and `ore`, each place's `abundance` from 0 to 1. See [mining](mining.md).",
)


NODES = offer(
    [ListNodes],
    "The vessel's nodes, with the orbits that follow.",
    compact=compact_nodes,
    returns="`nodes`, each with `ut`, its components, `delta_v`, `body`, `orbit` and `next_sphere`.",
)

ADD_NODE = offer(
    [AddNode],
    "Puts a node on the vessel's path. ksp_flight_plan_maneuver works out its figures.",
    returns="The `node` as `ksp_flight_maneuver_nodes` gives it, the `orbit` after it, and `node_count`.",
    verify_with="ksp_flight_maneuver_nodes",
)

CLEAR_NODES = offer(
    [ClearNodes],
    "Removes all of the vessel's nodes.",
    returns="The number `removed`.",
    verify_with="ksp_flight_maneuver_nodes",
)
