"""The window search against a dense one that shares no code with it, for every pair of planets.

The dense search takes the planets' places from their elements, and solves Lambert's problem in universal variables by
bisection, with NumPy. It knows only courses with no burn on the way.
"""

import json
import math
import time
from dataclasses import dataclass
from itertools import permutations
from random import Random
from typing import Any

import numpy as np

from benchmarks.bench_planning import stock_system
from devtools.mcp_client import ROOT
from server.astro.aiming import Arrival
from server.astro.bodies import Body, System
from server.astro.windows import SEASON, Window, next_window

Array = Any

BODIES = ROOT / "ksp-plugin" / "src" / "Simulator" / "Data" / "bodies.json"
ELEMENTS = {row["name"]: row for row in json.loads(BODIES.read_bytes())["rows"]}
MU = next(row["mu_m3_s2"] for row in ELEMENTS.values() if not row.get("parent"))

# The grid, and the finer ones that are laid round its lowest cells.
DATES, FLIGHT_TIMES = 300, 100
LOWEST_CELLS, ZOOMS = 12, 4

# Each pair is searched from a date of its own in the first eleven years.
LATEST_START = 1e8


@dataclass(frozen=True)
class Comparison:
    window: Window
    dense: float  # m/s
    seconds: float  # That the window took to find.


def _period(name: str) -> float:
    return math.tau * math.sqrt(ELEMENTS[name]["orbit"]["semi_major_axis_m"] ** 3 / MU)


def _place(name: str, ut: Array) -> tuple[Array, Array]:
    orbit = ELEMENTS[name]["orbit"]
    axis, e = orbit["semi_major_axis_m"], orbit["eccentricity"]
    anomaly = mean = orbit["mean_anomaly_at_epoch_rad"] + math.tau * (ut - orbit["epoch_s"]) / _period(name)
    for _ in range(8):
        anomaly = anomaly - (anomaly - e * np.sin(anomaly) - mean) / (1 - e * np.cos(anomaly))
    node, tilt, argument = (math.radians(orbit[key]) for key in ("lan_deg", "inclination_deg", "arg_periapsis_deg"))
    line = np.array([math.cos(node), math.sin(node), 0])
    across = np.array([-math.sin(node) * math.cos(tilt), math.cos(node) * math.cos(tilt), math.sin(tilt)])
    p = line * math.cos(argument) + across * math.sin(argument)
    q = (across * math.cos(argument) - line * math.sin(argument)) * math.sqrt(1 - e * e)
    cosine, sine = np.cos(anomaly)[..., None], np.sin(anomaly)[..., None]
    return axis * ((cosine - e) * p + sine * q), math.sqrt(MU / axis) * (cosine * q - sine * p) / (1 - e * cosine)


def _lambert(start: Array, end: Array, duration: Array) -> tuple[Array, Array]:
    """Bate, Mueller and White's form, for ellipses and mild hyperbolas."""
    r1, r2 = np.linalg.norm(start, axis=-1), np.linalg.norm(end, axis=-1)
    a = np.sign(np.cross(start, end)[..., 2]) * np.sqrt(r1 * r2 + (start * end).sum(-1))
    low, high = np.full_like(r1, -10), np.full_like(r1, math.tau**2)
    for _ in range(36):
        z = (low + high) / 2
        root = np.sqrt(np.abs(z))
        c = (1 - np.where(z > 0, np.cos(root), np.cosh(root))) / z
        s = (root - np.where(z > 0, np.sin(root), np.sinh(root))) / (z * root)
        y = np.maximum(r1 + r2 + a * (z * s - 1) / np.sqrt(c), 1e-9)
        is_short = (y / c) ** 1.5 * s + a * np.sqrt(y) < math.sqrt(MU) * duration
        low, high = np.where(is_short, z, low), np.where(is_short, high, z)
    g = (a * np.sqrt(y / MU))[..., None]
    return (end - (1 - y / r1)[..., None] * start) / g, ((1 - y / r2)[..., None] * end - start) / g


def _burn(name: str, radius: float, velocity: Array, is_equatorial: bool) -> Array:
    """Between a circle and the edge of the sphere. From over the equator, it turns the plane as well."""
    mu, sphere = ELEMENTS[name]["mu_m3_s2"], ELEMENTS[name]["soi_m"]
    speed = np.linalg.norm(velocity, axis=-1)
    fast, round_ = np.sqrt(speed**2 + 2 * mu * (1 / radius - 1 / sphere)), math.sqrt(mu / radius)
    if not is_equatorial:
        return fast - round_
    # The velocity at true anomaly f is along (-sin f, e + cos f), and the plane hinges about the x axis.
    e = radius * fast**2 / mu - 1
    cosine = np.clip((radius * (1 + e) / sphere - 1) / e, -1, 1)
    sideways = np.abs(e + cosine) / np.sqrt(1 + e * e + 2 * e * cosine)
    tilt = np.arcsin(np.clip(velocity[..., 2] / speed / sideways, -1, 1))
    return np.sqrt(fast**2 + round_**2 - 2 * fast * round_ * np.cos(tilt))


def dense_search(origin: str, parking: float, destination: str, capture: float, first: float, last: float) -> float:
    """The least m/s that leaves between those dates."""

    def cost(ut: Array, duration: Array) -> Array:
        (start, moving), (end, target_moving) = _place(origin, ut), _place(destination, ut + duration)
        leaving, arriving = _lambert(start, end, duration)
        total = _burn(origin, parking, leaving - moving, True) + _burn(
            destination, capture, arriving - target_moving, False
        )
        return np.where((ut >= first) & (ut <= last), np.nan_to_num(total, nan=math.inf), math.inf)

    usual = ((_period(origin) ** (2 / 3) + _period(destination) ** (2 / 3)) / 2) ** 1.5 / 2
    ut, duration = np.meshgrid(np.linspace(first, last, DATES), np.linspace(0.3 * usual, 2 * usual, FLIGHT_TIMES))
    lowest = np.argsort(cost(ut, duration), axis=None)[:LOWEST_CELLS]
    ut, duration = ut.ravel()[lowest, None], duration.ravel()[lowest, None]
    x, y = (each.ravel() for each in np.meshgrid(*[np.linspace(-1, 1, 11)] * 2))
    for zoom in range(ZOOMS):
        ut = ut + x * (last - first) / DATES / 3**zoom
        duration = duration + y * 1.7 * usual / FLIGHT_TIMES / 3**zoom
        costs = cost(ut, duration)
        best = costs.argmin(axis=1)[:, None]
        ut, duration = np.take_along_axis(ut, best, 1), np.take_along_axis(duration, best, 1)
    return float(costs.min())


def compare(origin: Body, destination: Body, earliest: float) -> Comparison:
    """The dense search covers the wait for the window, and the season after it."""
    began = time.process_time()
    window = next_window(origin, origin.low_orbit, Arrival(destination, destination.low_orbit), earliest)
    seconds = time.process_time() - began
    synodic = 1 / abs(1 / _period(origin.name) - 1 / _period(destination.name))
    last = min(earliest + synodic, window.departure_ut + SEASON * synodic)
    dense = dense_search(origin.name, origin.low_orbit, destination.name, destination.low_orbit, earliest, last)
    return Comparison(window, dense, seconds)


def main(system: System) -> None:
    found = {
        (origin, destination, earliest): compare(origin, destination, earliest)
        for origin, destination in permutations(system.home.lineage[-1].satellites, 2)
        for earliest in [round(Random(f"{origin} {destination}").uniform(0, LATEST_START))]
    }
    ratios = {case: each.window.total_delta_v / each.dense for case, each in found.items()}
    worst = max(ratios, key=lambda case: ratios[case])
    print(f"{len(found)} searches. The dearest against the dense one: {ratios[worst] - 1:+.2%}, for {worst}.")
    cheaper = sum(ratio < 0.99 for ratio in ratios.values())
    print(f"Cheaper by over 1%: {cheaper}, at best by {1 - min(ratios.values()):.0%}.")
    print(f"The slowest took {max(each.seconds for each in found.values()):.1f} s.")
    for case in (case for case, ratio in ratios.items() if ratio > 1.005):
        print(f"Missed: {case}, {found[case]}")


if __name__ == "__main__":
    main(stock_system())
