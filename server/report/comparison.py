"""The figures of a report. The seeds of one task are not independent, so above a task, its mean is the unit."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import fmean
from typing import TypeVar

from server.report.intervals import NEGLIGIBLE, Estimate, paired_t, sign_test, wilson
from server.report.runs import Episode, Run
from server.sweep.records import Settings
from server.wire.record import Record

FORMAT_VERSION = 1

METHOD = (
    "Brackets hold 95% intervals. Each task weighs the same and counts as one observation, because its seeds are not "
    "independent; in a task's own row, each seed counts as one. Scores and pass rates have Wilson's interval. "
    "Differences use only the episodes that both runs played, with Student's paired t interval and a sign test."
)

Key = TypeVar("Key")
Item = TypeVar("Item")


class Scope(Record):
    """A row is of one task, of one tier, or of everything."""

    tier: int | None = None
    task: str | None = None


class Summary(Scope):
    tasks: int
    episodes: int
    score: Estimate
    pass_rate: Estimate
    calls: float  # These five are means for an episode, weighed as the score is.
    result_bytes: float
    game_minutes: float
    delta_v: float
    funds_spent: float
    crew_lost: int  # In all.


class RunReport(Record):
    name: str
    settings: Settings | None
    overall: Summary
    tiers: Sequence[Summary]
    tasks: Sequence[Summary]
    episodes: Sequence[Episode]


class Difference(Scope):
    """The run less its baseline."""

    tasks: int
    episodes: int
    score: Estimate
    better: int  # Tasks, or in a task's row seeds.
    worse: int
    tied: int
    sign_test_p: float


class Comparison(Record):
    run: str
    baseline: str
    overall: Difference
    tiers: Sequence[Difference]
    tasks: Sequence[Difference]


class Report(Record):
    format_version: int
    method: str
    runs: Sequence[RunReport]
    comparisons: Sequence[Comparison]
    cautions: Sequence[str]


def build_report(runs: Sequence[Run]) -> Report:
    cautions = [caution for run in runs for caution in _cautions(run)]
    comparisons = []
    for baseline, run in itertools.combinations(runs, 2):
        edited = _edited_tasks(run, baseline)
        differences = _differences(run, baseline, edited)
        cautions += _cautions_on_pair(run, baseline, edited, len(differences))
        if differences:
            overall, tiers, tasks = _at_each_level(differences, _difference)
            comparisons.append(
                Comparison(run=run.name, baseline=baseline.name, overall=overall, tiers=tiers, tasks=tasks)
            )
    reports = [_run_report(run) for run in runs]
    return Report(
        format_version=FORMAT_VERSION, method=METHOD, runs=reports, comparisons=comparisons, cautions=cautions
    )


def _run_report(run: Run) -> RunReport:
    overall, tiers, tasks = _at_each_level(run.episodes, _summary)
    episodes = sorted(run.episodes, key=_place)
    return RunReport(name=run.name, settings=run.settings, overall=overall, tiers=tiers, tasks=tasks, episodes=episodes)


def _place(episode: Episode) -> tuple[int, str, int]:
    return episode.tier or 0, episode.task, episode.seed or 0


def _at_each_level(
    episodes: Sequence[Episode], row: Callable[[Scope, Sequence[Episode]], Item]
) -> tuple[Item, list[Item], list[Item]]:
    ordered = sorted(episodes, key=_place)
    tiers, tasks = _grouped(ordered, lambda each: each.tier), _grouped(ordered, lambda each: each.task)
    return (
        row(Scope(), ordered),
        [row(Scope(tier=tier), members) for tier, members in tiers.items() if tier is not None],
        [row(Scope(tier=members[0].tier, task=task), members) for task, members in tasks.items()],
    )


def _grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def _unit_means(scope: Scope, episodes: Sequence[Episode], figure: str) -> list[float]:
    """One value for each task, or within a task for each seed. Loose scores may repeat a seed."""
    units = _grouped(episodes, lambda each: (each.task, each.seed if scope.task else None))
    return [fmean(getattr(each, figure) for each in members) for members in units.values()]


def _summary(scope: Scope, episodes: Sequence[Episode]) -> Summary:
    def mean(figure: str) -> float:
        return fmean(_unit_means(scope, episodes, figure))

    return Summary(
        tier=scope.tier,
        task=scope.task,
        tasks=len({each.task for each in episodes}),
        episodes=len(episodes),
        score=wilson(_unit_means(scope, episodes, "score")),
        pass_rate=wilson(_unit_means(scope, episodes, "passed")),
        calls=mean("calls"),
        result_bytes=mean("result_bytes"),
        game_minutes=mean("game_minutes"),
        delta_v=mean("delta_v"),
        funds_spent=mean("funds_spent"),
        crew_lost=sum(each.crew_lost for each in episodes),
    )


def _edited_tasks(run: Run, baseline: Run) -> list[str]:
    """Those that have one name and two definitions."""
    known = {(each.task, each.task_digest) for each in (*run.episodes, *baseline.episodes) if each.task_digest}
    return sorted(task for task, count in Counter(task for task, _ in known).items() if count > 1)


def _differences(run: Run, baseline: Run, left_out: Sequence[str]) -> list[Episode]:
    """An episode for each task and seed that both played, whose `score` is the difference of theirs."""
    ours, theirs = (_grouped(side.episodes, lambda each: (each.task, each.seed)) for side in (run, baseline))
    return [
        members[0].replace(score=fmean(each.score for each in members) - fmean(each.score for each in theirs[key]))
        for key, members in ours.items()
        if key in theirs and key[0] not in left_out
    ]


def _difference(scope: Scope, episodes: Sequence[Episode]) -> Difference:
    differences = _unit_means(scope, episodes, "score")
    better = sum(each > NEGLIGIBLE for each in differences)
    worse = sum(each < -NEGLIGIBLE for each in differences)
    return Difference(
        tier=scope.tier,
        task=scope.task,
        tasks=len({each.task for each in episodes}),
        episodes=len(episodes),
        score=paired_t(differences),
        better=better,
        worse=worse,
        tied=len(differences) - better - worse,
        sign_test_p=sign_test(better, worse),
    )


def _cautions(run: Run) -> Iterator[str]:
    count = len(run.episodes)
    if count < run.planned:
        yield f"{run.name} has played only {count} of its {run.planned} episodes."
    endings = Counter(each.ending for each in run.episodes if each.ending not in (None, "finished"))
    if endings:
        listed = ", ".join(f"{number} {str(ending).replace('_', ' ')}" for ending, number in endings.most_common())
        yield f"{run.name}: of {count} episodes, {listed}. Each keeps the score that it had reached."
    if retried := sum(each.attempt > 1 for each in run.episodes):
        yield f"{run.name}: {retried} of {count} episodes had more than one attempt, and the last counts."


def _cautions_on_pair(run: Run, baseline: Run, edited: Sequence[str], shared: int) -> Iterator[str]:
    both = f"{baseline.name} and {run.name}"
    if edited:
        yield f"{both} are not compared on {', '.join(edited)}, which they define differently."
    played = {(each.task, each.seed) for each in (*run.episodes, *baseline.episodes)}
    if shared < len(played):
        yield f"{both} share {shared} of their {len(played)} episodes, so their own means are of different work."
    if len(versions := {each.version for each in (*run.episodes, *baseline.episodes) if each.version}) > 1:
        yield f"{both} were scored by different versions of ksp-mcp: {', '.join(sorted(versions))}."
