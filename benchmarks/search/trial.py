"""One seed's mission, with its stops, restores, kills and answers."""

import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from benchmarks.search.cases import Case, draw_case
from benchmarks.search.ledger import Ledger, World
from benchmarks.search.plans import HOME, LOW_ORBIT, Place, plan
from benchmarks.search.properties import Forewarning, false_successes
from benchmarks.search.rig import Rig
from devtools.mcp_client import JsonObject, ToolError
from server.wire.limits import FRAMES_PER_SECOND

# How often each is drawn. A kill costs a start of a process, which is more than a mission does.
UPSETS = {"stop": 14, "save": 7, "restore": 9, "note": 3, "kill server": 1, "kill simulator": 1, "kill both": 1}
UPSET_COUNTS = (0, 0, 1, 1, 2, 3)
ANSWERS = {"resume": 6, "retry": 2, "skip": 2, "replace": 2, "cancel": 1}
MOST_DECISIONS = 6

# The shares of kills that a restore follows, of decisions that an upset comes at, and of retries that bring new steps.
RESTORE_AFTER_KILL, UPSET_AT_DECISION, NEW_STEPS = 0.6, 0.4, 0.5

# An upset comes after up to so many waits, each for an event or for up to so many seconds of play.
MOST_WAITS, LONGEST_WAIT = 16, 5

# Two hours of play. A mission that takes longer is cancelled.
MOST_FRAMES = 2 * 3600 * FRAMES_PER_SECOND


@dataclass
class Outcome:
    seed: int
    title: str = ""
    state: str = "refused"
    broken: list[str] = field(default_factory=list)  # How it broke a property.
    steps: list[str] = field(default_factory=list)  # The kinds of those that it began.
    upsets: list[str] = field(default_factory=list)
    excuses: list[str | None] = field(default_factory=list)  # One for each death.
    story: list[str] = field(default_factory=list)


def try_seed(rig: Rig, seed: int) -> Outcome:
    """It leaves no mission open."""
    chance = random.Random(seed)
    case = draw_case(chance, rig.open_editor)
    rig.open(case.scenario, seed)
    if case.control_port:
        with suppress(ToolError):  # The port may have left with a stage.
            rig.call("ksp_flight_part_action", part_id=case.control_port, action="MakeReferenceTransform")
    return _Trial(rig, chance, case, Outcome(seed, case.title)).fly()


class _Trial:
    def __init__(self, rig: Rig, chance: random.Random, case: Case, outcome: Outcome) -> None:
        self._rig, self._chance, self._case, self._outcome = rig, chance, case, outcome
        self._steps: list[JsonObject] = []
        self._told = Forewarning(min((each["ut"] for each in case.scenario["faults"]), default=None))
        self._ledger = Ledger()
        self._restorable: list[str] = []
        self._upsets = chance.choices(list(UPSETS), list(UPSETS.values()), k=chance.choice(UPSET_COUNTS))
        self._tell(f"faults: {case.scenario['faults']}")

    @property
    def _saved(self) -> list[str]:
        return [*self._ledger.checkpoints, *self._restorable]

    def fly(self) -> Outcome:
        if not self._offer(list(self._case.steps), lambda **given: self._rig.call("ksp_mission_start", **given)):
            return self._outcome
        report = self._follow()
        for _ in range(MOST_DECISIONS):
            if report["state"] != "needs_decision":
                break
            if self._upsets and self._chance.random() < UPSET_AT_DECISION:
                self._upset(self._upsets.pop())
            else:
                self._answer(report)
            report = self._follow()
        if report["state"] in ("running", "needs_decision"):
            self._control("cancel")
            report = self._follow()
        self._outcome.state = report["state"]
        self._outcome.steps = [each["do"] for each in report["steps"] if each["state"] != "not_begun"]
        self._outcome.excuses = list(self._told.deaths.values())
        self._break(self._ledger.missing(self._rig.call, report))
        return self._outcome

    def _offer(self, steps: list[JsonObject], send: Callable[..., JsonObject], kept: int = 0) -> bool:
        """As a model would, it answers a refusal with force, or with a shorter list."""
        force = self._chance.random() < 0.5
        while steps:
            self._tell(
                f"steps, force {force}: {[each | {'craft': '…'} if 'craft' in each else each for each in steps]}"
            )
            try:
                warnings = send(steps=steps, force=force, confirm=True).get("warnings", [])
            except ToolError as error:
                self._refused(error)
                steps = steps[:-1]
                continue
            self._tell(f"warnings: {warnings}")
            self._told.warnings += warnings
            self._steps = self._steps[:kept] + steps
            return True
        return False

    def _follow(self) -> JsonObject:
        """To the mission's next decision or its end, which is judged."""
        while self._upsets and self._fly_a_little():
            self._upset(self._upsets.pop())
        last_frame = self._rig.call("ksp_status")["frame"] + MOST_FRAMES
        report = self._rig.call("ksp_mission_wait", timeout_s=5)
        while report["state"] == "running" and self._rig.call("ksp_status")["frame"] < last_frame:
            report = self._rig.call("ksp_mission_wait", timeout_s=5)
        self._judge(report)
        return report

    def _fly_a_little(self) -> bool:
        """Whether the mission is still running then."""
        for _ in range(self._chance.randint(1, MOST_WAITS)):
            seconds = self._chance.uniform(0, LONGEST_WAIT)
            status = self._rig.call("ksp_status")
            if not _is_running(status):
                return False
            # From the status on, or a wait that began just after a pause would last its seconds by the wall clock.
            self._rig.call("ksp_wait_for_event", since=status["event_cursor"], timeout_s=seconds, sections=[])
        return _is_running(self._rig.call("ksp_status"))

    def _judge(self, report: JsonObject) -> None:
        decision = report.get("decision", {})
        states = ", ".join(f"{each['do']} {each['state']}" for each in report["steps"])
        self._tell(f"{report['state']} ({states}): {decision or report.get('reason', '')}")
        timeline = self._rig.timeline()
        self._break(false_successes(timeline, self._steps, report))
        self._break(self._told.unforeseen(timeline))
        if (decision or report).get("cause") == "internal_error":
            self._break(["internal_error"])
        if decision:
            self._told.hear(decision)
        self._ledger.enter_steps(report)

    def _answer(self, report: JsonObject) -> None:
        decision = report["decision"]
        (action,) = self._chance.choices(decision["options"], [ANSWERS[each] for each in decision["options"]])
        checkpoints = decision["facts"].get("checkpoints")
        if checkpoints and action in ("retry", "cancel"):
            self._go_back(self._chance.choice(checkpoints), report)
        elif action == "replace":
            steps = plan(self._chance, _place_of(decision["facts"]), self._case.draft)
            kept = report.get("step", len(self._steps) + 1) - 1
            ut = self._rig.call("ksp_status")["ut"]
            if self._offer(steps, partial(self._rig.call, "ksp_mission_control", action=action), kept):
                self._steps[kept] = self._steps[kept] | {"not_before": ut}
        else:
            if action == "skip":
                self._told.excuse("a skipped step")
            self._control(action)

    def _go_back(self, checkpoint: str, report: JsonObject) -> None:
        self._went_back_to(self._ledger.checkpoints[checkpoint])
        if self._chance.random() > NEW_STEPS:
            self._control("retry", checkpoint=checkpoint, confirm=True)
            return
        kept = next(number for number, each in enumerate(report["steps"], 1) if each.get("name") == checkpoint)
        before = self._steps
        has_passed = False

        def send(**given: object) -> JsonObject:
            nonlocal has_passed
            reply = self._rig.call("ksp_mission_control", action="retry", checkpoint=checkpoint, **given)
            has_passed = "delta_v_margin" in reply  # If not, the next decision says why, and the old steps stand.
            return reply

        self._tell(f"back to {checkpoint}")
        self._outcome.upsets.append("checkpoint with steps")
        self._offer(plan(self._chance, _place_of(report["decision"]["facts"]), self._case.draft), send, kept)
        if not has_passed:
            self._steps = before

    def _control(self, action: str, **arguments: object) -> None:
        self._tell(f"{action} {arguments}")
        try:
            self._rig.call("ksp_mission_control", action=action, **arguments)
        except ToolError as error:
            self._refused(error)

    def _upset(self, kind: str) -> None:
        self._tell(f"{kind} at {self._rig.call('ksp_status')['ut']}")
        self._outcome.upsets.append(kind)
        name = f"hand-{self._chance.getrandbits(32):x}"
        if kind == "stop":
            self._rig.press_stop()
        elif kind == "note":
            self._rig.call("ksp_journal", action="note", text=name)
            self._ledger.notes.append(name)
        elif kind == "restore" and self._saved:
            self._restore(self._chance.choice(self._saved))
        elif kind in ("save", "restore"):
            self._save(name, will_restore=kind == "restore")
        else:
            self._kill(kind)

    def _save(self, name: str, will_restore: bool) -> None:
        with suppress(ToolError):  # The game saves nothing in the air or under thrust.
            self._ledger.checkpoints[name] = self._rig.call("ksp_checkpoint", action="save", name=name)["ut"]
            self._upsets += ["restore"] * will_restore

    def _restore(self, name: str) -> None:
        """What it replaces can be restored in turn, which leads forward in time."""
        try:
            reply = self._rig.call("ksp_checkpoint", action="restore", name=name, confirm=True)
            self._restorable.append(reply["kept_as"])
            self._went_back_to(reply["ut"])
        except ToolError as error:
            self._refused(error)
        self._tell(f"restored {name}")
        self._upsets += ["restore"] * (self._chance.random() < 0.3)

    def _went_back_to(self, ut: float) -> None:
        """A step that was given later than that may now be flown sooner."""
        self._steps = [each | {"not_before": ut} if each.get("not_before", 0) > ut else each for each in self._steps]

    def _kill(self, kind: str) -> None:
        will_restore = self._chance.random() < RESTORE_AFTER_KILL
        if will_restore and not self._saved:
            self._save(f"hand-{self._chance.getrandbits(32):x}", will_restore=False)
            self._fly_a_little()
        will_restore &= "mission" in self._rig.call("ksp_status")  # The report of one that has ended is only history.
        before = World.read(self._rig.call)
        if kind == "kill server":
            self._rig.kill_server()
        else:
            self._rig.kill_simulator(with_server=kind == "kill both")
            self._told.excuse("a kill of the simulator")
        self._break(before.lost_in(World.read(self._rig.call)))
        if will_restore and self._saved and kind != "kill server":  # That one's lease would still hold.
            self._outcome.upsets.append("restore after a kill")
            self._restore(self._chance.choice(self._saved))
            self._judge(self._rig.call("ksp_mission_wait", timeout_s=5))
        self._control("resume")

    def _refused(self, error: ToolError) -> None:
        self._tell(f"refused: {error}")
        if error.code == "internal_error":
            self._break([error.code])

    def _break(self, ways: Iterable[str]) -> None:
        for way in ways:
            if way not in self._outcome.broken:
                self._outcome.broken.append(way)
                self._tell(f"BROKEN: {way}")

    def _tell(self, line: str) -> None:
        self._outcome.story.append(line)


def _is_running(status: JsonObject) -> bool:
    return not status["paused"] and (status.get("mission") or {}).get("state") == "running"


def _place_of(facts: JsonObject) -> Place:
    body = facts["body"] if facts.get("body") in LOW_ORBIT else HOME
    return Place(body, is_landed=facts.get("situation") in ("LANDED", "SPLASHED"))
