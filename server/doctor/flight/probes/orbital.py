"""Probes that need guidance, and an orbit."""

import math
import time
from collections.abc import Iterator

from server.astro.conics import State, advance
from server.doctor.finding import Finding
from server.doctor.flight.flight import SETTLING, Flight, disproving
from server.doctor.flight.gauge import Observation, between, fact, fault, near, turn_between
from server.doctor.flight.probes import signal
from server.itinerary.goals import Request
from server.itinerary.steps import ManeuverGoal
from server.planning.maneuver import fetch_problem, solve
from server.wire.controls import SetWarp
from server.wire.game import PauseGame, ResumeGame
from server.wire.guidance import FlyNodeBurn, FlyOrbit
from server.wire.navigation import AddNode

ALTITUDE = 80_000

# m/s. Each differs, so that two components cannot be swapped unseen.
NODE = {"prograde": 30, "normal": 20, "radial": 10}

# Game seconds.
NODE_LEAD, WARP = 60, 600

# Wall seconds for which a paused game is watched.
PAUSE_S = 0.5

# Metres. One physics step in this orbit is 46 m.
HALF_A_STEP = 23

# The Mun is passed this high, in metres, so that no likely error hits it.
MUN_PERIAPSIS = 300_000

# Game seconds before and after the change of sphere at which the course is read.
CROSSING_MARGIN = 60


def ascent(flight: Flight) -> Iterator[Finding]:
    pilot = flight.pilot
    began = pilot.state().ut
    pilot.guide(FlyOrbit(target_apoapsis=ALTITUDE, target_periapsis=ALTITUDE))
    state = pilot.state()
    for apsis in ("apoapsis", "periapsis"):
        yield near("ascent", apsis.capitalize(), getattr(state.orbit, apsis), ALTITUDE, 1000, "m")
    yield between("ascent", "Δv spent", state.delta_v_spent, 3000, 3800, "m/s")
    yield between("ascent", "Time to orbit", state.ut - began, 150, 900, "s")
    if spent := flight.rehearsed_delta_v:
        yield near("ascent", "Δv spent, and in rehearsal", state.delta_v_spent, spent, 0.05 * spent, "m/s")


def pause(flight: Flight) -> Iterator[Finding]:
    """From warp, whose end must not undo the pause."""
    pilot = flight.pilot
    pilot.act(SetWarp(rate_index=1, mode="rails"))
    pilot.pause(1)
    pilot.act(PauseGame())
    before = pilot.look().ut
    time.sleep(PAUSE_S)
    passed = pilot.look().ut - before
    pilot.act(ResumeGame())
    pilot.pause(SETTLING)
    yield near("pause", "Time passed in a pause", passed, 0, 0.03, "s")


def node(flight: Flight) -> Iterator[Finding]:
    pilot = flight.pilot
    with disproving("sandbox_limits", "nodes_locked"):
        added = pilot.act(AddNode(ut=pilot.state().ut + NODE_LEAD).replace(**NODE))
    yield Observation("node", "ok", "The sandbox allows nodes.").about("sandbox_limits")
    for name, given in NODE.items():
        yield near("node", f"{name.capitalize()} as the game holds it", getattr(added.node, name), given, 0.01, "m/s")
    pilot.guide(FlyNodeBurn())
    flown, planned = pilot.state().orbit, added.orbit
    for apsis in ("apoapsis", "periapsis"):
        miss = getattr(flown, apsis) - getattr(planned, apsis)
        yield near("node", f"{apsis.capitalize()} off the plan", miss, 0, 500, "m")
    yield near("node", "Inclination off the plan", flown.inclination - planned.inclination, 0, 0.05, "degrees")
    yield near("node", "Ascending node off the plan", turn_between(planned.lan, flown.lan), 0, 10, "degrees")
    pilot.pause(SETTLING)


def warp(flight: Flight) -> Iterator[Finding]:
    """On rails a vessel is where its orbit has it, so a reading that is a step out shows as a jump on going there."""
    pilot = flight.pilot
    loose = pilot.vessel().state
    pilot.act(SetWarp(rate_index=1, mode="rails"))
    pilot.pause(1)
    jump = _off_course(loose, pilot.vessel().state)
    pilot.act(SetWarp(rate_index=0))
    yield near("warp", "Jump on going on rails", jump, 0, HALF_A_STEP, "m").about("state_timing")
    pilot.pause(SETTLING)
    before = pilot.vessel().state
    pilot.warp_to(before.ut + WARP)
    after = pilot.vessel().state
    yield near("warp", "Time passed", after.ut - before.ut, WARP, 3, "s")
    yield near("warp", "Off Kepler's orbit", _off_course(before, after), 0, 200, "m")


def sphere(flight: Flight) -> Iterator[Finding]:
    pilot = flight.pilot
    # One burn and no correction, which might be put off until after the crossing.
    request = Request.of(ManeuverGoal(goal="transfer", body="Mun", altitude=MUN_PERIAPSIS))
    problem, vessel = fetch_problem(pilot.call, request, pilot.system)
    pilot.burn(solve(problem, vessel.usable()).nodes[0])
    pilot.pause(SETTLING)
    foreseen = pilot.state().next_sphere
    if foreseen is None:
        yield fault("sphere", "The burn for the Mun ended with no encounter.")
        return
    pilot.wait_until(foreseen.ut - CROSSING_MARGIN)
    before = pilot.vessel().state
    pilot.warp_to(foreseen.ut + CROSSING_MARGIN)
    state = pilot.state()
    has_crossed = before.body.name != foreseen.body and state.body == foreseen.body
    text = f"It was at {before.body.name} a minute before the time foreseen, and at {state.body} a minute after."
    yield fact("sphere", has_crossed, text)
    if has_crossed:
        miss = state.orbit.periapsis - foreseen.orbit.periapsis
        yield near("sphere", "Periapsis off the forecast", miss, 0, 2000, "m", limit=MUN_PERIAPSIS / 2)
        yield near("sphere", "Jump at the crossing", _off_course(before, pilot.vessel().state), 0, 500, "m", math.inf)
        yield from signal.strength(flight)


def _off_course(earlier: State, later: State) -> float:
    return (later.position - advance(earlier, later.ut).position).length
