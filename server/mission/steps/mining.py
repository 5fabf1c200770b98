"""The steps `scan` and `mine`."""

from collections.abc import Mapping, Sequence

from server.astro.refusal import RefusalError, impossible
from server.bridge.errors import BridgeError, LinkError
from server.itinerary.plant import ORE
from server.itinerary.steps import Mine, Scan, Step
from server.mission.charging import charge_of, wait_for
from server.mission.evidence import Evidence, figure
from server.mission.monitor import SETTLING
from server.mission.passes import ship_in_flight
from server.mission.pilot import Pilot
from server.mission.shifts import Shifts, start
from server.mission.steps.procedure import fly_step
from server.mission.stock import Stock
from server.planning.ore import find_deposit
from server.wire.controls import UsePartMenu
from server.wire.flight import GROUNDED, FlightStateReply
from server.wire.mining import MiningReply, ReadMining, RecipeChoice, ScanForOre, StowPlant
from server.wire.navigation import Coordinates

# Game seconds for a scanner or a drill to deploy or fold, and the most for which a survey is waited for.
DEPLOYING = 10.0
SENDING = 120.0
MOST_SURVEYS = 3

# The share of the batteries with which a survey is begun, and with which a miner is ready to fly.
CHARGED, READY = 0.9, 0.3


class Scanned(Evidence):
    body: str
    ore: float | None  # On the ground, there. From orbit, at the `richest` flat place on the equator.
    biome: str | None = None
    richest: Coordinates | None = None


class Mined(Evidence):
    made: Mapping[str, float]
    days: float  # Of the home planet.
    ore: float
    delta_v_left: int


@fly_step.register
def _scan(step: Scan, pilot: Pilot, later: Sequence[Step]) -> Scanned:
    state = pilot.state()
    if state.situation in GROUNDED:
        ground = _analyse(pilot)
        return Scanned(body=state.body, ore=figure(ground.ore, 4), biome=ground.biome)
    if not pilot.act(ReadMining()).surveyed:
        _survey(pilot)
    best = find_deposit(pilot.call, pilot.system.named(state.body))
    if best is None:
        return Scanned(body=state.body, ore=None)
    return Scanned(body=state.body, ore=best.ore, richest=Coordinates(latitude=best.latitude, longitude=best.longitude))


def _analyse(pilot: Pilot) -> MiningReply:
    if not pilot.act(ReadMining()).analysed:
        pilot.act(ScanForOre())
        pilot.pause(SETTLING)
    reply = pilot.act(ReadMining())
    if not reply.analysed:
        raise RefusalError("cannot_scan", "The surface scanner did not analyse the ground.", "Read its menu.")
    return reply


def _survey(pilot: Pilot) -> None:
    parts = ship_in_flight(pilot).parts.values()
    stowed = [part.id for part in parts if part.plant and part.plant.scanner == "survey" and not part.is_deployed]
    if stowed:
        pilot.act(ScanForOre())
        pilot.pause(DEPLOYING)
    if not any(_send_survey(pilot) for _ in range(MOST_SURVEYS)):
        hint = "It needs a link home, and charge enough to send it all at once."
        raise RefusalError("cannot_scan", "The survey did not arrive.", hint)
    for part_id in stowed:
        _press_if_it_can(pilot, part_id, "RetractModule")


def _send_survey(pilot: Pilot) -> bool:
    def is_linked(state: FlightStateReply) -> bool:
        return state.signal is None or state.signal.strength > 0

    wait_for(pilot, lambda state: is_linked(state) and _is_charged(state, CHARGED))
    end = pilot.look().ut + SENDING
    reply = pilot.act(ScanForOre())
    while not reply.surveyed and pilot.look().ut < end:
        pilot.pause(DEPLOYING)
        reply = pilot.act(ReadMining())
    return reply.surveyed


@fly_step.register
def _mine(step: Mine, pilot: Pilot, later: Sequence[Step]) -> Mined:
    if pilot.state().situation not in ("LANDED", "PRELAUNCH"):
        raise impossible("The vessel is not on dry ground.", "Put a land step before it.")
    shifts = Shifts(pilot, step.resource)
    before = pilot.stock or _take_stock(pilot, shifts)
    shifts.work()
    _pack_up(pilot, shifts, before.cells)
    end, after = pilot.state(), shifts.plant.ship
    return Mined(
        made={name: figure(after.held(name) - held, 1) for name, held in before.held.items()},
        days=figure((end.ut - pilot.began().ut) / pilot.system.home.rotation_period, 2),
        ore=figure(shifts.plant.ore, 4),
        delta_v_left=round(end.delta_v_remaining),
    )


def _take_stock(pilot: Pilot, shifts: Shifts) -> Stock:
    running = pilot.act(ReadMining()).converters
    was_on = [RecipeChoice(part_id=row.part_id, recipe=index) for row in running for index in row.running]
    cells = [choice for choice in shifts.plant.cells.choices if choice in was_on]
    stock = Stock(held={name: shifts.plant.ship.held(name) for name in shifts.wanted}, cells=cells)
    pilot.keep_stock(stock)
    return stock


def _pack_up(pilot: Pilot, shifts: Shifts, cells: Sequence[RecipeChoice]) -> None:
    """It leaves the vessel ready to fly, with the fuel cells running that were before."""
    wait_for(pilot, lambda _: True)
    start(pilot, cells)
    pilot.act(StowPlant(dump_ore=ORE not in shifts.wanted))
    pilot.pause(DEPLOYING)
    if shifts.plant.solar_power or shifts.plant.steady_power > 0:
        wait_for(pilot, lambda state: _is_charged(state, READY))
    if pilot.system.named(pilot.state().body).air_depth:
        for part in shifts.plant.ship.parts.values():
            if part.power.tracks_sun:
                _press_if_it_can(pilot, part.id, "Retract")


def _is_charged(state: FlightStateReply, share: float) -> bool:
    held, capacity = charge_of(state)
    return held >= share * capacity


def _press_if_it_can(pilot: Pilot, part_id: str, action: str) -> None:
    try:
        pilot.act(UsePartMenu(part_id=part_id, action=action))
    except LinkError:
        raise
    except BridgeError:
        return  # Some panels can never be folded again.
