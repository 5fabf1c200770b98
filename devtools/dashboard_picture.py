"""`python -m devtools.dashboard_picture` photographs mission control on a flight to the Mun. It needs Playwright."""

import json
import os
import re
import socket
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from devtools.browser import browser_environment
from devtools.demo import CRAFT, STEPS
from devtools.mcp_client import ROOT, McpClient

IMAGES = ROOT / "docs" / "images"

# Metres above the Mun at which the descent is photographed.
DESCENT_HEIGHT = 6000


def fly_until_bound_for_the_mun(client: McpClient) -> None:
    client.call("ksp_wait_for_scene", scene="EDITOR")
    client.call("ksp_editor_apply_craft", craft=json.loads(CRAFT.read_bytes()), wait_for_completion=True)
    client.call("ksp_editor_analyze")
    client.call("ksp_mission_start", steps=STEPS, confirm=True)
    while (mission := client.call("ksp_mission_wait", timeout_s=0))["state"] == "running":
        client.call("ksp_wait_for_event", types=["flight.guidance"], timeout_s=120)
        if mission["do"] == "transfer" and client.call("ksp_flight_state").get("next_sphere"):
            return
    raise SystemExit("The mission ended before it was bound for the Mun.")


def fly_until_near_the_ground(client: McpClient) -> None:
    while (mission := client.call("ksp_mission_wait", timeout_s=0))["state"] == "running":
        flight = client.call("ksp_wait_for_event", types=["flight.guidance"], timeout_s=30)["flight"]
        if mission["do"] == "land" and flight["height_agl"] < DESCENT_HEIGHT and flight["requested_throttle"] > 0:
            return
    raise SystemExit("The mission ended before it came down to the Mun.")


def main() -> None:
    os.environ.update(browser_environment(Path(sys.executable)))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    with (
        tempfile.TemporaryDirectory() as home,
        McpClient("--sim", "--dashboard", port, environment={"KSP_MCP_HOME": home}) as client,
        sync_playwright() as playwright,
    ):
        client.open()
        fly_until_bound_for_the_mun(client)
        browser = playwright.chromium.launch(executable_path=os.environ.get("KSP_MCP_TEST_BROWSER"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(f"http://127.0.0.1:{port}/")
        expect(page.locator(".picture img")).to_have_count(2)
        page.screenshot(path=IMAGES / "dashboard.png")
        fly_until_near_the_ground(client)
        page.reload()
        page.get_by_role("button", name="Ground track").click()
        expect(page.locator("#ground .legend .below")).to_be_visible()
        expect(page.locator("#ground path.past")).to_have_attribute("d", re.compile("L.+L"))
        page.locator("#viewer").screenshot(path=IMAGES / "ground-track.png")
    print(IMAGES)


if __name__ == "__main__":
    main()
