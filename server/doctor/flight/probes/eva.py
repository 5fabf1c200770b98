"""Probes with a kerbal outside: by jetpack in orbit, and by ladder and on foot at the pad."""

from collections.abc import Iterator

from server.doctor.finding import Finding
from server.doctor.flight import crafts
from server.doctor.flight.flight import SETTLING, Flight
from server.doctor.flight.gauge import between, fact, near
from server.doctor.flight.probes.editor import launch
from server.mission import eva
from server.wire.eva import PlantKerbalsFlag, WalkKerbal
from server.wire.vessels import ListVessels

PLAQUE = "KspMcp was here."

# The rocket's part that a kerbal flies to, some metres from the hatch.
FAR_PART = "upper_engine"


def spacewalk(flight: Flight) -> Iterator[Finding]:
    pilot = flight.pilot
    before = pilot.state()
    with eva.outside(pilot) as kerbal:
        holding = pilot.state().eva
        is_holding = holding is not None and holding.stance == "on_ladder"
        text = "The kerbal came out holding the hatch's rungs."
        yield fact("spacewalk", is_holding, text, "The kerbal came out adrift.").about("hatch_rungs")
        eva.go_to_part(pilot, FAR_PART)
        arrived = pilot.state().eva
        assert holding and arrived
        used = 100 * (holding.jetpack_fuel - arrived.jetpack_fuel)
        yield between("spacewalk", "The way to the engine took", used, 0.1, 10, "% of the pack").about(
            "kerbal_steering"
        )
    after = pilot.state()
    is_back = after.vessel_id == before.vessel_id and kerbal in after.crew
    yield fact("spacewalk", is_back, "The kerbal boarded again.", "The kerbal is not aboard.").about("hatch_rungs")
    yield near("spacewalk", "The rocket's mass changed by", 1000 * (after.mass - before.mass), 0, 20, "kg")


def flag(flight: Flight) -> Iterator[Finding]:
    pilot = flight.pilot
    yield launch(flight, "flag", crafts.PORCH)
    pilot.pause(SETTLING)
    eva.go_out(pilot, None, "flag")
    began = pilot.state().ut
    pilot.guide_kerbal(WalkKerbal())
    yield between("flag", "The climb down took", pilot.state().ut - began, 2, 40, "s").about("ladder_reach")
    pilot.guide_kerbal(PlantKerbalsFlag(text=PLAQUE))
    plaques = [row.plaque.text for row in pilot.call(ListVessels(kind="flag")).vessels if row.plaque]
    yield fact("flag", plaques == [PLAQUE], "A flag stands, with its plaque.", f"The flags read {plaques}.").about(
        "flag_site"
    )
    eva.board(pilot)
    is_back = pilot.state().eva is None
    yield fact("flag", is_back, "The kerbal climbed back in.", "The kerbal is still outside.").about("ladder_reach")
