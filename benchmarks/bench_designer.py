"""Designs a launcher for each of 20 payloads through MCP, and flies it to orbit under scatter."""

import io
import sys
import tempfile
import time

from devtools.mcp_client import JsonObject, McpClient

ALTITUDE = 80_000

# Tonnes, evenly spaced in ratio from 0.1 to 40.
PAYLOADS = [float(f"{0.1 * 400 ** (step / 19):.2g}") for step in range(20)]

# Tonnes for which the cheapest launcher is asked for too.
CHEAP_PAYLOADS = (5, 7, 10, 15, 20, 30, 40)


def fly_to_orbit(client: McpClient) -> tuple[JsonObject, JsonObject]:
    """Launches the editor's craft. Returns how guidance ended, and the flight's state."""
    client.call("ksp_editor_launch", confirm=True)
    client.call("ksp_wait_for_scene", scene="FLIGHT")
    guidance = client.call("ksp_flight_guidance_start", profile="orbit", target_apoapsis=ALTITUDE, confirm=True)
    while guidance["state"] == "running":
        guidance = client.call("ksp_flight_guidance_status", wait_s=40)
    return guidance, client.call("ksp_flight_state")


def measure(payload: float, seed: int, **wish: object) -> str:
    """One row of the table. Each has a fresh server and simulator, so its time includes loading both's code."""
    with (
        tempfile.TemporaryDirectory() as home,
        McpClient("--sim", "--seed", str(seed), environment={"KSP_MCP_HOME": home}) as client,
    ):
        client.open()
        client.call("ksp_wait_for_scene", scene="EDITOR")
        started = time.perf_counter()
        design = client.call("ksp_editor_design", payload_mass=payload, **wish)
        seconds = time.perf_counter() - started
        client.call("ksp_editor_apply_craft", craft=design["craft"], speed="fast", wait_for_completion=True)
        is_valid = client.call("ksp_editor_validate")["valid"]
        guidance, state = fly_to_orbit(client)
    orbit = state["orbit"]
    reached = f"{orbit['periapsis'] / 1000:.1f} by {orbit['apoapsis'] / 1000:.1f}"
    return (
        f"| {payload:g} | {seconds:.2f} | {design['total_mass']:.1f} | {design['total_cost']:,} "
        f"| {design['total_cost'] / payload:,.0f} "
        f"| {design['part_count']} | {'yes' if is_valid else 'no'} | {len(design['warnings'])} | {seed} "
        f"| {reached if guidance['state'] == 'succeeded' else guidance['state']} | {state['delta_v_remaining']:,.0f} |"
    )


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    print(
        "| Payload (t) | Design (s) | Mass (t) | Cost | A tonne "
        "| Parts | Valid | Warnings | Seed | Orbit (km) | Δv left (m/s) |"
    )
    print("|--:|--:|--:|--:|--:|--:|---|--:|--:|---|--:|")
    for seed, payload in enumerate(PAYLOADS, start=1):
        print(measure(payload, seed), flush=True)
    print("| With `minimize: cost` |")
    for seed, payload in enumerate(CHEAP_PAYLOADS, start=1):
        print(measure(payload, seed, minimize="cost"), flush=True)


if __name__ == "__main__":
    main()
