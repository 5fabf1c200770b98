"""A mission's report, and the journal."""

from server.mcp.jsonrpc import JsonObject
from server.tools.compact.rows import each_row, first_rows, noting, only, shortened_to_fit, without
from server.tools.design_files import by_path
from server.tools.sizes import count_fitting, size_of

MOST_WARNINGS = 8
MOST_FLIGHTS = 12

# Of each list in a briefing.
MOST_BRIEFED = {"missions": 3, "flights": 3, "vessels": 12, "stranded": 5, "earlier_worlds": 3}
NOTES_BYTES = 2500


def compact_mission(result: JsonObject, room: int) -> JsonObject:
    """Every step keeps its place. The earliest are the first to lose their evidence."""
    brief = first_rows(result, "warnings", MOST_WARNINGS)
    return shortened_to_fit(brief, "steps", lambda step: only(step, ("step", "do", "state", "undone")), room)


def compact_rehearsal(result: JsonObject, room: int) -> JsonObject:
    brief = first_rows(first_rows(result, "warnings", MOST_WARNINGS), "unmodelled", MOST_WARNINGS)
    return first_rows(brief, "steps", 0) if size_of(brief) > room else brief


def compact_journal(result: JsonObject, room: int) -> JsonObject:
    brief = first_rows(result, "flights", MOST_FLIGHTS)
    brief = _steps_left(each_row(brief, "flights", lambda row: without(row, ("last_seen", "last_guidance"))))
    return _briefing(brief, room) if "totals" in result else compact_mission(brief, room)


def _briefing(result: JsonObject, room: int) -> JsonObject:
    for name, most in MOST_BRIEFED.items():
        result = first_rows(result, name, most)
    result = first_rows(result, "notes", max(1, count_fitting(result["notes"], NOTES_BYTES)))
    if unlisted := result.get("vessels_left_out"):
        result = noting(without(result, ("vessels_left_out",)), "vessels", unlisted)
    if "unfinished" in result:
        result = result | {"unfinished": _steps_left(result["unfinished"])}
        if size_of(result) > room:  # Resuming does not need them, and the action `mission` gives them.
            result["unfinished"] = first_rows(result["unfinished"], "steps_left", 0)
    return result


def _steps_left(mission: JsonObject) -> JsonObject:
    return mission | {"steps_left": by_path(mission["steps_left"])} if "steps_left" in mission else mission
