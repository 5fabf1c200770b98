"""Takes the one reading of the game that an itinerary is made from. It changes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from server.astro.bodies import Body
from server.astro.refusal import RefusalError
from server.bridge.errors import BridgeError, LinkError
from server.itinerary.reading import Craft, EvaRules, Ground, Means, Reading, Site
from server.itinerary.ships.manifest import ship_of
from server.itinerary.ships.seating import with_newcomer
from server.itinerary.steps import Board, Eva, Fly, Land, Launch, PlantFlag, Refuel, Rescue, Step, TransferResource
from server.itinerary.vessel import Vessel
from server.mission.crafts import locate_craft
from server.mission.eva import own_kerbals_outside
from server.mission.pilot import Pilot
from server.planning.aerocapture import with_aerocaptures
from server.planning.areas import areas_for
from server.planning.fleet import fetch_paper_vessel
from server.planning.ore import with_prospects
from server.planning.sites import survey
from server.wire.analysis import AnalyzeCraft, ValidateCraft
from server.wire.command import Ask
from server.wire.eva import KerbalOutside
from server.wire.vessels import ListAvailableCrew, ListVessels

GOING_OUT = (Eva, Board, Rescue, PlantFlag)

NO_CRAFT = RefusalError(
    "wrong_scene",
    "The game is not in an editor, so there is no craft to launch.",
    "Give craft: a saved craft's name, or a file. To go on with the vessel in flight, leave this step out.",
)


def take_reading(pilot: Pilot, steps: Sequence[Step], done: int) -> Reading:
    """For steps that are numbered on from `done`. A refusal is kept for the step that it belongs to."""
    now = pilot.look()
    if not now.ready:
        raise RefusalError("wrong_scene", "The game is loading.", "Call ksp_wait_for_scene first.")
    listing = pilot.call(ListVessels())
    default_target = pilot.left_behind or listing.target
    outside = own_kerbals_outside(pilot, listing.active, steps)
    # A kerbal who is being flown is back aboard before the vessel is needed.
    active = next((each.home for each in outside if each.vessel_id == listing.active), None) or listing.active
    active = pilot.parked_vessel or active
    wanted = [active, default_target, *pilot.labels.values(), *_named(steps, "target", "vessel")]
    vessels: dict[str, Vessel] = {}
    refused: dict[str, RefusalError] = {}
    for name in dict.fromkeys(filter(None, wanted)):
        try:
            vessel = _vessel(pilot, name)
        except BridgeError as error:
            refused[name] = _as_refusal(error)
        else:
            vessels[vessel.name] = _with_those_outside(vessel, outside) if vessel.name == active else vessel
    bodies = _bodies_known(pilot, steps, [vessel.location.body for vessel in vessels.values()])
    reading = Reading(
        pilot.system,
        now.ut,
        vessels=list(vessels.values()),
        active=active,
        labels=pilot.labels,
        default_target=default_target,
        refused_names=refused,
        crafts=dict(_crafts(pilot.call, steps, done, is_in_editor=now.scene == "EDITOR")),
        available_crew=pilot.call(ListAvailableCrew()).names if _names_crew(steps) else None,
        means=_means(pilot, steps),
        ground=dict(_ground(pilot.call, steps, bodies)),
        is_forced=pilot.is_forced,
        may_transfer=_may_transfer(pilot, steps),
        eva=_eva_rules(pilot, steps),
        gathers_science=pilot.gathers_science,
        biome_sites=pilot.biome_sites.for_steps(steps, bodies, pilot.system.home),
        areas=areas_for(pilot.call, pilot.system, steps, bodies),
    )
    return with_aerocaptures(pilot.call, steps, with_prospects(pilot.call, steps, reading, bodies), done)


def _named(steps: Sequence[Step], *fields: str) -> list[str]:
    """What the steps give for those fields, whichever kinds of step have them."""
    given = (getattr(step, field, None) for step in steps for field in fields)
    return [name for name in given if name is not None]


def _may_transfer(pilot: Pilot, steps: Sequence[Step]) -> bool:
    pumps = any(isinstance(step, Refuel | TransferResource) for step in steps)
    career = pilot.link.career() if pumps else None
    return career is None or career.facility_limits.resource_transfer


def _with_those_outside(vessel: Vessel, outside: Sequence[KerbalOutside]) -> Vessel:
    """In their seats."""
    names = tuple(each.kerbal for each in outside if each.home == vessel.name)
    return replace(vessel, ship=vessel.ship and reduce(with_newcomer, names, vessel.ship), outside=names)


def _eva_rules(pilot: Pilot, steps: Sequence[Step]) -> EvaRules:
    career = pilot.link.career()
    goes_out = any(isinstance(step, GOING_OUT) for step in steps)
    tourists = pilot.call(ListAvailableCrew()).tourists if goes_out else ()
    if career is None:
        return EvaRules(tourists=tourists)
    limits = career.facility_limits
    return EvaRules(limits.eva_anywhere, limits.flags, tourists, limits.surface_samples)


def _means(pilot: Pilot, steps: Sequence[Step]) -> Means | None:
    career = pilot.link.career() if any(isinstance(step, Launch) for step in steps) else None
    if career is None or career.funds is None:
        return None
    free = pilot.call(ListAvailableCrew())
    return Means(career.funds, len(set(free.names) - set(free.tourists)), free.tourists)


def _names_crew(steps: Sequence[Step]) -> bool:
    return any(isinstance(step, Launch) and step.crew_names for step in steps)


def _as_refusal(error: BridgeError) -> RefusalError:
    """A game that was not heard from has refused nothing."""
    if isinstance(error, LinkError):
        raise error
    return RefusalError(error.code, error.message, error.hint)


def _vessel(pilot: Pilot, name: str) -> Vessel:
    listing = pilot.call(ListVessels(vessel=name))
    vessel = fetch_paper_vessel(pilot.call, pilot.system, listing.vessels[0], listing.ut)
    return replace(vessel, is_host=vessel.name == pilot.host)


def _crafts(
    ask: Ask, steps: Sequence[Step], done: int, is_in_editor: bool
) -> Iterator[tuple[int, Craft | RefusalError]]:
    """What the editor will hold after a launch cannot be told, so a later one that names no craft gets none."""
    launches = [(number, step) for number, step in enumerate(steps, done + 1) if isinstance(step, Launch)]
    for index, (number, step) in enumerate(launches):
        if step.craft is not None or (is_in_editor and index == 0):
            try:
                yield number, _craft(ask, step)
            except BridgeError as error:
                yield number, _as_refusal(error)
        elif number == done + 1:
            yield number, NO_CRAFT


def _craft(ask: Ask, step: Launch) -> Craft | RefusalError:
    """Refuses what the launch itself would."""
    source = locate_craft(step.craft)
    manifest = ask(source)
    validation = ask(ValidateCraft(craft=source.craft, path=manifest.path))
    analysis = ask(AnalyzeCraft(craft=source.craft, path=manifest.path))
    # A craft that nobody can control may be mended by its crew, so it is judged once they are seated.
    is_reseated = step.crew_count not in (None, sum(part.crew_count for part in manifest.parts))
    for code, errors in (("invalid_craft", validation.errors), ("unflyable_craft", analysis.errors)):
        lasting = [error for error in errors if not (is_reseated and error.code == "no_pilot")]
        if lasting:
            return RefusalError(code, lasting[0].message, "Mend it, with ksp_editor_validate and ksp_editor_analyze.")
    dry_engines = [finding for finding in validation.warnings if finding.code == "no_propellant"]
    warnings = [finding.message for finding in (*dry_engines, *analysis.warnings)]
    return Craft(manifest.name, ship_of(manifest, source), warnings, analysis.total_cost)


def _bodies_known(pilot: Pilot, steps: Sequence[Step], visited: Sequence[Body]) -> list[Body]:
    """Which body a landing is on is the itinerary's to find, so its ground is read on each of these."""
    named = {name.strip().casefold() for name in _named(steps, "body")}
    known = {pilot.system.home, *visited}
    return [body for body in pilot.system.bodies if body in known or body.name.casefold() in named]


def _ground(ask: Ask, steps: Sequence[Step], bodies: Sequence[Body]) -> Iterator[tuple[Site, Ground]]:
    for place in dict.fromkeys(step.place for step in steps if isinstance(step, Land | Fly) and step.place):
        for body in bodies:
            if body.has_surface:
                site = survey(ask, body, *place)
                yield (body, *place), Ground(site.altitude, site.slope)
