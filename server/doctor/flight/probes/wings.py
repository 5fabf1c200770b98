"""A probe on a small jet, which takes off from the runway: where that lies, intakes, and the lift of wings."""

import math
from collections.abc import Iterator

from server.doctor.finding import Finding
from server.doctor.flight import crafts
from server.doctor.flight.flight import SETTLING, Flight
from server.doctor.flight.gauge import fact, near
from server.doctor.flight.probes.editor import launch
from server.wire.analysis import AnalyzeCraft
from server.wire.controls import UsePartMenu
from server.wire.guidance import FlyTakeOff

# The latitude and longitude of the stock runway's west end.
RUNWAY_START = (-0.0486, -74.7264)

# Metres in a degree of Kerbin.
DEGREE = math.radians(600_000)

# Units a second that the jet's intake gives at rest, by our model.
INTAKE_FLOW = 1.3


def take_off(flight: Flight) -> Iterator[Finding]:
    pilot = flight.pilot
    yield launch(flight, "wings", crafts.JET, "SPH")
    pilot.pause(SETTLING)
    start = pilot.state()
    latitude, longitude = RUNWAY_START
    off = DEGREE * math.hypot(start.latitude - latitude, start.longitude - longitude)
    yield near("wings", "From the runway's west end it stands", off, 0, 60, "m").about("runway_place")
    menu = pilot.act(UsePartMenu(part_id=crafts.INTAKE)).menu
    flow = next((each.value for each in menu.fields if each.name == "airFlow"), None) if menu else None
    if isinstance(flow, int | float):
        yield near("wings", "Its intake gives", flow, INTAKE_FLOW, INTAKE_FLOW / 3, "units/s").about("intake_flow")
    else:
        yield fact("wings", False, "Its intake shows no flow.").about("intake_flow")

    foreseen = pilot.call(AnalyzeCraft(craft={**crafts.JET, "editor_mode": "SPH"})).aircraft
    measured = pilot.guide(FlyTakeOff()).aircraft
    assert foreseen and foreseen.stall_speed and measured and measured.stall_speed, "it has flown on its wings"
    share = 100 * measured.stall_speed / foreseen.stall_speed
    yield near("wings", "It took off, and its stall speed is", share, 100, 15, "% of the forecast").about("wing_lift")
