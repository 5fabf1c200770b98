"""Mission control in headless Chromium, beside the real server and simulator. `python dev.py test` finds a browser."""

import http.client
import json
import re
import signal
import socket
import sqlite3
import sys
import zipfile
from contextlib import ExitStack, closing, contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.bench_editor import rocket
from benchmarks.campaign.flight import fly_steps
from benchmarks.harness import simulator as harness
from devtools import demo
from devtools.demo import STEPS
from devtools.mcp_client import ROOT, TIMEOUT_S
from server.bridge.home import home_folder
from server.dashboard.game_link import running_game
from server.dashboard.site import Site
from server.dashboard.web import Dashboard
from tests.integration.browser_support import (
    AMBER,
    GREEN,
    MARKUP,
    PHONE,
    assert_readable,
    chromium,
    example,
    figure,
    picture_of,
    show,
    strict_page,
)
from tests.integration.mission_support import ASK, FERRY, IN_ORBIT, NEAR_STATION, answer, write_scenario
from tests.integration.support import running

TOKEN = "open-sesame"
LONG_NAME = "W" * 60 + " of the " + "Kerbin Space Programme, " * 2 + "M" * 12


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with strict_page(browser) as page:
        yield page


@pytest.fixture
def start(monkeypatch):
    monkeypatch.setenv("KSP_MCP_TOKEN", TOKEN)
    with ExitStack() as processes:
        yield lambda *command: processes.enter_context(running(*command))


@contextmanager
def served(page, home):
    """A dashboard in this process, with the page open on it."""
    dashboard = Dashboard(Site(running_game, home), 0)
    with dashboard.in_background():
        page.goto(dashboard.url)
        yield


@pytest.fixture
def no_game(monkeypatch):
    """The game is looked for at a port that is held, where nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        monkeypatch.setenv("KSP_MCP_URL", f"http://127.0.0.1:{held.getsockname()[1]}")
        yield


@pytest.fixture
def simulate(start, monkeypatch, tmp_path):
    """Starts a simulator of its own process, in flight if it is given vessels."""

    def start_simulator(*options, vessels=()):
        scenario = ("--scenario", write_scenario(tmp_path, *vessels)) if vessels else ()
        _, greeting = start("sim", "--port", "0", *options, *scenario)
        monkeypatch.setenv("KSP_MCP_URL", f"http://127.0.0.1:{json.loads(greeting)['port']}")

    return start_simulator


@pytest.fixture
def watched(simulate, connect, page):
    """A client whose game is on the page, through a dashboard that is not its server's."""
    with ExitStack() as dashboards:

        def watch(*options, vessels=(), scene=None):
            simulate(*options, vessels=vessels)
            client = connect()
            client.call("ksp_wait_for_scene", scene=scene or ("FLIGHT" if vessels else "EDITOR"))
            dashboards.enter_context(served(page, home_folder()))
            return client

        yield watch


@pytest.fixture
def beside(connect, page, capfd):
    """A client whose own server has the simulator and the page."""
    client = connect("--sim", "--dashboard", "0")
    page.goto(re.search(r"http://\S+", capfd.readouterr().err)[0])
    return client


@contextmanager
def out_of_sight(page):
    """The page reads nothing while a long flight is flown, which would only cost time."""
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    yield
    page.evaluate("delete document.hidden")


def build(client, name="mun_lander", /, **changes):
    client.call("ksp_wait_for_scene", scene="EDITOR")
    client.call("ksp_editor_apply_craft", craft=example(name, **changes), wait_for_completion=True)


def climb(client):
    build(client, "orbiter")
    client.call("ksp_editor_launch", confirm=True)
    client.call("ksp_wait_for_scene", scene="FLIGHT")
    client.call("ksp_flight_guidance_start", profile="ascent", confirm=True)
    client.call("ksp_watch", duration_s=20, interval_s=20)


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
    with out_of_sight(page):
        while not (reply := beside.call("ksp_wait_for_event", since=since, types=["flight.soi"], timeout_s=600))[
            "events"
        ]:
            since = reply["next_since"]
    expect(page.locator("#situation")).to_contain_text("Mun")
    expect(page.locator("#steps li.succeeded")).to_have_text(
        [re.compile("^Launch"), re.compile("^Orbit.*round Kerbin")]
    )
    expect(page.locator("#steps li.running")).to_contain_text("Transfer to Mun")
    expect(page.locator("#resources")).to_contain_text("Liquid fuel")
    expect(page.locator("#view img")).to_have_attribute("src", re.compile("trajectory"))
    assert "Mun" in picture_of(page)
    assert_readable(page, "#view", "#inset")

    with out_of_sight(page):
        while (mission := beside.call("ksp_mission_wait"))["state"] == "running":
            pass
    assert mission["state"] == "succeeded"
    expect(page.locator("#situation")).to_have_text(re.compile(r"^Mun · landed · [\w ]+$"))
    biome = page.locator("#situation").inner_text().split(" · ")[-1]
    expect(page.locator("#ground .legend .below")).to_have_text(biome)
    expect(page.locator("#mission-state")).to_have_text("Succeeded")
    expect(page.locator("#steps li.succeeded").last).to_contain_text("Down on Mun")
    expect(page.locator("#calls li").first).to_contain_text("ksp_mission_wait")
    spent = beside.call("ksp_flight_state")["delta_v_spent"]
    expect(figure(page, "Δv spent")).to_have_text(f"{spent:,.0f} m/s")

    expect(page.locator("#recording")).to_be_hidden()
    page.click("#flights a")
    expect(page.locator("#replay-event")).to_contain_text("Kerbin")
    expect(page.locator("#replay-ground .legend .below")).to_have_text("Shores")
    expect(page.locator("#verdict")).to_be_hidden()
    page.click("#play")
    expect(figure(page, "Altitude", "#replay")).not_to_have_text(figure(page, "Altitude", "#replay").inner_text())
    page.locator("#moment").press("End")
    expect(page.locator("#replay-event")).to_contain_text("Mun")
    expect(figure(page, "Δv spent", "#replay")).to_have_text(f"{spent:,.0f} m/s")
    expect(page.locator("#replay-ground .legend .below")).to_have_text(biome)


def assert_notice_of_stop_goes_at_once(page):
    """With the first readings of the game that has been resumed, and not when some time has passed."""
    expect(page.locator("#link")).to_have_text("Live")
    for _ in range(2):
        page.wait_for_event("request", lambda request: request.url.endswith("/api/state"))
    assert page.locator("#stop-result").is_hidden()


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

    page.click("#stop")
    expect(page.locator("#stop-result")).to_contain_text("the game is paused")
    client.call("ksp_game", action="resume")
    assert_notice_of_stop_goes_at_once(page)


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
    page.reload()
    expect(page.locator("#stop-result")).to_contain_text("the game is paused")
    client.call("ksp_mission_control", action="resume", revision=mission["revision"])
    assert_notice_of_stop_goes_at_once(page)
    expect(page.locator("#decision")).to_be_hidden()
    assert client.call("ksp_mission_wait")["state"] == "succeeded"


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
    expect(page.locator("#view")).to_have_attribute("data-empty", "The editor is empty")
    job = client.call("ksp_editor_apply_craft", craft=rocket(320), speed="visible")
    expect(page.locator("#activity")).to_have_text(re.compile(rf"Building: \d+ of {job['total']} parts"))
    begun = picture_of(page)
    expect(page.locator("#activity")).to_have_text(f"{job['total']} parts")
    expect(page.locator("#course")).to_contain_text("Mass")
    assert picture_of(page).count("<path") > begun.count("<path")
    expect(page.locator("#stages .gauge")).to_have_count(5)
    client.call("ksp_editor_launch", confirm=True, force=True)
    expect(page.locator("#resources")).to_contain_text("Monopropellant")
    assert_readable(page)


def test_the_demos_craft_is_seen_to_grow_though_the_simulator_builds_it_at_once(beside, page):
    beside.call("ksp_wait_for_scene", scene="EDITOR")
    expect(page.locator("#view")).to_have_attribute("data-empty", "The editor is empty")
    page.evaluate("""() => {
      window.seen = { counts: [], pictures: 0 };
      const [activity, view] = ["activity", "view"].map((id) => document.getElementById(id));
      new MutationObserver(() => seen.counts.push(activity.textContent)).observe(activity, { childList: true });
      new MutationObserver(() => seen.pictures++).observe(view, { childList: true });
    }""")
    demo.build(beside, is_watched=True)
    expect(page.locator("#activity")).to_have_text("32 parts")
    seen = page.evaluate("seen")
    counts = [int(re.search(r"\d+", each)[0]) for each in seen["counts"]]
    assert counts == sorted(counts) and counts[0] == 1
    assert len(counts) >= 3 and seen["pictures"] >= 2


def test_names_calls_and_decisions_stay_text(watched, page, tmp_path):
    client = watched()
    (tmp_path / "craft.json").write_text(json.dumps(example("minimal_rocket", name="<script>")))
    client.call("ksp_editor_load", path=str(tmp_path / "craft.json"), wait_for_completion=True)
    expect(page.locator("#situation")).to_have_text("<script>")
    assert "<title>&lt;script&gt;:" in picture_of(page)

    client.call("ksp_editor_new", name=MARKUP, description=TOKEN)
    expect(page.locator("#calls li").first).to_contain_text("<script>window.ran")
    assert TOKEN not in page.request.get(f"{page.url}api/state").text()

    launch = {"do": "launch", "craft": example("minimal_rocket", name=MARKUP)}
    fly_steps(client, [launch, {"do": "wait", "seconds": 3}, {"do": "ask", "message": MARKUP}])
    expect(page.locator("#decision p")).to_have_text([MARKUP, "Its options: resume, replace, cancel"])
    expect(page.locator("#steps li").first.locator("span")).to_have_text(f"Launch {MARKUP}")
    assert len(page.locator("#steps li").first.inner_text()) < len(MARKUP) + 40
    show(page, "Fleet")
    expect(page.locator("#vessels")).to_contain_text(MARKUP)
    assert "<script" not in picture_of(page, "#fleet-map")

    def assert_inert():
        expect(page.locator("#replay-name")).to_have_text(f"1. {MARKUP}")
        assert page.locator("body script, [onerror]").count() == 0
        assert page.evaluate("window.ran") is None

    page.click("#flights a")
    assert_inert()
    with running("dashboard", "--export", tmp_path / "replays.html") as (_, greeting):
        page.goto(greeting.split()[-1])
    assert_inert()


def test_a_long_name_and_a_flight_are_readable_on_a_phone_with_the_decision_first(watched, page):
    client = watched()
    build(client, "orbiter", name=LONG_NAME)
    expect(page.locator("#situation")).to_have_text(LONG_NAME)
    assert_readable(page, "#view")
    page.set_viewport_size(PHONE)
    assert_readable(page, "#view")

    steps = [{"do": "launch"}, {"do": "hop", "altitude": 3000}, {"do": "ask", "message": LONG_NAME * 3}, {"do": "land"}]
    with out_of_sight(page):
        fly_steps(client, steps)
    expect(page.locator("#craft-name")).to_have_text(LONG_NAME)
    expect(page.locator("#decision p").first).to_have_text(LONG_NAME * 3)
    assert page.locator("#decision").bounding_box()["y"] < 100
    assert_readable(page, "#view", "#inset")
    assert min(map(float, re.findall(r'font-size="([\d.]+)"', picture_of(page) + picture_of(page, "#inset")))) >= 12
    show(page, "Ground track")
    page.click("#flights a")
    expect(page.locator("#chart svg")).to_be_visible()
    expect(page.locator("#ground .legend")).to_contain_text("Water")
    assert_readable(page)
    page.set_viewport_size({"width": 1200, "height": 800})
    assert_readable(page, "#inset")


def test_a_landing_that_misses_or_loses_parts_has_a_warning_and_no_green_tick(watched, page):
    client = watched(vessels=[IN_ORBIT | {"orbit": {"periapsis": 80_000}}])
    steps = [
        {"do": "wait", "seconds": 2},
        {"do": "wait", "seconds": 2},
        {"do": "return", "latitude": 40, "longitude": 10},
    ]
    with out_of_sight(page):
        miss = fly_steps(client, steps)["steps"][-1]["touchdown"]["miss_distance"]
    expect(page.locator("#steps li.succeeded").last).to_contain_text(f"{miss:,.0f} m from the spot")
    expect(page.locator("#mission-state i")).to_have_css("color", GREEN)

    # As the journal would have it, had parts broken off in the second wait, and had the capsule then missed.
    missed = "It missed the chosen place by 161000 m. It could not make up for the air that it met."
    with closing(sqlite3.connect(home_folder() / "journal.sqlite")) as journal, journal:
        loss = "SELECT 1, ut - 1, 'flight.part_lost', ? FROM steps WHERE position = 1"
        journal.execute(f"INSERT INTO events {loss}", [json.dumps({"lost": 2})])
        journal.execute("UPDATE steps SET evidence = json_set(evidence, '$.warning', ?) WHERE position = 2", [missed])
    expect(page.locator("#mission-state")).to_have_text("Succeeded, with warnings")
    expect(page.locator("#steps li").last).to_have_css("color", AMBER)
    expect(page.locator("#steps small.warning")).to_have_text(["It lost 2 parts.", missed])
    expect(page.locator("#steps li.succeeded")).to_have_count(1)
    page.click("#flights a")
    expect(page.locator("#verdict")).to_contain_text(missed)


def test_a_mission_that_leaves_its_crew_behind_keeps_that_warning_once_it_has_ended(watched, page):
    client = watched(vessels=[IN_ORBIT, FERRY])
    (warning,) = fly_steps(client, [{"do": "wait", "seconds": 2}, {"do": "switch", "vessel": "Ferry"}])["warnings"]
    expect(page.locator("#mission-state")).to_have_text("Succeeded, with warnings")
    expect(page.locator("#setbacks")).to_have_text(warning)


def test_a_crash_is_told_whole_as_it_happens_in_its_replay_and_in_a_file(watched, page, tmp_path):
    client = watched()
    build(client, "rockets/too_little_delta_v")
    client.call("ksp_editor_launch", confirm=True)
    client.call("ksp_wait_for_scene", scene="FLIGHT")
    since = client.call("ksp_flight_guidance_start", profile="orbit", confirm=True)["event_cursor"]
    client.call("ksp_watch", duration_s=10, interval_s=10)
    page.click("#flights a")
    expect(page.locator("#replay-log")).to_contain_text("Lift-off")

    def fly_until(event):
        with out_of_sight(page):
            while not client.call("ksp_wait_for_event", since=since, types=[event], timeout_s=600)["events"]:
                pass

    fly_until("flight.guidance.finished")
    expect(page.locator("#flight-warning")).to_contain_text("too little delta-v")
    fuel = page.locator("#resources .gauge", has_text="Liquid fuel").locator("span")
    expect(fuel.last).to_have_text("0")
    expect(fuel.last).to_have_css("color", AMBER)
    fly_until("flight.vessel_lost")
    expect(page.locator("#flight-warning")).to_contain_text("The vessel was lost.")

    def assert_told_whole():
        expect(page.locator("#replay-outcome")).to_have_text("Lost")
        expect(page.locator("#replay-log")).to_contain_text(
            re.compile("Flame-out.*Guidance failed.*Lost \\d+ part.*destroyed")
        )
        expect(page.locator("#verdict p")).to_have_text(
            [re.compile(each) for each in ("too little delta-v", "by heat", "hit the ground")]
        )
        page.locator("#moment").press("End")
        expect(page.locator("#replay-log .present")).to_contain_text(["Lost", "destroyed"])
        expect(page.locator("#replay-ground .legend")).to_contain_text("Water")

    page.get_by_text("Watch its replay").click()
    assert_told_whole()  # The replay that was opened at lift-off has grown.
    with running("dashboard", "--home", home_folder(), "--export", tmp_path / "crash.html") as (_, greeting):
        page.goto(greeting.split()[-1] + "#flight=1")
    assert_told_whole()
    expect(page.locator("#stop")).to_be_hidden()


def test_a_missions_rendezvous_shows_its_target_and_that_orbit_by_name(watched, page):
    client = watched(vessels=[FERRY, NEAR_STATION])
    station = client.call("ksp_flight_vessels", vessel="Station")["vessels"][0]["vessel_id"]
    client.call("ksp_mission_start", steps=[{"do": "rendezvous", "target": station}], confirm=True)
    expect(page.locator("#target")).to_contain_text("Target: Station · 150.0 km by 150.0 km round Kerbin · 131 m away")
    expect(page.locator("#steps li.running span")).to_have_text("Rendezvous with Station")
    assert ">Station</text>" in picture_of(page)
    assert client.call("ksp_mission_wait")["state"] == "succeeded"
    expect(page.locator("#steps li.succeeded")).to_have_text(re.compile(r"^Rendezvous with Station\d+ m away"))
    assert station not in page.locator("#mission").inner_text()


def test_the_story_outlasts_an_answer_a_new_mission_its_server_and_its_simulator(watched, page, connect, simulate):
    client = watched(vessels=[IN_ORBIT])
    absent = {"do": "part_action", "part_id": "pod", "action": "Make the tea, and " + "then " * 8 + "wash up"}
    cause = fly_steps(client, [absent])["decision"]
    expect(page.locator("#decision h2 span")).to_have_text(cause["cause"].replace("_", " ").capitalize())
    assert_readable(page)
    answer(client, "replace", steps=[ASK], confirm=True)
    expect(page.locator("#setbacks")).to_contain_text(f"{cause['message']} The model replaced the steps.")
    answer(client, "cancel")
    expect(page.locator("#mission-state")).to_have_text("Cancelled")
    expect(page.locator("#setbacks")).to_contain_text(cause["message"])
    client.call("ksp_mission_start", steps=[{"do": "wait", "seconds": 1000}], confirm=True)
    expect(page.locator("#earlier")).to_contain_text(cause["message"])

    client.close()
    lapsed = connect().call("ksp_mission_wait")["decision"]
    assert lapsed["cause"] == "lease_lapsed"
    expect(page.locator("#decision p")).to_have_text([lapsed["message"], "Its options: resume, cancel"])

    simulate()
    expect(page.locator("#mission-note")).to_have_text("The simulator was restarted while this mission was under way.")
    expect(page.locator("#steps li.interrupted")).to_contain_text("Wait")
    expect(page.locator("#decision")).to_be_hidden()
    expect(page.locator("#earlier")).to_contain_text(cause["message"])


def test_with_no_game_the_replays_of_an_old_journal_come_first_and_the_list_keeps_up(no_game, page, tmp_path):
    with zipfile.ZipFile(ROOT / "tests" / "release" / "80a608d" / "home.zip") as old_home:
        old_home.extractall(tmp_path / "old")
    (file,) = (tmp_path / "old").rglob("journal.sqlite")
    with served(page, file.parent), closing(sqlite3.connect(file)) as journal:
        expect(page.locator("#problem")).to_contain_text("No game is running")
        expect(page.locator("#chart svg")).to_be_in_viewport()
        expect(page.locator("#viewer")).to_be_hidden()
        links = page.locator("#flights a")
        for link in links.all():
            link.click()
            expect(page.locator("#replay-name")).to_have_text(link.locator("span").first.inner_text())
            page.locator("#moment").press("End")
            assert not re.search("undefined|NaN|null", page.locator("body").inner_text())

        count = links.count()
        links.last.focus()
        with journal:
            row = 99, "game/old", "run", "id", "New", "{}", 0, 0, None, None, "2030-01-01T00:00:00Z"
            journal.execute(f"INSERT INTO flights VALUES ({', '.join('?' * len(row))})", row)
            journal.execute("INSERT INTO samples SELECT 99, ut, sample FROM samples LIMIT 5")
        expect(links).to_have_count(count + 1)
        expect(links.last).to_be_focused()
        page.goto(page.url.partition("#")[0] + "#flight=404")
        expect(page.locator("#replay-note")).to_contain_text("no flight 404")


def test_a_flag_is_told_by_its_kerbal_and_its_place(no_game, page, tmp_path):
    flag = {"vessel_id": "vessel-2", "latitude": 1.04, "longitude": 146.28}
    evidence = {"kerbal": "Bob Kerman", "body": "Mun", "flag": flag}
    line = {"step": {"do": "plant_flag"}, "state": "succeeded", "evidence": evidence}
    with served(page, tmp_path):
        told = page.evaluate("async (line) => (await import('./steps.js')).detailOf(line)", line)
    assert told == "Planted on Mun by Bob Kerman · latitude 1.0°, longitude 146.3°"


def test_the_map_of_the_fleet_shows_each_vessels_way_home(watched, page, tmp_path):
    def probe(name, altitude, ahead, antenna="HighGainAntenna5.v2"):
        parts = [{"id": "core", "part": "probeCoreOcto.v2"}]
        parts += [{"id": "dish", "part": antenna, "parent_id": "core", "place": "side"}] if antenna else []
        orbit = {"periapsis": altitude, "mean_anomaly": ahead}
        return {"craft": {"name": name, "parts": parts}, "body": "Mun", "orbit": orbit}

    vessels = [
        probe("Probe", 20_000, 97) | {"active": True},
        probe("Relay", 800_000, 137),
        probe("Mute", 100_000, 90, None) | {"body": "Duna"},
    ]
    (tmp_path / "fleet.json").write_text(json.dumps({"career": {"commnet": True}, "vessels": vessels}))
    client = watched("--scenario", str(tmp_path / "fleet.json"), scene="FLIGHT")
    link = client.call("ksp_flight_vessels", action="links")["links"][0]
    show(page, "Fleet")
    way_home = f"Signal {100 * link['strength']:.0f} % → Relay → {link['station']}"
    expect(page.locator("#vessels li")).to_contain_text([way_home, "800.0 km by 800.0 km round Mun", "No signal"])
    assert ">Kerbin: 2 vessels</text>" in picture_of(page, "#fleet-map")
    show(page, "Mun")
    expect(page.get_by_alt_text("The fleet round Mun")).to_be_visible()
    assert {"Probe", "Relay"} <= set(re.findall(r">(\w+)</text>", picture_of(page, "#fleet-map")))
    assert picture_of(page, "#fleet-map").count('stroke-width="1.5" opacity="0.85"') == 2
    page.set_viewport_size(PHONE)
    assert_readable(page, "#fleet-map")


def test_the_ground_track_ahead_is_where_the_vessel_then_flies(watched, page):
    client = watched(vessels=[IN_ORBIT | {"orbit": {"periapsis": 100_000, "inclination": 50}}])
    show(page, "Ground track")
    expect(page.locator("#ground path.ahead")).to_have_attribute("d", re.compile("(L[^L]+){100}"))
    ut, *place = page.request.get(f"{page.url}api/track").json()["ahead"][40]
    fly_steps(client, [{"do": "wait", "until_ut": ut}])
    flown = client.call("ksp_flight_state")
    assert [flown["latitude"], flown["longitude"]] == pytest.approx(place, abs=0.5)
    expect(page.locator("#ground path.past")).to_have_attribute("d", re.compile("(L[^L]+){5}"))
    expect(page.locator("#ground .legend .below")).to_have_text(
        re.sub("(?<=.)[A-Z]", r" \g<0>", flown["biome"]), ignore_case=True
    )
    page.get_by_title("Zoom in").first.click()
    expect(page.locator("#ground text", has_text="150°W")).to_have_count(0)


@pytest.mark.skipif(sys.platform == "win32", reason="a process is frozen by a signal")
def test_a_game_that_hangs_or_dies_is_told_of_in_words_for_a_person(page, tmp_path, monkeypatch):
    with harness.Simulator(tmp_path) as game:
        monkeypatch.setenv("KSP_MCP_URL", f"http://127.0.0.1:{game.port}")
        monkeypatch.setenv("KSP_MCP_TOKEN", harness.TOKEN)
        with served(page, home_folder()):
            expect(page.locator("#link")).to_have_text("Live")
            game.process.send_signal(signal.SIGSTOP)
            try:
                expect(page.locator("#problem")).to_contain_text("The simulator is not responding")
                assert "ksp_" not in page.locator("#problem").inner_text()
            finally:
                game.process.kill()
            expect(page.locator("#problem")).to_contain_text("The simulator has closed or crashed.")
            page.click("#stop")
            expect(page.locator("#stop-result")).to_have_text("No game is running, so there was nothing to stop.")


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
