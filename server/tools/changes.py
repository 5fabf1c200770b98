"""Answers that hold only what has changed since an earlier one."""

import threading
from collections import OrderedDict

from server.mcp.jsonrpc import JsonObject, compact
from server.tools.parameters import Text

REVISION = Text("revision", "An earlier one: gives only changes.", for_server=True)

REVISIONS_KEPT = 64

_lock = threading.Lock()
_answers: OrderedDict[str, JsonObject] = OrderedDict()


def since_revision(state: JsonObject, revision: str | None) -> JsonObject:
    """Names the state by its content. An unknown revision gets all of it, with no `changed_since`."""
    from hashlib import blake2s  # On first use, to keep it out of start-up.

    name = blake2s(compact(state).encode(errors="replace"), digest_size=5).hexdigest()
    with _lock:
        before = _answers.get(revision or "")
        _answers[name] = state
        _answers.move_to_end(name)
        if len(_answers) > REVISIONS_KEPT:
            _answers.popitem(last=False)
    answer = state if before is None else _changes(before, state) | {"changed_since": revision}
    return answer | {"revision": name}


def _changes(before: JsonObject, now: JsonObject) -> JsonObject:
    """A JSON merge patch: objects by field, lists whole, and null for what is gone."""
    changes: JsonObject = {name: None for name in before if name not in now}
    for name, value in now.items():
        if name not in before or before[name] != value:
            are_objects = isinstance(value, dict) and isinstance(before.get(name), dict)
            changes[name] = _changes(before[name], value) if are_objects else value
    return changes
