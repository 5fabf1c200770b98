"""What the designer asks of Core."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from server.astro.refusal import RefusalError
from server.design.catalogue import Catalogue
from server.design.itineraries.mission import Mission
from server.design.parts import part_of
from server.design.request import Request
from server.design.vessels.payload import CraftPage, Payload, Placement, payload_of
from server.itinerary.reading import EvaRules, Reading
from server.itinerary.ships.manifest import ship_of
from server.itinerary.ships.ship import Ship
from server.itinerary.steps import Board, Maneuver, Meeting, Step, Transfer
from server.planning.areas import areas_for
from server.planning.biomes import BiomeSites
from server.planning.country import find_open_country
from server.planning.fleet import fetch_paper_vessel
from server.planning.readings import fetch_system
from server.wire.analysis import AnalysisReply, AnalyzeCraft, FindingRow, ValidateCraft
from server.wire.command import Ask
from server.wire.editor import ReadCraft
from server.wire.fields import Document
from server.wire.manifest import ReadManifest
from server.wire.parts import ListParts
from server.wire.status import CareerStatus
from server.wire.vessels import ListVessels

# The findings of a career's funds and buildings.
LIMITS = ("over_part_limit", "over_mass_limit", "over_size_limit", "cannot_afford")

# The most that Core lists at once.
PARTS_A_PAGE = 100


@dataclass(frozen=True)
class Review:
    """What Core makes of a craft. The findings are those of its validation and its analysis together."""

    analysis: AnalysisReply
    errors: list[FindingRow]
    warnings: list[FindingRow]

    @property
    def findings(self) -> list[FindingRow]:
        return self.errors + self.warnings

    @property
    def broken_limits(self) -> list[FindingRow]:
        return [finding for finding in self.findings if finding.code in LIMITS]

    def warns(self, code: str) -> bool:
        return any(finding.code == code for finding in self.findings)


def fetch_catalogue(ask: Ask) -> Catalogue:
    pages = [ask(ListParts(limit=PARTS_A_PAGE, include_hidden=True))]
    while pages[-1].next_offset is not None:
        pages.append(ask(ListParts(limit=PARTS_A_PAGE, include_hidden=True, offset=pages[-1].next_offset)))
    return Catalogue(part_of(row) for page in pages for row in page.parts)


def fetch_reading(ask: Ask, steps: Sequence[Step], career: CareerStatus | None) -> Reading:
    """The bodies, and the vessels in flight that the steps are to meet."""
    system, ut = fetch_system(ask)
    labels = {label.casefold() for step in steps if (label := getattr(step, "label", None))}
    targets = (step.target for step in steps if isinstance(step, Meeting | Maneuver | Board) and step.target)
    listings = [ask(ListVessels(vessel=name)) for name in dict.fromkeys(targets) if name.casefold() not in labels]
    vessels = [fetch_paper_vessel(ask, system, each.vessels[0], each.ut) for each in listings]
    may_transfer = career is None or career.facility_limits.resource_transfer
    limits = career.facility_limits if career else None
    eva = EvaRules(limits.eva_anywhere, limits.flags, allows_samples=limits.surface_samples) if limits else EvaRules()
    return Reading(system, ut, vessels, may_transfer=may_transfer, eva=eva, is_for_design=True)


def with_open_country(ask: Ask, request: Request, reading: Reading) -> Request:
    """A rover that came down just anywhere might stand on a ledge, with no way off it."""
    if not (request.roves and request.destination):
        return request
    body = reading.system.named(request.destination)
    # To hit a place through air takes so much fuel that the rocket would weigh nearly three times as much.
    is_airless = body.has_surface and not body.air_depth
    return request._replace(roves_from=find_open_country(ask, body)) if is_airless else request


def with_areas(ask: Ask, mission: Mission) -> Mission:
    """With the ground that its landings through air will make for, which decides what the way back up costs."""
    system = mission.reading.system
    visited = {system.named(step.body) for step in mission.steps if isinstance(step, Transfer)}
    areas = areas_for(ask, system, mission.steps, visited)
    sites = BiomeSites(ask).for_steps(mission.steps, visited or {system.home}, system.home)
    return replace(mission, reading=replace(mission.reading, areas=areas, biome_sites=sites))


def fetch_review(ask: Ask, craft: Document) -> Review:
    analysis = ask(AnalyzeCraft(craft=craft))
    validation = ask(ValidateCraft(craft=craft))
    return Review(
        analysis,
        errors=[*validation.errors, *(each for each in analysis.errors if each not in validation.errors)],
        warnings=[*validation.warnings, *(each for each in analysis.warnings if each not in validation.warnings)],
    )


def fetch_ship(ask: Ask, craft: Document) -> Ship:
    source = ReadManifest(craft=craft)
    return ship_of(ask(source), source)


def fetch_payload(ask: Ask, catalogue: Catalogue) -> Payload:
    """The editor's craft."""
    replies = [ask(ReadCraft())]
    while replies[-1].next_offset is not None:
        replies.append(ask(ReadCraft(offset=replies[-1].next_offset)))
    pages = [CraftPage.parse(reply.craft) for reply in replies]
    entries = [entry for page in pages for entry in page.parts]
    if not entries:
        raise RefusalError("empty_craft", "The editor holds no craft to carry.", "Build one, or give payload_mass.")
    # The simulator loads an expansion's parts even where it does not list them.
    unlisted = {Placement.parse(entry).part for entry in entries} - catalogue.by_name.keys()
    rows = [ask(ListParts(search=name, include_hidden=True, limit=1)).parts[0] for name in sorted(unlisted)]
    kinds = catalogue.by_name | {row.name: part_of(row) for row in rows}
    return payload_of(pages[0].name, entries, ask(AnalyzeCraft()), kinds)
