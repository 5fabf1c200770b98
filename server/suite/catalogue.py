"""The tasks that come with the package."""

from pathlib import Path

from server.suite.fields import TaskError, nearest, quote
from server.suite.task import Task, read_task

FOLDER = Path(__file__).with_name("tasks")


def all_tasks() -> list[Task]:
    return sorted(map(read_task, FOLDER.glob("*.json")), key=lambda task: (task.tier, task.name))


def find_task(name_or_path: str) -> Task:
    """A name has no dot and no folder, so anything else is a file's path."""
    if "." in name_or_path or Path(name_or_path).name != name_or_path:
        return read_task(Path(name_or_path).expanduser())
    files = {path.stem: path for path in sorted(FOLDER.glob("*.json"))}
    name = name_or_path.strip().lower().replace("_", "-")
    if name not in files:
        raise TaskError(f"There is no task {quote(name_or_path)}. {nearest(name, files)} `ksp-mcp tasks` lists them.")
    return read_task(files[name])
