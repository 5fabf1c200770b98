"""The tool for experiments and their results."""

from server.mcp.jsonrpc import JsonObject
from server.tools.compact.career import compact_science
from server.tools.declaration import Context, forward
from server.tools.offer import offer
from server.tools.waiting import follow, time_left
from server.wire import science
from server.wire.events import SceneChangedEvent, ScienceFinishedEvent

READING = (science.SurveyScience, science.ReadScienceAboard)
WORKING = (
    science.RunExperiments,
    science.TransmitScience,
    science.CollectScience,
    science.ResetInstruments,
    science.UseLab,
)
ENDINGS = (ScienceFinishedEvent.type, SceneChangedEvent.type)


def do_science(context: Context) -> JsonObject:
    """An experiment and a transmission take the game's time, so the call waits for their end."""
    result = forward(context)
    if result.get("state") != "running":
        return result
    reading = science.ReadScienceWork()

    def read_status() -> JsonObject:
        return context.command(reading.declaration.name, reading.arguments())

    return follow(context, result, read_status, ENDINGS, time_left(context), advance=True)


SCIENCE = offer(
    [*READING, *WORKING],
    "survey ranks the science left. The rest need a flight.",
    handler=do_science,
    compact=compact_science,
    returns="`subjects`, each with the game's `id` and its `value` if recovered. `survey`, in any scene: also each "
    "one's `transmit_value` and `part`, the best `places` by `situation` and `biome`, and the `total_value`. `aboard`: "
    "each result's `part_id`, `charge` to send and any `dropped_in_stage`; the `instruments` and `labs`. The other "
    "actions wait for their end, and give what was `done` to each subject, `science_earned`, `value_aboard` and "
    "`notes`. `reset` restores spent instruments, and throws away a result that is named. `lab` feeds the lab, starts "
    "it and sends its science. See [science](science.md).",
    verify_with="ksp_science",
)
