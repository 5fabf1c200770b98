"""The state of a flight, its telemetry, and the fleet."""

from collections.abc import Mapping

from server.mcp.jsonrpc import JsonObject
from server.tools.compact.rows import each_row, only
from server.tools.parameters import Choice

# These tools have always listed its default.
STATE_DETAIL = Choice("detail", options=("full", "compact"), default="full", for_server=True)

# These keep it within 1,200 bytes, whatever the vessel and its mods.
MOST_RESOURCES = 5
LONGEST_NAME_BYTES = 20

# The fields of the compact form, each with its decimals.
FLIGHT_FIELDS = {
    **dict.fromkeys(("body", "situation", "commandable", "stage", "crew_count", "altitude", "height_agl"), 0),
    **dict.fromkeys(("pitch", "heading", "dynamic_pressure", "delta_v_remaining"), 0),
    **dict.fromkeys(("ut", "surface_speed", "vertical_speed", "angle_of_attack"), 1),
    **dict.fromkeys(("latitude", "longitude", "mass", "requested_throttle"), 2),
}
ORBIT_FIELDS = {"apoapsis": 0, "periapsis": 0, "inclination": 1, "time_to_apoapsis": 0}
VESSEL_NAMES = ("vessel_id", "name", "kind", "body", "situation", "crew")
VESSEL_FIELDS = {"latitude": 2, "longitude": 2, "distance": 0}
VESSEL_ORBIT_FIELDS = {"apoapsis": 0, "periapsis": 0, "inclination": 1}
SAMPLE_FIELDS = (
    *("situation", "stage", "altitude", "surface_speed", "vertical_speed", "pitch", "heading", "mass"),
    *("requested_throttle", "orbit"),
)
LEFT_OUT_OF_TELEMETRY = ("pace", "oldest_event_cursor")


def compact_flight(flight: JsonObject) -> JsonObject:
    # Batteries first: other resources show in the Δv.
    resources = sorted(flight.get("resources", {}).items(), key=lambda each: each[0] != "ElectricCharge")
    brief = _picked(flight, FLIGHT_FIELDS) | {
        "orbit": _picked(flight.get("orbit", {}), ORBIT_FIELDS),
        "engine_summary": _picked(flight.get("engine_summary", {}), {"ignited": 0}),
        "resources": {shortened(name): _rounded(held["amount"], 1) for name, held in resources[:MOST_RESOURCES]},
        "guidance": {name: value for name, value in flight.get("guidance", {}).items() if value is not None},
    }
    return brief | ({"more_resources": len(resources) - MOST_RESOURCES} if resources[MOST_RESOURCES:] else {})


def compact_sample(sample: JsonObject) -> JsonObject:
    brief = {name: value for name, value in sample.items() if name not in ("frame", "scene")}
    return brief | {"flight": only(compact_flight(brief["flight"]), SAMPLE_FIELDS)} if "flight" in brief else brief


def compact_fleet(result: JsonObject, _room: int) -> JsonObject:
    return each_row(result, "vessels", _vessel)


def _vessel(row: JsonObject) -> JsonObject:
    brief = {name: row[name] for name in VESSEL_NAMES} | _picked(row, VESSEL_FIELDS)
    return brief | {"orbit": _picked(row["orbit"], VESSEL_ORBIT_FIELDS)} if row["orbit"] else brief


def compact_telemetry(telemetry: JsonObject) -> JsonObject:
    brief = {name: value for name, value in telemetry.items() if name not in LEFT_OUT_OF_TELEMETRY}
    return brief | {"flight": compact_flight(brief["flight"])} if brief.get("flight") else brief


def shortened(name: str) -> str:
    return name.encode(errors="replace")[:LONGEST_NAME_BYTES].decode(errors="ignore")


def _picked(source: JsonObject, decimals: Mapping[str, int]) -> JsonObject:
    return {name: _rounded(source[name], digits) for name, digits in decimals.items() if name in source}


def _rounded(value: object, digits: int) -> object:
    if isinstance(value, float):
        return round(value, digits) + 0.0 if digits else round(value)
    return shortened(value) if isinstance(value, str) else value
