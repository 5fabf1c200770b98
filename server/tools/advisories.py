"""What a pilot should be told without asking. Each is a code and a short sentence."""

from collections.abc import Sequence
from contextlib import suppress
from weakref import WeakKeyDictionary

from server.bridge.errors import BridgeError
from server.bridge.nodes import nodes_if_any
from server.bridge.records import Telemetry
from server.mcp.jsonrpc import JsonObject
from server.tools.compact.flight import shortened
from server.tools.declaration import Context
from server.wire.flight import ReadFlightState
from server.wire.limits import FRAMES_PER_SECOND
from server.wire.navigation import ListBodies, NodeFigures

# Longer than a night in low orbit, and time enough to act.
CHARGE_HORIZON_S = 1800
LOW_CHARGE = 0.1

# The fraction of its limit at which a part is in danger.
HOT = 0.8

# How long telemetry trusts what it last learned of the plan, while nothing else happens.
PLAN_KEPT_FRAMES = 5 * FRAMES_PER_SECOND

ON_A_CONIC = ("SUB_ORBITAL", "ORBITING", "ESCAPING")


class _Known:
    """What the flight section does not hold, and costs a command to learn."""

    def __init__(self) -> None:
        self.bodies: dict[str, JsonObject] = {}
        self.as_of: object = None
        self.nodes: Sequence[NodeFigures] = ()
        self.delta_v: float | None = None


_known: WeakKeyDictionary[object, _Known] = WeakKeyDictionary()


def advisories_for(context: Context, flight: JsonObject, now: Telemetry | None = None) -> list[JsonObject]:
    """For the full state; or, given `now`, for its flight section. It never waits behind another command."""
    bridge, known = context.bridge, _known.setdefault(context.bridge, _Known())
    if "body" not in flight:
        return []
    mission = context.missions.open_mission()
    mission_need = mission.delta_v_ahead if mission else 0
    as_of = now and (now.run_id, now.event_cursor, now.frame // PLAN_KEPT_FRAMES, bridge.commands_sent, mission_need)
    with suppress(BridgeError):
        if flight["body"] not in known.bodies and flight["situation"] in ON_A_CONIC:
            known.bodies[flight["body"]] = bridge.call_aside(ListBodies(body=flight["body"])).bodies[0].to_json()
        if now is None or as_of != known.as_of:
            known.nodes, known.delta_v = nodes_if_any(bridge.call_aside), flight.get("delta_v_remaining")
            if known.delta_v is None and (known.nodes or mission_need):
                known.delta_v = bridge.call_aside(ReadFlightState()).delta_v_remaining
            known.as_of = as_of
    delta_v = flight.get("delta_v_remaining", known.delta_v)
    return advise(flight, known.bodies.get(flight["body"]), known.nodes, mission_need, delta_v)


def advise(
    flight: JsonObject,
    body: JsonObject | None,
    nodes: Sequence[NodeFigures],
    mission_need: float,
    delta_v: float | None,
) -> list[JsonObject]:
    found = (_delta_v(flight, nodes, mission_need, delta_v), _charge(flight), _periapsis(flight, body), _heat(flight))
    return [{"code": code, "message": message} for code, message in filter(None, found)]


def _delta_v(
    flight: JsonObject, nodes: Sequence[NodeFigures], mission_need: float, delta_v: float | None
) -> tuple[str, str] | None:
    # A node keeps its whole size while it is flown, and stays on the map afterwards.
    ahead = [each for each in nodes[1 if flight["requested_throttle"] else 0 :] if each.ut > flight["ut"]]
    need, plan = max((sum(each.delta_v for each in ahead), "nodes need"), (mission_need, "mission needs"))
    if delta_v is None or need <= delta_v:
        return None
    return "low_delta_v", f"The {plan} {need:.0f} m/s; {delta_v:.0f} is left."


def _charge(flight: JsonObject) -> tuple[str, str] | None:
    battery, rate = flight["resources"].get("ElectricCharge"), flight.get("charge_rate") or 0
    if not battery or not battery["capacity"]:
        return None
    share = battery["amount"] / battery["capacity"]
    if battery["amount"] < -rate * CHARGE_HORIZON_S:
        return "charge_running_down", f"Charge is at {share:.0%}: it lasts {battery['amount'] / -rate:.0f} s."
    return ("charge_running_down", f"Charge is at {share:.0%}.") if share < LOW_CHARGE and rate <= 0 else None


def _periapsis(flight: JsonObject, body: JsonObject | None) -> tuple[str, str] | None:
    periapsis, is_bound = flight["orbit"]["periapsis"], (flight["orbit"]["eccentricity"] or 0) < 1
    if flight["situation"] not in ON_A_CONIC or periapsis is None or not (is_bound or flight["vertical_speed"] < 0):
        return None
    said = f"Periapsis is {periapsis:.0f} m"
    if periapsis < 0:
        return "periapsis_in_ground", f"{said}: the path meets the ground."
    if body and body["atmosphere"] and periapsis < (depth := body["atmosphere"]["depth"]):
        return "periapsis_in_atmosphere", f"{said}; the air reaches {depth:.0f}."
    if body and periapsis < (peaks := body["highest_terrain"] or 0):
        return "periapsis_in_ground", f"{said}; the peaks reach {peaks:.0f}."
    return None


def _heat(flight: JsonObject) -> tuple[str, str] | None:
    part = flight.get("hottest_part")
    if not part or part["fraction"] < HOT:
        return None
    return "overheating", f"{shortened(part['part_id'])} is at {part['fraction']:.0%} of its limit."
