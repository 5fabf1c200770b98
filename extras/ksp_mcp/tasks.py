"""The suite as one Inspect task, with a sample for each task and seed."""

import re
from collections.abc import Sequence
from pathlib import Path

from anyio import CancelScope, to_thread
from inspect_ai import Task
from inspect_ai import task as inspect_task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, generate, solver

from ksp_mcp.games import GAME_KEY, OPEN_GAMES, Game
from ksp_mcp.tools import GameTools
from server import __version__
from server.sweep.agents import BRIEF
from server.sweep.selection import choose_tasks, parse_numbers

# Ends a model that goes round in circles. `--message-limit` changes it.
MESSAGE_LIMIT = 1000

# Kept in the sample's store, so that `inspect score` can read it from a log.
SCORE_KEY = "ksp_mcp:score"

# Inspect reads `-T seeds=3` as a number, `1-5` as a text and `1,2` as a list.
Numbers = int | str | Sequence[int | str]


@inspect_task
def suite(
    task: str | Sequence[str] = (),
    tier: Numbers | None = None,
    seeds: Numbers = 1,
    toolset: str = "all",
    out: str | None = None,
) -> Task:
    """Plays Kerbal Space Program in its simulator.

    Args:
        task: Names of tasks, or their files. With no task and no tier, every task is played.
        tier: Tiers to play, such as 1 or 1-3.
        seeds: Such as 1-10.
        toolset: `all` or `mission`.
        out: A folder in which to keep each model's scores and flights, for `ksp-mcp report`.
    """
    tiers = () if tier is None else _numbers(tier, "tiers")
    tasks = choose_tasks([task] if isinstance(task, str) else task, tiers)
    samples = [
        Sample(
            id=f"{chosen.name}-{seed}",
            input=BRIEF + chosen.drawn(seed).text,
            metadata={"task": chosen.name, "tier": chosen.tier, "seed": seed, "file": str(chosen.path)},
        )
        for seed in _numbers(seeds, "seeds")
        for chosen in tasks
    ]
    return Task(
        dataset=samples,
        setup=start_game(toolset.lower(), str(Path(out).resolve()) if out else None),
        solver=generate(),
        scorer=simulator_score(),
        cleanup=_finish_game,
        message_limit=MESSAGE_LIMIT,
        version=__version__,
    )


def _numbers(given: Numbers, subject: str) -> list[int]:
    return parse_numbers(str(given) if isinstance(given, int | str) else ",".join(map(str, given)), subject)


@solver
def start_game(toolset: str, out: str | None) -> Solver:
    async def start(state: TaskState, generate: Generate) -> TaskState:
        about = state.metadata
        model = re.sub(r"[^\w.-]", "_", str(state.model))
        keep_in = Path(out, model, f"{state.sample_id}-{state.uuid}") if out else None
        state.store.set(GAME_KEY, state.uuid)
        with CancelScope(shield=True):
            game = await to_thread.run_sync(Game, about["file"], about["seed"], toolset, keep_in)
            OPEN_GAMES[state.uuid] = game
        state.messages.insert(0, ChatMessageSystem(content=game.client.instructions))
        state.tools = await GameTools().tools()
        return state

    return start


# The seeds of one task are not independent, so the standard error is clustered by task.
@scorer(metrics={"*": [mean(), stderr(cluster="task")]})
def simulator_score() -> Scorer:
    """The simulator's score. It ends the game, so a model cannot learn its score and play on."""

    async def score(state: TaskState, target: Target) -> Score:
        await _finish_game(state)
        scored = state.store.get(SCORE_KEY)
        return Score(value={"score": scored["score"], "passed": float(scored["passed"])}, metadata=scored)

    return score


async def _finish_game(state: TaskState) -> None:
    if game := OPEN_GAMES.pop(state.store.get(GAME_KEY, ""), None):
        with CancelScope(shield=True):
            state.store.set(SCORE_KEY, await to_thread.run_sync(game.finish))
