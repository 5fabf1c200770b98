"""What would make a request possible that the parts at hand cannot meet. Each way has been tried in the search."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from server.astro.refusal import RefusalError
from server.bridge.errors import BridgeError
from server.design.building.assembly import assemble
from server.design.estimate import excesses
from server.design.itineraries.wishes import mission_for
from server.design.options import Brief
from server.design.parts import Part
from server.design.request import Request
from server.design.settling import usual_budget
from server.wire.career import ListTech, TechRow
from server.wire.command import Ask

# The refusals of a save that has no tech tree, and of a part that is not in it.
NOT_IN_A_TREE = ("wrong_game_mode", "unknown_tech")

# Times that a payload is quartered, in search of one that can be carried.
LIGHTER_TRIES = 3

# Parts that a design is tried without, each in a search of its own.
MOST_DOUBTED = 12


def advised(error: RefusalError, brief: Brief, ask: Ask) -> RefusalError:
    wanted = research_needed(brief, ask)
    ways = [f"research {wanted}"] if wanted else []
    ways += islice((words for words, request in _lesser(brief.request) if _is_possible(brief, request)), 1)
    if error.code == "over_career_limit":
        ways.append("raise the limit that it names")
    if ways:
        return RefusalError(error.code, error.message, f"You could {', or '.join(ways)}.")
    hint = "Carry a lighter craft, or fly a shorter mission." if brief.payload else "Fly a shorter mission."
    return RefusalError(error.code, error.message, f"{hint} Or build one with ksp_editor_apply_craft.")


def research_needed(brief: Brief, ask: Ask) -> str | None:
    """In words: the nodes, in the order of research, and the parts that they are for."""
    parts = _parts_needed(brief, ask)
    titles = ", ".join(part.title for part in parts)
    nodes = _nodes_on_way(ask, [part.name for part in parts])
    if not nodes:
        return titles or None
    return f"{', '.join(node.id for node in nodes)} ({sum(node.cost for node in nodes):.0f} science), for {titles}"


def _parts_needed(brief: Brief, ask: Ask) -> list[Part]:
    """Locked parts of early nodes with which there is a design, and without any one of which there is none."""

    def used_of(names: Sequence[str]) -> list[Part]:
        researched = replace(brief, catalogue=brief.catalogue.with_research(names))
        return [part for part in _parts_used(researched) if part.is_locked]

    needed = used_of(brief.catalogue.locked_names) if brief.catalogue.locked_names else []
    nodes = _nodes_on_way(ask, [None, *(part.name for part in needed)]) if needed else []
    dearest = max((node.cost for node in nodes if any(part.name in node.parts for part in needed)), default=0)
    for most in sorted({node.cost for node in nodes if node.cost < dearest}):
        if early := used_of([name for node in nodes if node.cost <= most for name in node.parts]):
            needed = early
            break
    for part in sorted(needed, key=lambda each: -each.cost)[:MOST_DOUBTED]:
        others = [each.name for each in needed if each.name != part.name]
        needed = (used_of(others) if 0 < len(others) < len(needed) else []) or needed
    return needed


def _nodes_on_way(ask: Ask, names: Sequence[str | None]) -> list[TechRow]:
    """Those still to be researched for the parts. None stands for the nodes that come next."""
    nodes: dict[str, TechRow] = {}
    for name in names:
        try:
            nodes |= {node.id: node for node in ask(ListTech(name=name)).nodes if node.state != "researched"}
        except BridgeError as error:
            if error.code not in NOT_IN_A_TREE:
                raise
    return list(nodes.values())


def _is_possible(brief: Brief, request: Request) -> bool:
    return bool(_parts_used(replace(brief, request=request, plain=mission_for(request, brief.plain.reading))))


def _parts_used(brief: Brief) -> list[Part]:
    """Empty if the search finds nothing."""
    with suppress(RefusalError):
        for option in brief.options():
            with suppress(RefusalError):
                finalists = option.sizer.propose(usual_budget(option, brief.request.margin))
                best = next((each for each in finalists if not any(excesses(each, brief.career))), None)
                if best is None:
                    continue
                plan = assemble(best, brief.catalogue, fin_step=0)[0]
                placed = (str(entry["part"]) for entry in plan.entries)
                names = dict.fromkeys([*placed, *(part.name for part in plan.needs)])
                return [brief.catalogue.by_name[name] for name in names if name in brief.catalogue.by_name]
    return []


def _lesser(request: Request) -> Iterator[tuple[str, Request]]:
    """Requests that ask for less, the nearest first."""
    for times in range(1, LIGHTER_TRIES + 1) if request.payload_mass else ():
        mass = float(f"{request.payload_mass / 4**times:.2g}")
        yield f"carry a payload of {mass:g} t", request._replace(payload_mass=mass)
    if request.seats > 1:
        yield "ask for one seat", request._replace(crew=min(1, request.crew), empty_seats=int(not request.crew))
    if request.parts:
        yield "leave out parts", request._replace(parts=())
    if request.docks:
        yield "leave out docking_port", request._replace(docks=False)
    if request.lands:
        yield "leave out the landing", request._replace(lands=False)
    if request.returns:
        yield "leave out return_home", request._replace(returns=False)
