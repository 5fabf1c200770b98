"""Reads runs: the folders that sweeps leave, and loose score files."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from server.sweep.layout import RUN_RECORD, SCORE
from server.sweep.records import Figures, Score, Settings, SweepError, read_record
from server.sweep.run_folder import RunFolder

# The name of the run that the score files of one command line make.
LOOSE = "scores"

# How many folders down a run is looked for.
SEARCH_DEPTH = 2

# A score file is a few hundred bytes.
LARGEST_SCORE_BYTES = 100_000


class Episode(Figures):
    task: str
    tier: int | None
    seed: int | None
    goals_missed: Sequence[str]
    limits_broken: Sequence[str]
    version: str | None
    home: str | None
    ending: str | None  # A loose score does not say how its agent ended.
    attempt: int = 1
    task_digest: str | None = None


@dataclass(frozen=True)
class Run:
    name: str
    episodes: Sequence[Episode]
    planned: int
    settings: Settings | None = None


def read_runs(paths: Sequence[Path]) -> list[Run]:
    """Each folder is a run, and all the score files together are one more."""
    places = [path.parent if path.name == RUN_RECORD else path for path in paths]
    places = list({place.resolve(): place for place in places}.values())
    runs = [run for place in places if place.is_dir() for run in _read_folder(place)]
    if files := [place for place in places if not place.is_dir()]:
        runs.append(Run(LOOSE, [_episode(file) for file in files], len(files)))
    seen: Counter[str] = Counter()
    for index, run in enumerate(runs):
        seen[run.name] += 1
        if seen[run.name] > 1:
            runs[index] = replace(run, name=f"{run.name} ({seen[run.name]})")
    return runs


def _read_folder(path: Path) -> list[Run]:
    if runs := [run for run in _runs_in(path, SEARCH_DEPTH) if run.episodes]:
        return runs
    raise SweepError(f"{path} holds no scores. Give a folder of score files, or one that a sweep has played into.")


def _runs_in(path: Path, depth: int) -> Iterator[Run]:
    if RunFolder(path).exists:
        yield _read_sweep(RunFolder(path))
        return
    children = sorted(each for each in path.iterdir() if not each.name.startswith("."))
    files = [file for file in children if _looks_like_a_score(file)]
    for child in filter(Path.is_dir, children):
        if (child / SCORE).is_file():
            files.append(child / SCORE)
        elif depth:
            yield from _runs_in(child, depth - 1)
    yield Run(path.resolve().name, [_episode(file) for file in files], len(files))


def _looks_like_a_score(file: Path) -> bool:
    """Other JSON may lie among them, such as a client's configuration or a report."""
    if file.suffix.lower() != ".json" or not file.is_file() or file.stat().st_size > LARGEST_SCORE_BYTES:
        return False
    content = file.read_bytes().replace(b"\0", b"")  # As UTF-16 has between its letters.
    return re.search(rb'"score"\s*:', content) is not None and b'"comparisons"' not in content


def _read_sweep(folder: RunFolder) -> Run:
    record = folder.record()
    episodes = []
    for task in record.tasks:
        for seed in task.seeds:
            if played := folder.episode(task.name, seed):
                episode = _episode(folder.episode_folder(task.name, seed) / SCORE)
                episodes.append(episode.replace(ending=played.ending, attempt=played.attempt, task_digest=task.digest))
    return Run(record.name, episodes, sum(len(task.seeds) for task in record.tasks), record.settings)


def _episode(file: Path) -> Episode:
    score = read_record(Score, file)
    if score.score > 1:
        raise SweepError(f"{file} has a score of {score.score}, and 1 is the most. Mend the file, or move it away.")
    home = file.parent / (score.home or "")
    return Episode.parse(
        vars(score)
        | {
            "task": score.task or file.stem,
            "goals_missed": [goal.name for goal in score.goals if goal.credit < 1],
            "home": str(home.resolve()) if score.home and home.is_dir() else None,
            "ending": None if score.final else "unfinished",
        }
    )
