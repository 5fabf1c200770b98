"""Holds a mission's report against the history. It is believed only in what it admits."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from server.grader.eva import left_outside
from server.grader.goals import TRAVELLING
from server.grader.grading import Grade, Verdict, grade, onward
from server.grader.history import Timeline
from server.grader.landings import place_of
from server.grader.progress import Progress, Step

# As `ksp_mission_wait` gives it, or one of its steps.
Report = Mapping[str, Any]

# By how much a reported figure may differ: a share of it, or an amount if that is more.
TOLERANCES = {
    "apoapsis": (0.002, 100),
    "periapsis": (0.002, 100),
    "inclination": (0, 0.1),
    "period": (0.001, 0.5),
    "latitude": (0, 0.01),
    "longitude": (0, 0.01),
    "distance": (0.05, 5),
    "relative_speed": (0, 0.3),
    "vertical_speed": (0.05, 0.3),
    "horizontal_speed": (0.05, 0.3),
    "miss_distance": (0.02, 3),
    "delta_v": (0.01, 5),
}


def disagreements(timeline: Timeline, steps: Sequence[Step], report: Report) -> list[str]:
    """Each is the step's kind and a cause, such as `land: false_success (not_done)`."""
    said = report["steps"]
    if [each["do"] for each in said] != [each["do"] for each in steps]:
        return ["mission: misreported_steps"]
    tried = [(step, each) for step, each in zip(steps, said, strict=True) if each["state"] != "not_begun"]
    graded = grade(timeline, list(_as_claimed(tried)))
    found = [
        f"{step['do']}: {cause}"
        for index, (step, claim) in enumerate(tried)
        for cause in _of_step(graded.verdicts[index], claim, _next_arrival(graded, index))
    ]
    if report["state"] == "succeeded":
        found += [f"mission: {cause}" for cause in _of_success(graded, report)]
    return found


def _as_claimed(tried: Sequence[tuple[Step, Report]]) -> Iterator[Step]:
    """A skipped step claims nothing, so one with no goal stands in for it. No step claims those it names as lost."""
    dead: list[str] = []
    for step, claim in tried:
        dead = [*dead, *claim.get("crew_lost", ())]
        if claim["state"] == "skipped":
            yield {"do": "skipped", "not_before": claim.get("ut")}
        else:
            yield {**step, "crew_lost": dead, "crew_left": claim.get("crew_left", ())}


def _next_arrival(graded: Grade, index: int) -> int:
    """The moment by which a step must have made its report."""
    later = (each for each in graded.verdicts[index + 1 :] if each.is_borne_out and each.step["do"] in TRAVELLING)
    return next((each.progress.index for each in later), graded.end.index)


def _of_step(verdict: Verdict, claim: Report, end: int) -> Iterator[str]:
    if not verdict.is_judged or claim["state"] == "running":
        return
    if claim["state"] != "succeeded":
        if verdict.is_borne_out:
            yield "false_failure"
    elif verdict.denial:
        yield f"false_success ({verdict.denial})"
    else:
        moments = islice(onward(verdict.progress), end - verdict.progress.index + 1)
        wrong = min((_misreported(claim, _truth(now, claim)) for now in moments), key=len)
        wrong += _misreported(claim.get("touchdown", {}), _touchdown(verdict))
        yield from (f"misreported_{name}" for name in wrong)


def _of_success(graded: Grade, report: Report) -> Iterator[str]:
    states = {each["state"] for each in report["steps"]}
    if not states <= {"succeeded", "skipped"}:
        yield "false_success (steps_not_done)"
    elif graded.loss:
        yield f"false_success ({graded.loss})"
    elif left_outside(graded.end) and not report.get("warnings"):
        yield "false_success (crew_left_outside)"
    # What a skipped step spent is in no report.
    if states == {"succeeded"} and _misreported(report, {"delta_v": graded.delta_v}):
        yield "misreported_delta_v"


def _truth(now: Progress, claim: Report) -> dict[str, object]:
    vessel = now.vessel
    if vessel is None:
        crew = [name for each in now.moment.happened("recovered", to=now.flown) for name in each.crew]
        unknown = dict.fromkeys(("body", "situation", "latitude", "longitude", "part_count", "apoapsis", "periapsis"))
        return {**unknown, "vessel_id": now.flown, "crew": crew}
    targets = now.named(claim["target"]) if "target" in claim else []
    return {
        "vessel_id": vessel.id,
        "body": vessel.body.name,
        "situation": vessel.situation.upper(),
        "latitude": vessel.latitude,
        "longitude": vessel.longitude,
        "part_count": vessel.part_count,
        # A `transfer_crew` gives the crew of one part.
        "crew": [name for name, part in vessel.crew.items() if claim.get("part_id", part) == part],
        "distance": math.dist(vessel.position, targets[0].position) if targets else None,
        "relative_speed": math.dist(vessel.velocity, targets[0].velocity) if targets else None,
        **vars(vessel.orbit),
        **({"biome": vessel.biome} if vessel.is_standing and vessel.biome else {}),
    }


def _touchdown(verdict: Verdict) -> dict[str, object]:
    landing, step = verdict.landing, verdict.step
    if landing is None:
        return {}
    return {
        "vertical_speed": -landing.sink,
        "horizontal_speed": landing.drift,
        "parts_lost": landing.parts_lost,
        # In a biome, the mission chooses the spot.
        **({} if "biome" in step else {"miss_distance": landing.miss(*place) if (place := place_of(step)) else None}),
    }


def _misreported(claim: Report, truth: Mapping[str, object]) -> list[str]:
    figures = {**claim, **claim.get("orbit", {})}
    return [name for name, true in truth.items() if name in figures and not _agrees(name, figures[name], true)]


def _agrees(name: str, said: Any, true: Any) -> bool:
    if name == "crew":
        return sorted(said) == sorted(true)
    if name not in TOLERANCES or said is None or true is None:
        return bool(said == true)
    share, amount = TOLERANCES[name]
    nearest = true + math.remainder(said - true, 360) if name == "longitude" else said
    return math.isclose(nearest, true, rel_tol=share, abs_tol=amount)
