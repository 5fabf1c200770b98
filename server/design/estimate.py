"""Whether there is a craft for a request, by the designer's search alone. Core is not asked, so it is quick."""

from collections.abc import Iterator, Sequence

from server.astro.refusal import RefusalError
from server.design.building.assembly import Sized
from server.design.options import Brief
from server.design.settling import usual_budget
from server.design.shortfall import PartsFallShortError
from server.wire.status import CareerStatus

# The share of a limit by which an estimate may be over it, while a full design still fits.
LEEWAY = 0.15


def require_near_limits(brief: Brief) -> None:
    """Refuses what is not worth a full design."""
    estimated_cost(brief, LEEWAY)


def estimated_cost(brief: Brief, leeway: float = 0) -> float:
    refusals: list[RefusalError] = []
    for option in brief.options():
        try:
            finalists = option.sizer.propose(usual_budget(option, brief.request.margin))
        except PartsFallShortError as refusal:
            refusals.append(refusal)
            continue
        if fitting := [each for each in finalists if not any(excesses(each, brief.career, leeway))]:
            return sum(vessel.stack.cost for vessel in fitting[0])
        text, hint = next(excesses(finalists[0], brief.career, leeway))
        refusals.insert(0, RefusalError("over_career_limit", text, hint))
    raise refusals[0]


def excesses(vessels: Sequence[Sized], career: CareerStatus | None, leeway: float = 0) -> Iterator[tuple[str, str]]:
    """Each limit that the craft breaks, and what would lift it."""
    if career is None:
        return
    stacks, site = [each.stack for each in vessels], career.facility_limits.VAB
    sums = (
        (sum(each.parts for each in stacks), site.max_parts, "parts", "Upgrade the VehicleAssemblyBuilding."),
        (sum(each.mass for each in stacks), site.max_mass, "t", "Upgrade the LaunchPad."),
        (sum(each.cost for each in stacks), career.funds, "funds", "Earn more first."),
    )
    for figure, limit, unit, hint in sums:
        if limit is not None and figure > limit * (1 + leeway):
            yield f"The craft takes about {figure:.0f} {unit}, and the limit is {limit:.0f}.", hint
