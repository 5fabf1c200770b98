"""What would make a request possible that the parts at hand cannot meet. Each way has been tried in the search."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from server.astro.refusal import RefusalError
from server.design.building.assembly import assemble
from server.design.itineraries.wishes import mission_for
from server.design.options import Brief
from server.design.parts import Part
from server.design.request import Request
from server.design.settling import usual_budget

# Times that a payload is quartered, in search of one that can be carried.
LIGHTER_TRIES = 3


def advised(error: RefusalError, brief: Brief) -> RefusalError:
    ways = [f"research {_titles(wanted)}" for wanted in [_research_needed(brief)] if wanted]
    ways += islice((words for words, request in _lesser(brief.request) if _is_possible(brief, request)), 1)
    if ways:
        return RefusalError(error.code, error.message, f"You could {', or '.join(ways)}.")
    hint = "Carry a lighter craft, or fly a shorter mission." if brief.payload else "Fly a shorter mission."
    return RefusalError(error.code, error.message, f"{hint} Or build one with ksp_editor_apply_craft.")


def _research_needed(brief: Brief) -> list[Part]:
    """The locked parts of a design that uses as few as it can."""
    if not brief.catalogue.has_locked_parts:
        return []
    catalogue = brief.catalogue.with_all_unlocked()
    return [part for part in _parts_used(replace(brief, catalogue=catalogue)) if part.is_locked]


def _is_possible(brief: Brief, request: Request) -> bool:
    return bool(_parts_used(replace(brief, request=request, plain=mission_for(request, brief.plain.reading))))


def _parts_used(brief: Brief) -> list[Part]:
    """Empty if the search finds nothing."""
    try:
        for option in reversed(list(brief.options())):
            (best, *_) = option.sizer.propose(usual_budget(option, brief.request.margin))
            entries = assemble(best, brief.catalogue, fin_step=0)[0].entries
            names = dict.fromkeys(str(entry["part"]) for entry in entries)
            return [brief.catalogue.by_name[name] for name in names if name in brief.catalogue.by_name]
    except RefusalError:
        pass
    return []


def _lesser(request: Request) -> Iterator[tuple[str, Request]]:
    """Requests that ask for less, the nearest first."""
    for times in range(1, LIGHTER_TRIES + 1) if request.payload_mass else ():
        mass = float(f"{request.payload_mass / 4**times:.2g}")
        yield f"carry a payload of {mass:g} t", request._replace(payload_mass=mass)
    if request.seats > 1:
        yield "ask for one seat", request._replace(crew=min(1, request.crew), empty_seats=int(not request.crew))
    if request.docks:
        yield "leave out docking_port", request._replace(docks=False)
    if request.lands:
        yield "leave out the landing", request._replace(lands=False)
    if request.returns:
        yield "leave out return_home", request._replace(returns=False)


def _titles(parts: list[Part]) -> str:
    return ", ".join(part.title for part in parts)
