"""A probe on a third craft, which rolls a few metres across the pad: motors, steering and brakes."""

from collections.abc import Iterator

from server.doctor.finding import Finding
from server.doctor.flight import crafts
from server.doctor.flight.flight import SETTLING, Flight
from server.doctor.flight.gauge import between, fact, near
from server.doctor.flight.probes.editor import launch
from server.wire.controls import SetControls, UsePartMenu
from server.wire.flight import FlightStateReply

THROTTLE = 0.2

# kN: four wheels of 0.17 kN·m at a radius of 0.157 m, at that throttle.
PUSH = THROTTLE * 4 * 0.17 / 0.157

# Game seconds: for the brakes to let go or to stop it, and for each of the two stretches that it drives.
BRAKING = 2.0
STRETCH = 2.0


def roll(flight: Flight) -> Iterator[Finding]:
    """Its core points at the sky, with its belly to the north."""
    pilot = flight.pilot
    yield launch(flight, "wheels", crafts.BUGGY)
    pilot.pause(SETTLING)
    start = pilot.state()
    pilot.act(SetControls(wheel_throttle=THROTTLE, lease_s=2 * STRETCH))
    pilot.pause(STRETCH)
    straight = pilot.state()
    pilot.act(SetControls(wheel_throttle=0, wheel_steering=1, lease_s=STRETCH))
    pilot.pause(STRETCH)
    turned = pilot.state()
    pilot.act(SetControls(brakes=True))
    pilot.pause(BRAKING)

    share = 100 * straight.surface_speed * start.mass / (PUSH * STRETCH)
    yield between("wheels", "Its motors gave", share, 30, 110, "% of their torque").about("wheel_figures")
    yield near("wheels", "On its brakes it moves at", pilot.state().surface_speed, 0, 0.25, "m/s").about(
        "wheel_figures"
    )
    is_north = straight.latitude > start.latitude
    text = f"It drove towards its core's {'belly' if is_north else 'back, which guidance would find out'}."
    yield fact("wheels", is_north, text).about("wheel_sense")
    is_right = _is_to_the_right(start, straight, turned)
    yield fact("wheels", is_right, f"Steered right, it turned {'right' if is_right else 'left'}.").about("wheel_sense")
    menu = pilot.act(UsePartMenu(part_id=crafts.WHEEL)).menu
    has_slider = menu is not None and any(each.name == "brakeTweakable" and each.settable for each in menu.fields)
    yield fact("wheels", has_slider, "Its brakes have a slider.", "Its brakes have no slider.").about("brake_slider")


def _is_to_the_right(start: FlightStateReply, then: FlightStateReply, last: FlightStateReply) -> bool:
    """Of the way from the first place to the second, seen from above."""
    north, east = then.latitude - start.latitude, then.longitude - start.longitude
    return north * (last.longitude - then.longitude) > east * (last.latitude - then.latitude)
