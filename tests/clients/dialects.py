"""The three makers' model APIs, as far as a model that calls one tool at a time needs them.

Each finds the server's tools in a request, reads the last tool result there, and writes a streamed answer.
"""

import json
import re


def short_name(name):
    """Without what the client puts before it. None for a tool of the client's own."""
    found = re.search(r"(?:.*_)?(ksp_[a-z_]+)$", name)
    return found and found[1]


def text_of(content):
    return content if isinstance(content, str) else "\n".join(part.get("text", "") for part in content)


def by_short_name(declarations):
    return {short_name(each["name"]): each for each in declarations if short_name(each.get("name", ""))}


class Responses:
    """OpenAI's, for Codex. Its model looks the tools up with a script, and calls each with another."""

    path = "/responses"

    def tools(self, request):
        printed = self._printed(request)
        return by_short_name(json.loads(printed[0][printed[0].index("[{") :])) if printed else {}

    def without_tools(self):
        """Each description begins with the server's instructions, which would fill the answer."""
        ours = 'ALL_TOOLS.filter((tool) => tool.name.includes("ksp_"))'
        own_words = r'tool.description.replace(/You play Kerbal.*?\n\n/s, "")'
        return self._run(f"text({ours}.map((tool) => ({{name: tool.name, description: {own_words}}})));", 0)

    def last_result(self, request):
        """The script prints all that it got, so the text and its structured copy both count towards the limit."""
        printed = self._printed(request)[-1]
        whole = json.loads(printed[printed.index("{") :])
        assert json.loads(whole["content"][0]["text"]) == whole["structuredContent"]
        return whole["content"][0]["text"]

    def call(self, tool, arguments, number):
        return self._run(f"text(await tools.{tool['name']}({json.dumps(arguments)}));", number)

    def say(self, text):
        return self._events(
            {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]}
        )

    def _printed(self, request):
        return [text_of(each["output"]) for each in request["input"] if each.get("type") == "custom_tool_call_output"]

    def _run(self, code, number):
        script = f'// @exec: {{"yield_time_ms": 120000}}\n{code}'
        return self._events({"type": "custom_tool_call", "name": "exec", "call_id": f"call_{number}", "input": script})

    def _events(self, item):
        return [
            {"type": "response.created", "response": {"id": "response"}},
            {"type": "response.output_item.done", "item": item},
            {"type": "response.completed", "response": {"id": "response"}},
        ]


class Messages:
    """Anthropic's, for Claude Code."""

    path = "/v1/messages"

    def tools(self, request):
        return by_short_name(request.get("tools", ()))

    def without_tools(self):
        """The client also asks for such things as a title."""
        return self.say("Done.")

    def last_result(self, request):
        blocks = [
            block for each in request["messages"] if isinstance(each["content"], list) for block in each["content"]
        ]
        return text_of([block for block in blocks if block["type"] == "tool_result"][-1]["content"])

    def call(self, tool, arguments, number):
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": tool["name"], "input": {}}
        return self._events(block, {"type": "input_json_delta", "partial_json": json.dumps(arguments)}, "tool_use")

    def say(self, text):
        return self._events({"type": "text", "text": ""}, {"type": "text_delta", "text": text}, "end_turn")

    def _events(self, block, delta, ending):
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {"id": block.get("id", "last"), "type": "message", "role": "assistant", "model": "scripted"}
        return [
            {"type": "message_start", "message": message | {"content": [], "usage": usage}},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": {"stop_reason": ending}, "usage": usage},
            {"type": "message_stop"},
        ]


class GenerateContent:
    """Google's, for Gemini CLI."""

    path = ":streamGenerateContent"

    def tools(self, request):
        return by_short_name(each for group in request.get("tools", ()) for each in group["functionDeclarations"])

    def without_tools(self):
        """The client also asks for such things as a title."""
        return self.say("Done.")

    def last_result(self, request):
        parts = [part for each in request["contents"] for part in each["parts"] if "functionResponse" in part]
        response = parts[-1]["functionResponse"]["response"]
        return response.get("output") or response["error"]

    def call(self, tool, arguments, number):
        """The client has added an argument to every schema, and a model fills it in."""
        assert "wait_for_previous" in json.dumps(tool)
        return self._events({"functionCall": {"name": tool["name"], "args": arguments | {"wait_for_previous": True}}})

    def say(self, text):
        return self._events({"text": text})

    def _events(self, part):
        return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]
