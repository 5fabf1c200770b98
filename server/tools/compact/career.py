"""A career's standing, its contracts, and science."""

from server.mcp.jsonrpc import JsonObject
from server.tools.compact.rows import each_row, first_rows, noting, only, shortened_to_fit, without
from server.tools.sizes import size_of

OPEN_STATES = ("active", "offered")
TERMS = ("id", "goal", "state", "advance", "funds_to_earn", "science", "deadline_ut", "cost")
PLAN = ("design", "steps", "cannot", "note")

MOST_SUBJECTS = 20
MOST_PLACES = 20


def compact_career(result: JsonObject, room: int) -> JsonObject:
    if "contracts" in result:
        return _contracts(result, room)
    if "contract" in result:
        is_long = size_of(result) > room
        return result | {"contract": first_rows(result["contract"], "conditions", 0)} if is_long else result
    brief = shortened_to_fit(result, "nodes", lambda node: first_rows(node, "parts", 0), room, from_end=True)
    brief = shortened_to_fit(brief, "crew", lambda member: only(member, ("name", "trait", "status")), room)
    for name in ("milestones", "unbought"):
        if name in brief and size_of(brief) > room:
            brief = noting(without(brief, (name,)), name, len(brief[name]))
    return brief


def _contracts(result: JsonObject, room: int) -> JsonObject:
    """Those that are active come first, then the offers that have a plan. The last are the first to lose their plan."""
    listed = result["contracts"]
    rows = [only(row, (*TERMS, *PLAN)) for row in listed if row["state"] in OPEN_STATES]
    rows.sort(key=lambda row: (row["state"] != "active", "cannot" in row))
    rows = rows or listed[:1]  # One that is asked for by name is given, even if it has ended.
    brief = result | {"contracts": rows}
    brief = noting(brief, "contracts", len(listed) - len(rows)) if len(rows) < len(listed) else brief
    return shortened_to_fit(brief, "contracts", _without_plan, room, from_end=True)


def _without_plan(row: JsonObject) -> JsonObject:
    return only(row, TERMS) | {"note": f"Ask by name for {'why it cannot be met' if 'cannot' in row else 'its plan'}."}


def compact_science(result: JsonObject, _room: int) -> JsonObject:
    brief = first_rows(first_rows(result, "subjects", MOST_SUBJECTS), "places", MOST_PLACES)
    return each_row(first_rows(brief, "instruments", MOST_SUBJECTS), "subjects", lambda row: without(row, ("charge",)))
