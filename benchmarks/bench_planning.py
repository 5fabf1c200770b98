"""How long plans take, beside a fixed piece of plain arithmetic; and a flight through patched conics, for tests."""

import math
import tempfile
import time
import timeit
from collections.abc import Callable
from random import Random

from devtools.mcp_client import McpClient
from server.astro.aiming import Arrival, arrival_patch
from server.astro.arcs import estimate_arcs
from server.astro.bodies import Body, System
from server.astro.conics import State, advance, parked
from server.astro.cruise import next_correction
from server.astro.journey import apoapsis_of
from server.astro.kepler import Orbit
from server.astro.lambert import lambert
from server.astro.plan import LEAD, Plan
from server.astro.rendezvous import intercept
from server.astro.shaping import capture
from server.astro.stops import next_stop
from server.astro.transfer import transfer
from server.astro.vector import NORTH, Vec
from server.astro.windows import next_window
from server.planning.readings import read_system

MOST_CORRECTIONS = 12


def scattered(random: Random, body: Body, most_inclination: float = 10, most_stretch: float = 0.3) -> State:
    """A parking orbit at any epoch. The stretch is the apoapsis's excess over the periapsis, as a share of it."""
    low = body.radius + (body.low_orbit - body.radius) * random.uniform(1, 1.5)
    high = low * (1 + random.uniform(0, most_stretch))
    lan, argument, anomaly = (random.uniform(0, math.tau) for _ in range(3))
    tilt, ut = math.radians(random.uniform(0, most_inclination)), random.uniform(0, 5e7)
    orbit = Orbit.from_elements(
        body.mu, (low + high) / 2, (high - low) / (high + low), tilt, lan, argument, anomaly, ut
    )
    return State(body, ut, *orbit.at(ut))


class Flight:
    """Flies first nodes as impulses, each off by 1% (at most 3 m/s) and 0.1 m/s more, in any direction."""

    def __init__(self, state: State, random: Random) -> None:
        self.state, self._random = state, random
        self.burns: list[float] = []

    @property
    def spent(self) -> float:
        return sum(self.burns)

    def go(self, arrival: Arrival) -> Orbit:
        """Returns the orbit on which it arrives."""
        stop = None
        while stop is None or stop.body is not arrival.body:
            stop = next_stop(self.state, arrival)
            self._burn(transfer(self.state, stop))
            for _ in range(MOST_CORRECTIONS):
                if (plan := next_correction(self.state, stop)) is None:
                    break
                self._burn(plan)
            patch = arrival_patch(self.state, stop.body)
            assert plan is None and patch, f"off course after burns of {self.burns}"
            if stop.is_flyby:
                self.state = patch.start.on_conic(max(self.state.ut, patch.start.ut + LEAD))
            elif not stop.is_entry:
                self._burn(capture(self.state, stop.body, apoapsis_of(stop, patch.start)))
        assert patch
        return patch.orbit

    def _burn(self, plan: Plan) -> None:
        node = plan.nodes[0]
        before = advance(self.state, node.ut)
        assert before.body is node.body and node.ut >= self.state.ut
        error = Vec(*(self._random.gauss(0, 1) for _ in range(3))).unit * (0.1 + min(3, node.delta_v / 100))
        self.state = node.applied_to(before).pushed(error)
        self.burns.append(node.delta_v)


def _seconds(work: Callable[[], object]) -> float:
    """Of CPU, the first time, since windows are remembered."""
    return timeit.timeit(work, timer=time.process_time, number=1)


def _speeds(system: System) -> None:
    kerbin, mun, minmus, duna = map(system.named, ("Kerbin", "Mun", "Minmus", "Duna"))
    laythe, pol = map(system.named, ("Laythe", "Pol"))
    low, baseline = parked(kerbin, kerbin.low_orbit, 0), _seconds(lambda: sum(math.sin(x) for x in range(10**6)))
    works: dict[str, Callable[[], object]] = {
        "Lambert, 1,000 times": lambda: [lambert(1, Vec(1, 0, 0), Vec(-1, 1, 0.1), 3, NORTH) for _ in range(1000)],
        "Duna window": lambda: next_window(kerbin, 700e3, Arrival(duna, 420e3), 0),
        "Nodes to the Mun": lambda: transfer(low, Arrival(mun, mun.low_orbit)),
        "Nodes to Minmus": lambda: transfer(low, Arrival(minmus, minmus.low_orbit)),
        "Nodes to Duna": lambda: transfer(low, Arrival(duna, duna.low_orbit)),
        "Nodes home from the Mun": lambda: transfer(parked(mun, mun.low_orbit, 0), Arrival(kerbin, 630e3)),
        "Nodes to Laythe": lambda: transfer(low, Arrival(laythe, laythe.low_orbit)),
        "Window home from Pol": lambda: estimate_arcs(pol, pol.low_orbit, Arrival(kerbin, 630e3), 0),
        "Pol with assists": lambda: estimate_arcs(kerbin, 680e3, Arrival(pol, pol.low_orbit, assists=True), 0),
        "Intercept": lambda: intercept(low, parked(kerbin, 750e3, 0).on_conic(0)),
    }
    print(f"Baseline, a million sines: {baseline * 1000:.0f} ms\n\n| Plan | ms | Baselines |\n|---|---|---|")
    for name, work in works.items():
        seconds = _seconds(work)
        print(f"| {name} | {seconds * 1000:.0f} | {seconds / baseline:.1f} |", flush=True)


def stock_system() -> System:
    """As the simulator reports it."""
    with tempfile.TemporaryDirectory() as home, McpClient("--sim", environment={"KSP_MCP_HOME": home}) as client:
        client.open()
        client.call("ksp_wait_for_scene", scene="EDITOR")
        return read_system(lambda name, arguments: client.call(name, **arguments))[0]


def main() -> None:
    _speeds(stock_system())


if __name__ == "__main__":
    main()
