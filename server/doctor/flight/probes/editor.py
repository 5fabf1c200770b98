"""Probes of building and launching."""

from collections.abc import Iterator

from server.doctor.finding import Finding
from server.doctor.flight import crafts
from server.doctor.flight.flight import Flight, disproving
from server.doctor.flight.gauge import Observation, near
from server.wire.analysis import LaunchCraft
from server.wire.editor import ApplyCraft, EditorMode, NewCraft, ReadCraft
from server.wire.fields import Document


def floor(flight: Flight) -> Iterator[Finding]:
    """Builds at once after each thing that the editor must settle from. Core reads every build back."""
    builds = (
        ("the scene's loading", crafts.RIG),
        ("another build", crafts.ROCKET),
        ("a change of building", {**crafts.RIG, "editor_mode": "SPH"}),
    )
    for cause, craft in builds:
        with disproving("editor_settling", "build_failed"):
            flight.build(ApplyCraft(craft=craft, speed="fast"))
        yield Observation("editor", "ok", f"A build straight after {cause} reads back whole.").about("editor_settling")
    with disproving("editor_restart", "build_failed"):
        flight.build(NewCraft())
    left = flight.pilot.call(ReadCraft()).part_count
    yield near("editor", "Left on an emptied floor", left, 0, 0, "parts").about("editor_restart")


def roll_out(flight: Flight) -> Iterator[Finding]:
    yield launch(flight, "build", crafts.ROCKET)
    yield near("build", "On the pad", flight.pilot.state().part_count, flight.analysis.part_count, 0, "parts")


def launch(flight: Flight, check: str, craft: Document, building: EditorMode = "VAB") -> Finding:
    flight.build(ApplyCraft(craft={**craft, "editor_mode": building}, speed="visible"))
    # Forced, since a wrong analysis is for later probes to find, and the rig is not meant to fly.
    with disproving("launch_tests", "internal_error"):
        flight.change_scene(LaunchCraft(force=True), "FLIGHT")
    return Observation(check, "ok", f"The game launched {craft['name']}.").about("launch_tests")
