"""Parts, a craft's figures and findings, and a design."""

from collections import Counter

from server.mcp.jsonrpc import JsonObject
from server.tools.compact.rows import each_row, first_rows, noting, only, without
from server.tools.design_files import by_path
from server.tools.sizes import size_of

PART_FIELDS = ("name", "title", "unlocked", "cost", "mass", "resources", "command", "seats", "torque", "experiments")
ENGINE_FIELDS = ("thrust_vacuum", "isp_vacuum", "isp_sea_level")
STAGE_FIELDS = (
    *("stage", "engine_count", "start_mass", "end_mass", "delta_v_vacuum", "delta_v_sea_level"),
    *("twr_vacuum", "twr_sea_level", "burn_time", "usable"),
)
# An engine's propellants are given only where they are neither of these.
USUAL_PROPELLANTS = (["LiquidFuel", "Oxidizer"], ["SolidFuel"])

MOST_ALIKE_FINDINGS = 2
MOST_PART_IDS = 4


def compact_parts(result: JsonObject, _room: int) -> JsonObject:
    return each_row(result, "parts", _part)


def _part(row: JsonObject) -> JsonObject:
    brief = only(row, PART_FIELDS)
    if row.get("nodes"):
        brief["node_size"] = max(node["size"] for node in row["nodes"])
    if engine := row.get("engine"):
        is_usual = engine["propellants"] in USUAL_PROPELLANTS
        brief["engine"] = only(engine, ENGINE_FIELDS if is_usual else (*ENGINE_FIELDS, "propellants"))
    if antenna := row.get("antenna"):
        brief["antenna"] = only(antenna, ("range", "relays"))
    return brief


def compact_findings(result: JsonObject, _room: int) -> JsonObject:
    """Every code stays, however many findings share it."""
    for name in ("errors", "warnings"):
        seen: Counter[str] = Counter()
        kept = []
        for finding in result.get(name, ()):
            seen[finding["code"]] += 1
            if seen[finding["code"]] <= MOST_ALIKE_FINDINGS:
                kept.append(first_rows(finding, "part_ids", MOST_PART_IDS))
        if rest := seen.total() - len(kept):
            result = noting(result, name, rest)
        result = result | {name: kept} if kept else result
    return result


def compact_analysis(result: JsonObject, room: int) -> JsonObject:
    brief = compact_findings(without(result, ("assumptions",)), room)
    return each_row(brief, "stages", lambda row: only(row, STAGE_FIELDS))


def compact_design(result: JsonObject, room: int) -> JsonObject:
    """The steps stay whole, and name each craft that they carry by its file."""
    brief = compact_findings(without(result, ("craft",)), room)
    brief |= {"name": result["craft"].get("name"), "steps": by_path(result["steps"])}
    for name in ("stages", "budget"):
        if size_of(brief) > room:
            brief = first_rows(brief, name, 0)
    return brief
