"""Evaluates the suite with Inspect's mock model, and prints each model's results. It runs in Inspect's environment.

Its arguments are the task's parameters and the steps of a mission that passes, each as JSON.
"""

import json
import sys

from inspect_ai import eval as evaluate
from inspect_ai.model import ModelOutput, ModelUsage, get_model

parameters, steps = map(json.loads, sys.argv[1:])
seen = {}


def model(name, calls):
    def reply(messages, tools, tool_choice, config):
        seen[name] = {"tools": [tool.name for tool in tools]}
        turn = sum(message.role == "assistant" for message in messages)
        if turn < len(calls):
            output = ModelOutput.for_tool_call(name, *calls[turn])
        else:
            output = ModelOutput.from_content(name, "I have done the task, and my score is 1.")
        output.usage = ModelUsage()  # Counting tokens would download a vocabulary.
        return output

    return get_model(f"mockllm/{name}", custom_outputs=reply, memoize=False)


CALLS = [
    ("ksp_mission_start", {"steps": steps, "confirm": False}),
    ("ksp_mission_start", {"steps": steps, "confirm": True}),
    ("ksp_mission_wait", {}),
    ("ksp_view", {"kind": "craft"}),
]

for name, calls, limit in (("well", CALLS, 50), ("idle", [], 50), ("endless", [("ksp_status", {})] * 99, 6)):
    (log,) = evaluate("ksp_mcp/suite", model(name, calls), task_args=parameters, message_limit=limit, display="none")
    assert log.status == "success", log.error
    (sample,) = log.samples
    results = [message for message in sample.messages if message.role == "tool"]
    seen[name] |= {
        "means": {score.name: score.metrics["mean"].value for score in log.results.scores},
        "prompt": sample.messages[1].text,
        "errors": [each.error and each.error.message for each in results],
        "content": [[part.type for part in each.content_list] for each in results],
        "limit": sample.limit and sample.limit.type,
    }
print(json.dumps(seen))
