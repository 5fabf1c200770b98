"""Bodies, and nodes with the orbits that follow them."""

from typing import Any

from server.mcp.jsonrpc import JsonObject
from server.tools.compact.rows import each_row, only, shortened_to_fit, without

BODY_FIELDS = ("name", "parent", "radius", "surface_gravity", "sphere_of_influence", "rotation_period", "lowest_orbit")
BODY_ORBIT_FIELDS = ("semi_major_axis", "eccentricity", "inclination")
ORBIT_FIELDS = ("body", "apoapsis", "periapsis", "inclination", "period")
NODE_FIELDS = ("body", "ut", "prograde", "normal", "radial", "delta_v")


def compact_bodies(result: JsonObject, _room: int) -> JsonObject:
    return each_row(result, "bodies", _body)


def _body(row: JsonObject) -> JsonObject:
    air = row["atmosphere"] and without(row["atmosphere"], ("density",))
    return only(row, BODY_FIELDS) | {"atmosphere": air, "orbit": row["orbit"] and only(row["orbit"], BODY_ORBIT_FIELDS)}


def compact_nodes(result: JsonObject, room: int) -> JsonObject:
    """The last nodes are the first to lose their orbits."""
    return shortened_to_fit(_orbits(result), "nodes", lambda node: only(node, NODE_FIELDS), room, from_end=True)


def _orbits(value: Any) -> Any:
    if isinstance(value, list):
        return [_orbits(each) for each in value]
    if not isinstance(value, dict):
        return value
    return {
        name: only(each, ORBIT_FIELDS) if name == "orbit" and each else _orbits(each) for name, each in value.items()
    }
