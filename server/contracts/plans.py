"""A contract's plan: the first of its ways for which the designer finds a craft."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from server.astro.refusal import RefusalError
from server.contracts.exploration import explorations
from server.contracts.part_tests import part_tests
from server.contracts.passengers import rescues, tours
from server.contracts.placements import placements
from server.contracts.surveys import surveys
from server.contracts.ways import Standing, Way, cannot, of_kind
from server.design.catalogue import Catalogue
from server.wire.contracts import ContractKind, ContractRow
from server.wire.fields import Document
from server.wire.record import Record

# Gives the cost of the craft that those arguments of the designer make from those parts, or refuses.
Trial = Callable[[Document, Catalogue], float]

# Refusals that another craft for the same steps may escape.
FAULTS_OF_ONE_DESIGN = ("over_career_limit", "hatch_blocked")

WAYS: Mapping[ContractKind, Callable[[ContractRow, Standing], Iterator[Way]]] = {
    "exploration": explorations,
    "science": explorations,
    "flag": explorations,
    "rescue": rescues,
    "tourism": tours,
    "satellite": placements,
    "station": placements,
    "base": placements,
    "part_test": part_tests,
    "survey": surveys,
}


class Plan(Record):
    """It has `design`, `steps` or `cannot`."""

    design: Document | None = None
    cost: int | None = None  # Of that craft.
    steps: Sequence[Document] | None = None
    cannot: str | None = None
    note: str | None = None


def plan_for(contract: ContractRow, standing: Standing, trial: Trial) -> Plan:
    """The reason why it cannot be met is that of its first way."""
    # Accepting a test lends its part.
    lent = [name for each in of_kind(contract, "test", "haul") for name in each.parts]
    if lent and contract.state == "offered":
        standing = replace(standing, catalogue=standing.catalogue.with_research(lent))
    refusals: list[RefusalError] = []
    try:
        for way in _ways(contract, standing):
            if plan := _tried(way, standing.catalogue, trial, refusals):
                return plan
    except RefusalError as refusal:
        refusals.append(refusal)
    first = refusals[0]
    return Plan(cannot=f"{first.message} {first.hint}".strip())


def _ways(contract: ContractRow, standing: Standing) -> Iterator[Way]:
    if contract.kind not in WAYS:
        raise cannot(f"No plan is made for a contract of the kind {contract.kind}.", "Go by its conditions.")
    if unknown := of_kind(contract, "other"):
        raise cannot(f"A condition is not understood: {unknown[0].text!r}.")
    return WAYS[contract.kind](contract, standing)


def _tried(way: Way, catalogue: Catalogue, trial: Trial, refusals: list[RefusalError]) -> Plan | None:
    if not way.needs_craft:
        return Plan(steps=way.entries, note=way.note)
    for design in way.designs:
        try:
            return Plan(design=design, cost=round(trial(design, catalogue)), note=way.note)
        except RefusalError as refusal:
            refusals.append(refusal)
            if refusal.code not in FAULTS_OF_ONE_DESIGN:
                break
    return None
