"""Probes of the rig's drill and its claw."""

from collections.abc import Iterator

from server.doctor.finding import Finding
from server.doctor.flight import crafts
from server.doctor.flight.flight import Flight, UnmeasuredError, disproving
from server.doctor.flight.gauge import fact, near
from server.itinerary.plant import ORE
from server.mission.passes import ship_in_flight
from server.mission.shifts import start
from server.wire.controls import UsePartMenu
from server.wire.mining import ReadMining, RecipeChoice, StowPlant

# Game seconds for a drill's core to warm, and then for which its work is measured.
WARMING, MEASURED = 400.0, 200.0

# K at which radiators hold a drill's core, and the shares by which that and its rate may be off.
DRILL_CORE, CORE_SPREAD, RATE_SPREAD = 500.0, 0.1, 0.2

# Game seconds for a claw to open.
ARMING = 6.0


def drill(flight: Flight) -> Iterator[Finding]:
    pilot = flight.pilot
    is_running = start(pilot, [RecipeChoice(part_id=crafts.DRILL, recipe=0)])
    yield fact("drill", is_running, "The drill deployed and started.", "The drill did not start.").about("drill_start")
    if not is_running:
        return
    pilot.warp_to(pilot.look().ut + WARMING)
    before = pilot.state()
    pilot.warp_to(before.ut + MEASURED)
    after, ground = pilot.state(), pilot.act(ReadMining())
    pilot.act(StowPlant())
    mined = after.resources[ORE].amount - before.resources[ORE].amount
    if not (ground.ore and mined):
        raise UnmeasuredError("The drill found no ore under the pad.")
    plant = ship_in_flight(pilot).parts[crafts.DRILL].plant
    assert plant, "a drill has its figures"
    full_rate = plant.recipes[0].outputs[ORE] * plant.recipes[0].base_skill
    found, mapped = 100 * mined / (after.ut - before.ut) / full_rate, 100 * ground.ore
    yield near("drill", "Ore, by the drill's rate in warp", found, mapped, RATE_SPREAD * mapped, "%").about("ore_map")
    core = next(row.core_temperature or 0 for row in ground.converters if row.part_id == crafts.DRILL)
    yield near("drill", "Its core", core, DRILL_CORE, CORE_SPREAD * DRILL_CORE, "K").about("core_heat")


def claw(flight: Flight) -> Iterator[Finding]:
    pilot = flight.pilot
    vessel_id = pilot.state().vessel_id
    was_armed = flight.parts_of(vessel_id)[crafts.CLAW].deployed
    with disproving("claw_arming"):
        pilot.act(UsePartMenu(part_id=crafts.CLAW, action="Toggle"))
    pilot.pause(ARMING)
    has_armed = flight.parts_of(vessel_id)[crafts.CLAW].deployed and not was_armed
    texts = "The claw read as shut, and as armed once it had opened.", "The claw's state was read wrongly."
    yield fact("claw", has_armed, *texts).about("claw_arming")
