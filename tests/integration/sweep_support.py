"""A task that takes a second to play, and agents that play it well and badly."""

import json
import shutil

from server.suite.catalogue import FOLDER

# What a shell would act on.
AWKWARD = "$(touch ran); `touch ran` \"' %PATH% 火"

STEPS = [{"do": "maneuver", "goal": "set_apoapsis", "altitude": 200_000}]

AGENTS = """
import os, subprocess, sys, time
from pathlib import Path

def climb(game, altitude):
    steps = [{"do": "maneuver", "goal": "set_apoapsis", "altitude": altitude}]
    game.call("ksp_mission_start", steps=steps, confirm=True)
    while game.call("ksp_mission_wait")["state"] == "running":
        pass

def well(game):
    print(game.task, len(game.tools()))
    climb(game, 200_000)

def crashes(game):
    climb(game, 130_000)
    game.call("ksp_flight_warp", rate_index="fast")

def hangs(game):
    if os.path.exists(os.environ["TEST_HUNG"]):
        return
    deaf = "import signal, time; signal.signal(signal.SIGTERM, signal.SIG_IGN); print(flush=True); time.sleep(600)"
    child = subprocess.Popen([sys.executable, "-c", deaf], stdout=subprocess.PIPE)
    child.stdout.readline()
    Path(os.environ["TEST_HUNG"]).touch()
    time.sleep(600)
"""


def write_study(folder):
    """Returns the task's file. Its craft is in another folder, and `agents.py` is beside it."""
    for name in ("tasks", "craft"):
        (folder / name).mkdir(parents=True)
    shutil.copy(FOLDER / "craft" / "capsule.json", folder / "craft")
    vessel = {"name": "Capsule", "active": True, "orbit": {"periapsis": 100_000}, "stage": 2}
    task = {
        "format_version": 1,
        "name": "climb",
        "tier": 1,
        "goal": "Raise an orbit",
        "text": f"Raise the apoapsis to 200 km. {AWKWARD}",
        "scenario": {"vessels": [vessel | {"crew": ["Valentina Kerman"], "file": "../craft/capsule.json"}]},
        "goals": [
            {"name": name, "text": f"It is above {least} m.", "vessel": {"apoapsis": {"least": least}}}
            for name, least in (("part", 120_000), ("whole", 190_000))
        ],
    }
    (folder / "tasks" / "agents.py").write_text(AGENTS)
    (folder / "tasks" / "climb.json").write_text(json.dumps(task))
    return folder / "tasks" / "climb.json"
