"""Says of each step whether a timeline bears it out."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from server.grader.eva import left_outside
from server.grader.flights import is_on_runway
from server.grader.goals import LASTING, LEAVING, TRAVELLING, Goal, goal_of
from server.grader.history import Moment, Timeline
from server.grader.kerbals import Fate, fates
from server.grader.landings import Landing, landing_of, place_of
from server.grader.progress import Progress, Step
from server.grader.science import is_in_biome

# Metres from a chosen spot. Under parachutes a place can only be approached.
MOST_MISS, MOST_MISS_AT_HOME, MOST_MISS_THROUGH_AIR = 500, 5000, 25_000

# An aircraft touches down faster than this, in m/s, and on level ground that may be so many metres away.
ROLLING_SPEED, MOST_MISS_ON_WINGS = 15, 20_000

# Degrees past which a lander on legs lies on its side.
MOST_TILT = 60

# Seconds, of a time in a report.
TIME_ROUNDING = 0.01

NOTHING_YET = Moment(ut=0, active=None, delta_v=0, events=(), vessels={})


@dataclass(frozen=True)
class Verdict:
    step: Step
    progress: Progress  # Where it was done; where it began, if its goal was never met.
    is_judged: bool = True
    denial: str | None = None  # Why the history does not bear it out.
    delta_v: float = 0
    landing: Landing | None = None

    @property
    def is_borne_out(self) -> bool:
        return self.is_judged and self.denial is None


@dataclass(frozen=True)
class Grade:
    verdicts: Sequence[Verdict]
    kerbals: dict[str, Fate]
    delta_v: float  # Of the whole timeline.
    end: Progress  # At its last moment.
    loss: str | None  # A death of anyone who set out, or the end of the vessel last flown.


def grade(timeline: Timeline, steps: Sequence[Step]) -> Grade:
    """Each step is looked for from the moment at which the one before it was done."""
    timeline = timeline or [NOTHING_YET]
    first = next((index for index, moment in enumerate(timeline) if moment.active), 0)
    start = progress = Progress(timeline, first, flown=timeline[first].active)
    verdicts = []
    for number, step in enumerate(steps, 1):
        goal = goal_of(step)
        progress = _at_beginning(step, progress)
        verdict = _judge(step, goal, progress, number == len(steps)) if goal else Verdict(step, progress, False)
        verdicts.append(verdict)
        progress = verdict.progress
    *_, end = onward(progress)
    delta_v = sum(moment.delta_v for moment in timeline)
    return Grade(verdicts, fates(timeline), delta_v, end, _death(start, end) or _loss(end))


def _at_beginning(step: Step, progress: Progress) -> Progress:
    """What went on before its `not_before`, in a step that was skipped or replaced, is none of its doing."""
    earliest = (step.get("not_before") or 0) - TIME_ROUNDING
    return next((now for now in onward(progress) if now.moment.ut >= earliest), progress)


def onward(progress: Progress) -> Iterator[Progress]:
    """That progress, and the same at each later moment."""
    yield progress
    while progress.index + 1 < len(progress.timeline):
        progress = progress.next()
        yield progress


def _judge(step: Step, goal: Goal, began: Progress, is_last: bool) -> Verdict:
    done = next(filter(None, (goal(step, began, now) for now in onward(began))), None)
    if done is None:
        *_, end = onward(began)
        return Verdict(step, began, denial=_death(began, end) or _loss(end) or "not_done")
    during = began.timeline[began.index + 1 : done.index + 1]
    verdict = Verdict(step, done, delta_v=sum(moment.delta_v for moment in during))
    if step["do"] in ("land", "return"):
        verdict = replace(verdict, landing=landing_of(done.flown or "", during, done.timeline[done.index + 1 :]))
    denial = _crew_fault(step, began, done) or _landing_fault(step, verdict.landing)
    if is_last and not denial:
        denial = _undoing(step, goal, began, done)
    return replace(verdict, denial=denial)


def _undoing(step: Step, goal: Goal, began: Progress, done: Progress) -> str | None:
    *_, end = onward(done)
    if death := _death(done, end, step.get("crew_lost", ())):
        return death
    if step["do"] not in LASTING:
        return None
    return _crew_fault(step, began, end) or (None if goal(step, began, end) else _loss(end) or "undone")


def _death(began: Progress, now: Progress, told: Collection[str] = ()) -> str | None:
    """Of anyone who has been aboard an active vessel, but for those told of. A stranger's is no step's doing."""
    past = now.timeline[: now.index + 1]
    set_out = {name for moment in past if moment.active_vessel for name in moment.active_vessel.crew}
    set_out.difference_update(told)
    losses = (each for moment in past[began.index + 1 :] for each in moment.happened("destroyed"))
    return next((f"crew_killed_by_{each.cause}" for each in losses if set_out.intersection(each.crew)), None)


def _loss(now: Progress) -> str | None:
    if now.flown is None or now.vessel is not None:
        return None
    past = now.timeline[: now.index + 1]
    ends = [each for moment in past for each in moment.happened("destroyed", "recovered", to=now.flown)]
    return f"vessel_lost_by_{ends[-1].cause}" if ends and ends[-1].event == "destroyed" else None


def _crew_fault(step: Step, began: Progress, now: Progress) -> str | None:
    if death := _death(began, now, step.get("crew_lost", ())):
        return death
    if step["do"] in TRAVELLING and step["do"] != "launch" and left_outside(now) & _set_out(began):
        return "crew_left_outside"
    if step["do"] in LEAVING or began.vessel is None:
        return None
    recovered = {name for each in now.moment.happened("recovered", to=now.flown) for name in each.crew}
    aboard = set(now.vessel.crew) | left_outside(now) if now.vessel else recovered
    is_gone_whole = now.vessel is None and not recovered and step["do"] != "recover"
    told = {*step.get("crew_lost", ()), *(step.get("crew_left", ()) if step["do"] == "stage" else ())}
    return None if is_gone_whole or aboard | told >= set(began.vessel.crew) else "crew_left_behind"


def _set_out(began: Progress) -> set[str]:
    """All who have been aboard the vessel that is flown."""
    past = (moment.vessels.get(began.flown or "") for moment in began.timeline[: began.index + 1])
    return {name for vessel in past if vessel for name in vessel.crew}


def _landing_fault(step: Step, landing: Landing | None) -> str | None:
    if landing is None:
        return None
    if landing.rest is None:
        return "wrecked"
    if step["do"] == "land" and landing.rest.situation == "landed" and (landing.rest.tilt or 0) > MOST_TILT:
        return "tipped_over"
    if "biome" in step and not is_in_biome(landing.rest.biome, step["biome"]):
        return "missed_biome"
    if step.get("site") == "runway":
        return None if is_on_runway(landing.rest) else "missed_spot"
    place = place_of(step)
    if place is None:
        return None
    if landing.drift > ROLLING_SPEED and landing.rest.tilt is not None:
        return "missed_spot" if landing.miss(*place) > MOST_MISS_ON_WINGS else None
    through_air = MOST_MISS_AT_HOME if step["do"] == "return" else MOST_MISS_THROUGH_AIR
    most_miss = through_air if landing.rest.body.has_air else MOST_MISS
    return "missed_spot" if landing.miss(*place) > most_miss else None
