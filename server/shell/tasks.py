"""Lists the scored tasks; or, given one, checks it and prints what an agent would be told."""

import argparse
import json
import sys
from collections.abc import Sequence

from server.suite.catalogue import all_tasks, find_task
from server.suite.fields import TaskError


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="ksp-mcp tasks", description=__doc__)
    parser.add_argument("task", nargs="?", help="a task's name, or the path of its file")
    parser.add_argument("--seed", type=int, default=0, help="that draws its figures (default 0)")
    parser.add_argument("--json", action="store_true", help="print JSON")
    options = parser.parse_args(arguments)
    try:
        print(_listing(options.json) if options.task is None else _one(options.task, options.seed, options.json))
    except TaskError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _listing(as_json: bool) -> str:
    tasks = all_tasks()
    if as_json:
        return json.dumps([{"name": each.name, "tier": each.tier, "goal": each.goal} for each in tasks])
    width = max(len(each.name) for each in tasks)
    rows = [("name", "tier", "goal"), *((each.name, str(each.tier), each.goal) for each in tasks)]
    return "\n".join(f"{name:{width}}  {tier:4}  {goal}" for name, tier, goal in rows)


def _one(name: str, seed: int, as_json: bool) -> str:
    task = find_task(name)
    text = task.drawn(seed).text
    return json.dumps({"name": task.name, "tier": task.tier, "goal": task.goal, "text": text}) if as_json else text
