"""Whether the simulator, which also flies every rehearsal, can run here."""

import secrets
import tempfile
from collections.abc import Iterator
from pathlib import Path

from server.bridge import runtime
from server.bridge.simulator_process import SimulatorProcess, simulator_options
from server.doctor.finding import Finding, failed, ok, warning

NO_RUNTIME = "The simulator and rehearsals need .NET or Mono, and this computer has neither."


def examine_runtime() -> Iterator[Finding]:
    """The game can be played without one."""
    if (found := runtime.find()) is None:
        yield warning("runtime", NO_RUNTIME, runtime.fetch_hint())
    else:
        yield ok("runtime", f"The simulator runs on {runtime.describe(found)}.")


def examine() -> Iterator[Finding]:
    """Starts one that keeps nothing."""
    if runtime.find() is None:
        yield failed("runtime", NO_RUNTIME, runtime.fetch_hint())
        return
    yield from examine_runtime()
    with tempfile.TemporaryDirectory() as scratch:
        options = simulator_options(port=0, seed=0, pace="turn", scenario=None)
        process = SimulatorProcess(options, secrets.token_hex(16), scratch_home=Path(scratch, "home"))
        try:
            process.wait_for_port()
        finally:
            process.stop()
    yield ok("simulator", "It starts, and opens its port.")
