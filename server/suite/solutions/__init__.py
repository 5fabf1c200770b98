"""A script for each task, which shows that it can be done. It knows only the task's text and the public tools."""

from collections.abc import Callable

from server.suite.solutions import building, by_hand, careers, emergencies, journeys, operations, rescues
from server.suite.solutions.player import Client, GaveUpError, Player

SOLUTIONS: dict[str, Callable[[Player], None]] = {
    solution.__name__.replace("_", "-"): solution
    for module in (building, by_hand, careers, emergencies, journeys, operations, rescues)
    for solution in module.SOLUTIONS
}


def solve(task: str, client: Client) -> None:
    """Plays the task of that name, which the client's server must be serving."""
    if task not in SOLUTIONS:
        raise GaveUpError(f"No script solves the task {task}.")
    SOLUTIONS[task](Player(client))
