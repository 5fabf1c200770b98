"""Builds a lander in the simulator through MCP, checks it, and flies it to the Mun and back."""

import json
import sys
import tempfile
import time

from devtools.mcp_client import ROOT, JsonObject, McpClient, ToolError
from server.dashboard.growth import PARTS_PER_SECOND

CRAFT = ROOT / "examples" / "mun_lander.json"
STEPS = [
    {"do": "launch"},
    {"do": "orbit", "altitude": 80_000},
    {"do": "transfer", "body": "Mun", "altitude": 14_000},
    {"do": "land", "latitude": 0.5, "longitude": 23.0},
    {"do": "orbit", "altitude": 14_000},
    {"do": "return"},
    {"do": "recover"},
]
FLIGHT_EVENTS = ["flight.guidance.phase_changed", "flight.stage", "flight.soi", "flight.touchdown", "scene"]

# Seconds of frames between looks at the mission when nothing happens.
LOOK_INTERVAL = 120

# For a person who watches: the clock runs this many seconds of frames, and then rests for this many real ones.
WATCHED_INTERVAL, WATCHED_REST_S = 4, 0.08

# Real seconds for which that person sees each part go on, as mission control shows it, and then the whole craft.
WATCHED_PART_S, WATCHED_CRAFT_S = 1 / PARTS_PER_SECOND, 2.0


def run(is_watched: bool = False) -> int:
    options = ["--sim", "--dashboard"] if is_watched else ["--sim"]
    with tempfile.TemporaryDirectory() as home, McpClient(*options, environment={"KSP_MCP_HOME": home}) as client:
        try:
            client.open()
            status = client.call("ksp_wait_for_scene", scene="EDITOR")
            _say(f"Connected to the {status['backend']} through MCP.")
            _hold(is_watched, "Open mission control at the address above, then press Enter.")
            build(client, is_watched)
            has_flown = _check(client) and _fly(client, is_watched)
            _hold(is_watched, "The page can replay the flight. Press Enter to end.")
            return 0 if has_flown else 1
        except (ToolError, ConnectionError) as error:
            print(f"The demo failed. {error}", file=sys.stderr)
            return 1


def _hold(is_watched: bool, prompt: str) -> None:
    if is_watched and sys.stdin.isatty():
        _say(prompt)
        sys.stdin.readline()


def build(client: McpClient, is_watched: bool) -> None:
    craft = json.loads(CRAFT.read_bytes())
    _say(f"\nBuilding {craft['name']}")
    job = client.call("ksp_editor_apply_craft", craft=craft, speed="visible")
    since = job["event_cursor"]
    while True:
        reply = client.call("ksp_wait_for_event", since=since, types=["editor.build"])
        since = reply["next_since"]
        for event in reply["events"]:
            if event["type"] != "editor.build.part_added":
                client.call("ksp_editor_job_status", job_id=job["job_id"], wait_s=1)  # A failure is raised here.
                time.sleep(WATCHED_CRAFT_S if is_watched else 0)
                return
            _say(f"  + {event['data']['part_id']:<18} {event['data']['part']}")
            time.sleep(WATCHED_PART_S if is_watched else 0)


def _check(client: McpClient) -> bool:
    validation, analysis = client.call("ksp_editor_validate"), client.call("ksp_editor_analyze")
    _say(f"\nChecking: {analysis['part_count']} parts, {analysis['total_mass']:.2f} t")
    for stage in analysis["stages"]:
        if stage["engines"]:
            _say(
                f"  stage {stage['stage']}: {stage['delta_v_vacuum']:5.0f} m/s, "
                f"TWR {stage['twr_sea_level']:.2f} at sea level and {stage['twr_vacuum']:.2f} in vacuum, "
                f"{stage['burn_time']:.0f} s"
            )
    errors = validation["errors"] + analysis["errors"]
    for finding in errors + validation["warnings"] + analysis["warnings"]:
        _say(f"  {finding['code']}: {finding['message']}")
    return not errors


def _fly(client: McpClient, is_watched: bool) -> bool:
    started, since = time.monotonic(), client.call("ksp_status")["event_cursor"]
    mission = client.call("ksp_mission_start", steps=STEPS, confirm=True)
    _say(f"\nFlying to the Mun and back: about {mission['delta_v_needed']} m/s, {mission['delta_v_margin']} to spare")
    interval, rest_s = (WATCHED_INTERVAL, WATCHED_REST_S) if is_watched else (LOOK_INTERVAL, 0)
    while mission["state"] == "running":
        time.sleep(rest_s)
        reply = client.call("ksp_wait_for_event", since=since, types=FLIGHT_EVENTS, timeout_s=interval)
        since, news = reply["next_since"], ", ".join(dict.fromkeys(map(_headline, reply["events"])))
        if (flight := reply["flight"]) and news:
            _say(
                f"  T+{flight['ut']:6.0f} s {flight['body']:<6} {flight['altitude'] / 1000:8.1f} km "
                f"{flight['surface_speed']:5.0f} m/s  {news}"
            )
        mission = client.call("ksp_mission_wait", timeout_s=0)
    _say("")
    for step in mission["steps"]:
        _say(f"  {step['do']:<9} {step['state']:<10} {_evidence(step)}".rstrip())
    if mission["state"] != "succeeded":
        stop = mission.get("decision", mission)
        _say(f"\nThe mission stopped: {stop.get('message') or stop['reason']} {stop['hint']}")
        return False
    crew = ", ".join(mission["steps"][-1]["crew"])
    _say(f"\n{crew} is home, on {mission['delta_v']:.0f} m/s. The flight took {time.monotonic() - started:.1f} s.")
    return True


def _headline(event: JsonObject) -> str:
    data = event["data"]
    headlines = {
        "flight.guidance.phase_changed": str(data.get("phase")).replace("_", " "),
        "flight.stage.changed": f"stage {data.get('stage')}",
        "flight.soi.changed": f"in the sphere of {data.get('body')}",
        "scene.changed": "on the pad",
    }
    return headlines.get(event["type"], str(event["type"]).removeprefix("flight."))


def _evidence(step: JsonObject) -> str:
    if orbit := step.get("orbit"):
        return f"{orbit['apoapsis'] / 1000:.1f} x {orbit['periapsis'] / 1000:.1f} km round {step['body']}"
    if contact := step.get("touchdown"):
        miss = f", {contact['miss_distance']:.0f} m from the spot" if "miss_distance" in contact else ""
        return f"down on {step['body']} at {-contact['vertical_speed']:.1f} m/s{miss}"
    return ", ".join(step.get("crew", ()))


def _say(text: str) -> None:
    print(text, flush=True)
