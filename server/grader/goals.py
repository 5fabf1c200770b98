"""What each kind of step must bring about.

A goal is given the step, the progress at its beginning, and the progress at one moment from then on. If it is met at
that moment, it answers with the progress from which the next step begins.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from server.grader import courses, drives, eva, flights
from server.grader.aboard import is_mined, is_refuelled, parts_meant
from server.grader.history import Event
from server.grader.progress import Progress, Step
from server.grader.science import science

Goal = Callable[[Step, Progress, Progress], Progress | None]

# Seconds by which a wait may fall short.
WAIT_SLACK = 1


def goal_of(step: Step) -> Goal | None:
    """None for a step that leaves no mark in the history."""
    if step["do"] == "maneuver" and not courses.can_judge_maneuver(step):
        return None
    return _GOALS.get(step["do"])


def _since(began: Progress, now: Progress, kind: str) -> Iterator[Event]:
    for moment in now.timeline[began.index + 1 : now.index + 1]:
        yield from moment.happened(kind)


def _just_now(began: Progress, now: Progress, kind: str) -> list[Event]:
    return now.moment.happened(kind) if now.index > began.index else []


def _launch(step: Step, began: Progress, now: Progress) -> Progress | None:
    vessel = now.moment.active_vessel
    if vessel is None or vessel.situation != "prelaunch" or vessel.id == began.launched:
        return None
    crew = step.get("crew", len(vessel.crew))
    is_seated = len(vessel.crew) == crew if isinstance(crew, int) else all(_seat(vessel.crew, name) for name in crew)
    left = None if vessel.id == began.flown else began.flown
    return replace(now.going_on_with(vessel.id, left, step), launched=vessel.id) if is_seated else None


def _orbit(step: Step, began: Progress, now: Progress) -> Progress | None:
    return _in_orbit_of(began.vessel.body.name, step, now) if began.vessel else None


def _hop(step: Step, _: Progress, now: Progress) -> Progress | None:
    return now if now.vessel and courses.has_hopped(now.vessel, step) else None


def _transfer(step: Step, _: Progress, now: Progress) -> Progress | None:
    return _in_orbit_of(step["body"], step, now)


def _flyby(step: Step, began: Progress, now: Progress) -> Progress | None:
    """It has just left the body's sphere, on a course that it was never in orbit on."""
    flown = (moment.vessels.get(now.flown or "") for moment in now.timeline[began.index : now.index + 1])
    *before, last = flown
    inside = [each for each in before if each and each.body.name.casefold() == step["body"].strip().casefold()]
    if last is None or not inside or inside[-1] is not before[-1] or last.body == inside[-1].body:
        return None
    return now if not any(each.is_in_orbit for each in inside) and courses.passes_as_asked(inside[-1], step) else None


def _in_orbit_of(body: str, step: Step, now: Progress) -> Progress | None:
    vessel = now.vessel
    is_there = vessel and vessel.body.name.casefold() == body.casefold() and courses.is_in_orbit_asked(vessel, step)
    return now if is_there else None


def _has_come_down(began: Progress, now: Progress) -> bool:
    is_standing = now.vessel is not None and now.vessel.is_standing and not now.vessel.is_burning
    return is_standing and any(each.vessel == now.flown for each in _since(began, now, "touchdown"))


def _land(step: Step, began: Progress, now: Progress) -> Progress | None:
    if not (began.vessel and now.vessel and now.vessel.body == began.vessel.body and _has_come_down(began, now)):
        return None
    return now if now.vessel.situation == "landed" or step.get("allow_splashdown") else None


def _return(_: Step, began: Progress, now: Progress) -> Progress | None:
    return now if now.vessel and now.vessel.body.is_home and _has_come_down(began, now) else None


def _recover(_: Step, began: Progress, now: Progress) -> Progress | None:
    return now if any(each.vessel == now.flown for each in _just_now(began, now, "recovered")) else None


def _maneuver(step: Step, _: Progress, now: Progress) -> Progress | None:
    return now if courses.has_met_maneuver(now, step) else None


def _rendezvous(step: Step, _: Progress, now: Progress) -> Progress | None:
    vessel, targets = now.vessel, now.named(step.get("target"))
    return now if vessel and any(courses.is_alongside(vessel, target, step) for target in targets) else None


def _dock(step: Step, began: Progress, now: Progress) -> Progress | None:
    targets = {each.id for each in began.named(step.get("target"))}
    pairs = [{each.vessel, each.other} for each in _since(began, now, "docked")]
    is_joined = any(began.flown in pair and pair & targets for pair in pairs)
    has_grown = began.vessel and now.vessel and now.vessel.part_count > _parts_before_docking(now)
    return now if is_joined and has_grown else None


def _parts_before_docking(now: Progress) -> int:
    """Of the host: once it has no more than these, its guest has left again."""
    for index in range(now.index, 0, -1):
        if any(each.other == now.flown for each in now.timeline[index].happened("docked")):
            return now.timeline[index - 1].vessels[now.flown or ""].part_count
    return 0


def _part(step: Step, began: Progress, now: Progress) -> Progress | None:
    partings = [each for each in _just_now(began, now, "parted") if each.vessel == now.flown]
    if not partings:
        return None
    # A separator that lets go of both sides is a piece too, and not the one that is meant.
    parting = max(partings, key=lambda each: (list(each.parts) != [step.get("part_id")], len(each.parts)))
    keeps_the_piece = now.is_guest and step["do"] == "undock"
    if "keep" in step:
        wanted = parts_meant(now.timeline[now.index - 1].vessels.get(parting.vessel), step["keep"])
        holding = [each for each in partings if not wanted.isdisjoint(each.parts)]
        parting, keeps_the_piece = (holding[0], True) if holding else (parting, False)
    kept, left = (parting.other, parting.vessel) if keeps_the_piece else (parting.vessel, parting.other)
    return now.going_on_with(kept, left, step)


def _switch(step: Step, began: Progress, now: Progress) -> Progress | None:
    active = now.moment.active
    is_asked = active in [each.id for each in began.named(step["vessel"])]
    return now.going_on_with(active, began.flown, step) if active and is_asked else None


def _stage(_: Step, began: Progress, now: Progress) -> Progress | None:
    return now if began.vessel and now.vessel and now.vessel.stage < began.vessel.stage else None


def _seat(crew: Mapping[str, str], kerbal: str) -> str | None:
    """The part that holds a kerbal, who may go by a first name."""
    return next((part for name, part in crew.items() if f"{name} ".lower().startswith(f"{kerbal} ".lower())), None)


def _transfer_crew(step: Step, began: Progress, now: Progress) -> Progress | None:
    if now.vessel is None:
        return None
    seated = began.vessel.crew if began.vessel else {}
    source = parts_meant(began.vessel, step.get("from", ""))
    movers = [step["kerbal"]] if "kerbal" in step else [name for name, part in seated.items() if part in source]
    goal = parts_meant(now.vessel, step["to_part"])
    return now if any(_seat(now.vessel.crew, name) in goal for name in movers) else None


def _refuel(step: Step, _: Progress, now: Progress) -> Progress | None:
    return now if is_refuelled(now, step) else None


def _scan(_: Step, began: Progress, now: Progress) -> Progress | None:
    if not (began.vessel and now.vessel):
        return None
    is_done = now.moment.is_analysed if began.vessel.is_standing else began.vessel.body.name in now.moment.surveyed
    return now if is_done else None


def _mine(step: Step, _: Progress, now: Progress) -> Progress | None:
    return now if now.vessel and now.vessel.is_standing and is_mined(now.vessel, step) else None


def _wait(step: Step, began: Progress, now: Progress) -> Progress | None:
    due = step.get("until_ut") or began.moment.ut + step.get("seconds", 0)
    return now if now.vessel and now.moment.ut >= due - WAIT_SLACK else None


def _checkpoint(_: Step, began: Progress, now: Progress) -> Progress | None:
    return now if _just_now(began, now, "saved") else None


_GOALS: dict[str, Goal] = {
    "launch": _launch,
    "orbit": _orbit,
    "hop": _hop,
    "transfer": _transfer,
    "flyby": _flyby,
    "land": _land,
    "drive": drives.drive,
    "take_off": flights.take_off,
    "fly": flights.fly,
    "return": _return,
    "recover": _recover,
    "maneuver": _maneuver,
    "rendezvous": _rendezvous,
    "dock": _dock,
    "undock": _part,
    "release": _part,
    "switch": _switch,
    "stage": _stage,
    "transfer_crew": _transfer_crew,
    "refuel": _refuel,
    "eva": eva.eva,
    "board": eva.board,
    "rescue": eva.rescue,
    "plant_flag": eva.plant_flag,
    "science": science,
    "scan": _scan,
    "mine": _mine,
    "wait": _wait,
    "checkpoint": _checkpoint,
}

# The steps whose goal is a state, which must still hold at the end if no step comes after.
LASTING = frozenset(
    {"drive", "orbit", "transfer", "land", "return", "maneuver", "rendezvous", "dock", "transfer_crew", "wait"}
)

# The steps that take a vessel somewhere. The rest may be found sooner than they were flown.
TRAVELLING = frozenset(
    {
        "drive",
        "take_off",
        "fly",
        "launch",
        "orbit",
        "hop",
        "transfer",
        "flyby",
        "land",
        "return",
        "recover",
        "maneuver",
        "rendezvous",
        "dock",
    }
)

# The steps that may rightly leave kerbals in another vessel.
LEAVING = frozenset({"launch", "undock", "release", "switch", "board"})
