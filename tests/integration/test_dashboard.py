"""Mission control in headless Chromium, beside the real server and simulator. `python dev.py test` finds a browser."""

import http.client
import json
import os
import re
import shutil
import socket
import time
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.bench_editor import rocket
from devtools.demo import STEPS
from devtools.mcp_client import ROOT, TIMEOUT_S
from server.bridge import endpoint
from server.bridge.client import Bridge
from tests.integration.support import running

TOKEN = "open-sesame"
MARKUP = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        program = os.environ.get("KSP_MCP_TEST_BROWSER") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """A script's error, a breach of the content policy or a request to another host fails the test."""
    with closing(browser.new_page(viewport={"width": 1440, "height": 900})) as page:
        faults = []
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: urlsplit(request.url).hostname != "127.0.0.1" and faults.append(request.url))
        yield page
        assert faults == []


@pytest.fixture
def start(monkeypatch):
    monkeypatch.setenv("KSP_MCP_TOKEN", TOKEN)
    with ExitStack() as processes:
        yield lambda *command: processes.enter_context(running(*command))


@pytest.fixture
def watched(start, connect, page, monkeypatch):
    """A client whose game is on the page, through a dashboard in a process of its own."""

    def watch(*options):
        port = json.loads(start("sim", "--port", "0", *options)[1])["port"]
        monkeypatch.setenv("KSP_MCP_URL", f"http://127.0.0.1:{port}")
        page.goto(start("dashboard", "--port", "0")[1].split()[-1])
        client = connect()
        client.call("ksp_wait_for_scene", scene="EDITOR")
        return client

    return watch


@pytest.fixture
def beside(connect, page, capfd):
    """A client whose own server has the simulator and the page."""
    client = connect("--sim", "--dashboard", "0")
    page.goto(re.search(r"http://\S+", capfd.readouterr().err)[0])
    return client


def build(client, example="mun_lander", **changes):
    craft = json.loads((ROOT / "examples" / f"{example}.json").read_bytes()) | changes
    client.call("ksp_wait_for_scene", scene="EDITOR")
    client.call("ksp_editor_apply_craft", craft=craft, wait_for_completion=True)


def climb(client):
    build(client, "orbiter")
    client.call("ksp_editor_launch", confirm=True)
    client.call("ksp_wait_for_scene", scene="FLIGHT")
    client.call("ksp_flight_guidance_start", profile="ascent", confirm=True)
    client.call("ksp_watch", duration_s=20, interval_s=20)


def figure(page, label, panel="#instruments"):
    return page.locator(f"{panel} dt:text-is('{label}') + dd")


def picture_of(page, panel="#view"):
    return page.request.get(page.url + page.locator(f"{panel} img").get_attribute("src")).text()


def command(name, **arguments):
    with closing(Bridge(endpoint.find(os.environ))) as bridge:
        return bridge.command(name, arguments, time.monotonic() + TIMEOUT_S)


def test_the_page_shows_a_careers_balance_and_its_active_contracts(beside, page):
    beside.call("ksp_wait_for_scene", scene="EDITOR")
    expect(page.locator("#link")).to_have_text("Live")
    expect(page.locator("#career")).to_be_hidden()
    beside.call("ksp_game", action="new_game", name="Career")
    expect(figure(page, "Funds", "#balance")).to_have_text("25,000")
    first = beside.call("ksp_career", action="contracts")["contracts"][0]
    beside.call("ksp_career", action="accept", name=first["id"])
    expect(page.locator("#contracts")).to_contain_text(f"{first['goal']}0 of 1 condition met")
    expect(figure(page, "Funds", "#balance")).to_have_text(f"{25_000 + first['advance']:,.0f}")


def test_the_page_says_that_a_parked_mission_holds_the_clock(beside, page):
    launch = {"do": "launch", "craft": str(ROOT / "examples" / "orbiter.json")}
    beside.call("ksp_mission_start", steps=[launch, {"do": "wait", "until_ut": 100_000}], park=True, confirm=True)
    assert beside.call("ksp_mission_wait")["state"] == "parked"
    expect(page.locator("#parked")).to_contain_text("Goes on in 27:")
    beside.call("ksp_flight_warp", to_ut=200_000)
    assert beside.call("ksp_wait_for_event", types=["game.paused"], timeout_s=600)["paused_by"] == "mission_due"
    expect(page.locator("#parked")).to_contain_text("Due")
    expect(page.locator("#link")).to_have_text("Paused")


def test_the_page_follows_a_mission_to_the_mun_and_replays_it(beside, page):
    expect(page.locator("#problem")).to_contain_text("first call starts it")
    build(beside)
    expect(page.locator("#stages-total")).to_contain_text("m/s")
    beside.call("ksp_mission_start", steps=STEPS[:4], confirm=True)
    since = beside.call("ksp_status")["event_cursor"]
    while not (reply := beside.call("ksp_wait_for_event", since=since, types=["flight.soi"], timeout_s=600))["events"]:
        since = reply["next_since"]
    expect(page.locator("#situation")).to_contain_text("Mun")
    expect(page.locator("#steps li.succeeded")).to_have_text(
        [re.compile("^Launch"), re.compile("^Orbit.*round Kerbin")]
    )
    expect(page.locator("#steps li.running")).to_contain_text("Transfer to Mun")
    expect(page.locator("#resources")).to_contain_text("Liquid fuel")
    expect(page.locator("#view img")).to_have_attribute("src", re.compile("trajectory"))
    assert "Mun" in picture_of(page)

    while (mission := beside.call("ksp_mission_wait"))["state"] == "running":
        pass
    assert mission["state"] == "succeeded"
    expect(page.locator("#situation")).to_have_text(re.compile(r"^Mun · landed · \w+$"))
    expect(page.locator("#mission-state")).to_have_text("Succeeded")
    expect(page.locator("#steps li.succeeded").last).to_contain_text("Down on Mun")
    expect(page.locator("#calls li").first).to_contain_text("ksp_mission_wait")
    spent = beside.call("ksp_flight_state")["delta_v_spent"]
    expect(figure(page, "Δv spent")).to_have_text(f"{spent:,.0f} m/s")

    page.select_option("#flights", "1")
    expect(page.locator("#replay-event")).to_contain_text("Kerbin")
    page.click("#play")
    expect(figure(page, "Altitude", "#replay")).to_contain_text("km")
    page.locator("#moment").press("End")
    expect(page.locator("#replay-event")).to_contain_text("Mun")
    expect(figure(page, "Δv spent", "#replay")).to_have_text(f"{spent:,.0f} m/s")


def test_stop_ends_guidance_and_pauses_while_every_wait_is_taken(watched, page):
    client = watched("--pace", "realtime")
    build(client, "orbiter")
    page.click("#stop")
    expect(page.locator("#stop-result")).to_contain_text("Nothing is flying")
    client.call("ksp_editor_launch", confirm=True)
    client.call("ksp_wait_for_scene", scene="FLIGHT")
    client.call("ksp_flight_guidance_start", profile="ascent", confirm=True)
    wait = {"since": client.call("ksp_status")["event_cursor"], "types": ["game.paused"], "timeout_s": 40}
    waits = [client.start_call("ksp_wait_for_event", **wait) for _ in range(4)]
    expect(page.locator("#situation")).to_have_text("Kerbin · flying · Shores")
    page.click("#stop")
    expect(page.locator("#stop-result")).to_contain_text("Guidance is off and the game is paused")
    expect(page.locator("#link")).to_have_text("Paused")
    assert [client.finish_call(each)["events"][0]["type"] for each in waits] == ["game.paused"] * 4
    assert client.call("ksp_status")["paused"]
    assert client.call("ksp_flight_guidance_status")["state"] == "stopped"


def test_a_mission_that_is_stopped_shows_its_decision_and_can_go_on(watched, page):
    client = watched()
    build(client, "orbiter")
    since = client.call("ksp_status")["event_cursor"]
    client.call("ksp_mission_start", steps=STEPS[:2], confirm=True)
    assert client.call("ksp_wait_for_event", since=since, types=["flight.liftoff"])["events"]
    page.click("#stop")
    expect(page.locator("#stop-result")).to_contain_text("Guidance is off")
    mission = client.call("ksp_mission_wait")
    expect(page.locator("#decision p").first).to_have_text(mission["decision"]["message"])
    client.call("ksp_mission_control", action="resume", revision=mission["revision"])
    assert client.call("ksp_mission_wait")["state"] == "succeeded"
    expect(page.locator("#decision")).to_be_hidden()


def test_a_mission_that_is_stopped_while_it_builds_does_not_launch_until_it_is_resumed(watched, page):
    client = watched("--pace", "realtime")
    client.call("ksp_editor_apply_craft", craft=rocket(400), speed="visible")  # The launch waits behind it.
    launch = {"do": "launch", "craft": str(ROOT / "examples" / "orbiter.json")}
    client.call("ksp_mission_start", steps=[launch], confirm=True)
    page.click("#stop")
    expect(page.locator("#stop-result")).to_contain_text("told to stop")
    mission = client.call("ksp_mission_wait")
    assert (mission["state"], client.call("ksp_status")["scene"]) == ("needs_decision", "EDITOR")
    expect(page.locator("#decision")).to_contain_text("Stop was pressed")
    client.call("ksp_mission_control", action="resume", revision=mission["revision"])
    assert client.call("ksp_mission_wait")["state"] == "succeeded"


def test_watching_leaves_the_clock_standing_and_only_the_page_can_stop_the_flight(beside, page):
    climb(beside)
    before = beside.call("ksp_flight_state")
    expect(figure(page, "Altitude")).to_have_text(f"{before['altitude']:,.0f} m")
    address = urlsplit(page.url).netloc
    ours = {"Origin": f"http://{address}", "X-Mission-Control": "stop"}
    renamed = {"Host": address.replace("127.0.0.1", "other.example")}
    for method, path, headers, status in (
        ("POST", "/api/stop", {}, 403),
        ("POST", "/api/stop", ours | {"Origin": "http://other.example"}, 403),
        ("POST", "/api/stop", ours | {"Origin": "null"}, 403),
        ("POST", "/api/stop", ours | renamed | {"Origin": f"http://{renamed['Host']}"}, 403),
        ("OPTIONS", "/api/stop", ours, 501),
        ("GET", "/api/stop", ours, 404),
        ("GET", "/api/state", renamed, 403),
        ("GET", "/../site.py", {}, 404),
        ("GET", "/api/flights/99", {}, 404),
    ):
        with closing(http.client.HTTPConnection(address, timeout=TIMEOUT_S)) as connection:
            connection.request(method, path, headers=headers)
            assert connection.getresponse().status == status, (method, path, headers)
    for _ in range(5):
        page.wait_for_event("response")
    assert beside.call("ksp_flight_state") == before
    assert before["guidance"]["state"] == "running"


def test_a_large_craft_is_seen_to_grow_and_its_figures_fit(watched, page):
    client = watched("--pace", "realtime")
    job = client.call("ksp_editor_apply_craft", craft=rocket(320), speed="visible")
    expect(page.locator("#activity")).to_have_text(re.compile(rf"Building: \d+ of {job['total']} parts"))
    begun = picture_of(page)
    expect(page.locator("#activity")).to_have_text(f"{job['total']} parts")
    assert picture_of(page).count("<path") > begun.count("<path")
    expect(page.locator("#stages .gauge")).to_have_count(5)
    client.call("ksp_editor_launch", confirm=True, force=True)
    expect(page.locator("#resources")).to_contain_text("Monopropellant")
    assert page.locator("#resources span").evaluate_all("all => all.every(it => it.scrollWidth <= it.clientWidth)")


def test_names_calls_and_decisions_stay_text(watched, page, tmp_path):
    client = watched()
    craft = json.loads((ROOT / "examples" / "minimal_rocket.json").read_bytes()) | {"name": "<script>"}
    (tmp_path / "craft.json").write_text(json.dumps(craft))
    client.call("ksp_editor_load", path=str(tmp_path / "craft.json"), wait_for_completion=True)
    expect(page.locator("#situation")).to_have_text("<script>")
    assert ">&lt;script&gt;</text>" in picture_of(page)

    client.call("ksp_editor_new", name=MARKUP, description=TOKEN)
    expect(page.locator("#calls li").first).to_contain_text("<script>window.ran")
    assert TOKEN not in page.request.get(f"{page.url}api/state").text()

    steps = [{"step": {"do": "ask", "message": MARKUP}, "state": "needs_decision"}]
    decision = {"cause": "asked", "message": MARKUP, "facts": {"altitude": 14000}, "options": ["resume", "cancel"]}
    record = {"mission_id": "7", "state": "needs_decision", "step": 0, "steps": steps, "decision": decision}
    command("ksp_mission_lease", action="acquire", mission_id="7", record=record)
    expect(page.locator("#decision p")).to_have_text([MARKUP, "Its options: resume, cancel"])
    expect(page.locator("#decision small")).to_have_text("altitude 14.0 km")
    expect(page.locator("#steps")).to_contain_text(MARKUP)
    assert page.locator("body script, [onerror]").count() == 0
    assert page.evaluate("window.ran") is None


def test_the_page_says_what_is_gone_and_goes_on_when_it_is_back(start, page, monkeypatch):
    simulator, line = start("sim", "--port", "0")
    port = str(json.loads(line)["port"])
    monkeypatch.setenv("KSP_MCP_URL", f"http://127.0.0.1:{port}")
    dashboard, line = start("dashboard", "--port", "0")
    page.goto(line.split()[-1])
    for process, again, state in (
        (simulator, ("sim", "--port", port), "No game"),
        (dashboard, ("dashboard", "--port", str(urlsplit(page.url).port)), "No dashboard"),
    ):
        expect(page.locator("#link")).to_have_text("Live")
        process.terminate()
        process.wait(TIMEOUT_S)
        expect(page.locator("#link")).to_have_text(state)
        expect(page.locator("#problem")).to_contain_text("goes on when")
        start(*again)
        expect(page.locator("#link")).to_have_text("Live")
        expect(page.locator("#problem")).to_be_hidden()


def test_a_port_that_is_taken_is_refused_with_the_reason(start, capfd):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert start("dashboard", "--port", str(port))[0].wait(TIMEOUT_S) == 1
    assert f"cannot listen on port {port}" in capfd.readouterr().err
