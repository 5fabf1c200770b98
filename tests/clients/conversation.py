"""One conversation of a real client with the scripted model: `python -m tests.clients.conversation PROGRAM HOME`.

It is a process of its own, so that it can be given a network with nothing but loopback. It prints its record as JSON.
"""

import json
import os
import socket
import struct
import subprocess
import sys
from pathlib import Path

from server.tools.help.examples import CRAFT
from tests.clients.programs import PROGRAMS
from tests.clients.scripted_model import ScriptedModel, serving

LONGEST_S = 300

# Linux's request that sets an interface's flags, and the flag that brings it up.
SIOCSIFFLAGS, IFF_UP = 0x8914, 1

BATTERY = {"part": "batteryPack", "parent_id": "tank", "place": "side", "symmetry": 8}
BIG_CRAFT = CRAFT | {"parts": [*CRAFT["parts"], *({"id": f"cell{n}", "height": n / 30, **BATTERY} for n in range(16))]}


def to_orbit(tools):
    """On the way it asks for the longest answers that the toolset has."""
    yield "ksp_status", {}
    yield "ksp_parts_list", {"limit": 100}
    if "ksp_editor_get_craft" in tools:
        yield "ksp_editor_apply_craft", {"craft": BIG_CRAFT, "speed": "fast", "wait_for_completion": True}
        yield "ksp_editor_get_craft", {}
    design = yield "ksp_editor_design", {"crew": 1, "build": True, "detail": "compact"}
    report = yield "ksp_mission_start", {"steps": design["steps"], "confirm": True}
    while report["state"] == "running":
        report = yield "ksp_mission_wait", {"detail": "compact"}
    yield "ksp_flight_state", {}
    if "ksp_watch" in tools:
        yield "ksp_watch", {"duration_s": 1.2, "interval_s": 0.02, "since": 0}


def bring_up_loopback():
    import fcntl  # Only Linux comes here.

    with socket.socket() as handle:
        fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))


def converse(program, home):
    model = ScriptedModel(program.dialect, to_orbit)
    with serving(model) as url:
        command, variables = program.start(url, home)
        # Where there is no network of its own, this turns away whatever the client would still send elsewhere.
        proxies = {"HTTP_PROXY": url, "HTTPS_PROXY": url, "NO_PROXY": "127.0.0.1"}
        run = subprocess.run(
            command,
            cwd=home / "work",
            env=os.environ | proxies | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=LONGEST_S,
        )
    return {
        "exit_code": run.returncode,
        "log": (run.stdout + run.stderr).decode(errors="replace")[-3000:],
        "tools": model.tools,
        "results": model.results,
        "fault": model.fault,
        "has_finished": model.has_finished,
    }


if __name__ == "__main__":
    if "--own-network" in sys.argv:
        bring_up_loopback()
    print(json.dumps(converse(PROGRAMS[sys.argv[1]], Path(sys.argv[2]))))
