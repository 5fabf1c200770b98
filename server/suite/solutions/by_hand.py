"""Tasks that withhold the autopilot or the planners."""

import math

from server.suite.solutions.player import Json, Player

GROUNDED = ("LANDED", "SPLASHED")

# Seconds in which SAS turns a small craft half way round.
TURN_TIME = 15

# m/s at which a lander meets the ground, and the share of its thrust with which it plans to brake.
TOUCHDOWN_SPEED, BRAKING_SHARE = 1.5, 0.5


def hand_hop(player: Player) -> None:
    """Straight up. The last of the height is added above most of the air, where drag no longer takes it away."""
    height = player.figure("tops out at # m")
    player.call("ksp_editor_launch", confirm=True)
    player.call("ksp_wait_for_scene", scene="FLIGHT")
    player.control(sas=True, throttle=0.7, lease_s=600)
    player.call("ksp_flight_stage")
    player.wait_until(lambda now: now["orbit"]["apoapsis"] > height - 12_000, interval=1)
    player.control(throttle=0)
    player.wait_until(lambda now: now["altitude"] > 45_000, interval=3)
    player.control(throttle=0.1, lease_s=600)
    player.wait_until(lambda now: now["orbit"]["apoapsis"] > height, interval=0.3)
    player.control(throttle=0)
    player.wait_until(lambda now: now["vertical_speed"] < 0, interval=20)
    _fall_home(player)


def failed_insertion(player: Player) -> None:
    """A burn along the path, centred on the apoapsis."""
    player.control(sas=True, sas_mode="prograde")
    flight = player.wait(TURN_TIME)
    body = _body(player, "Kerbin")
    top = body["radius"] + flight["orbit"]["apoapsis"]
    lacking = _speed(body, top, top) - _speed(body, top, flight["orbit"]["semi_major_axis"])
    acceleration = player.state()["engines"][0]["max_thrust"] / flight["mass"]
    player.wait(flight["orbit"]["time_to_apoapsis"] - lacking / acceleration / 2)
    player.control(throttle=1, lease_s=600)
    player.wait_until(lambda now: now["orbit"]["semi_major_axis"] > top - 30_000, interval=0.4)
    player.control(throttle=0.1, lease_s=600)
    player.wait_until(lambda now: now["orbit"]["semi_major_axis"] > top, interval=0.4)
    player.control(throttle=0)
    player.wait(1)


def thrusters_home(player: Player) -> None:
    """At the apoapsis, the little that there is lowers the periapsis most."""
    flight = player.state()
    player.call("ksp_flight_warp", to_ut=flight["ut"] + flight["orbit"]["time_to_apoapsis"] - 3 * TURN_TIME)
    player.wait(600, until="flight.warp.finished")
    player.control(sas=True, sas_mode="retrograde")
    player.wait(TURN_TIME)
    player.control(rcs=True, translate_forward=1, lease_s=120)
    player.wait_until(lambda now: now["resources"]["MonoPropellant"]["amount"] < 0.1, interval=5)
    player.control(rcs=False, sas=False, translate_forward=0)
    player.wait_until(lambda now: now["altitude"] < 70_000, interval=60)
    _fall_home(player)


def hand_landing(player: Player) -> None:
    """Tail first, at the speed from which half of its thrust would just stop it."""
    player.control(sas=True, sas_mode="retrograde", gear=True)
    gravity = _body(player, "Mun")["surface_gravity"]
    thrust = player.state()["engines"][0]["max_thrust"]
    flight = player.wait(TURN_TIME)
    while flight["situation"] not in GROUNDED:
        most = thrust / flight["mass"]
        allowed = TOUCHDOWN_SPEED + math.sqrt(BRAKING_SHARE * (most - gravity) * max(0, flight["height_agl"] - 8))
        excess = flight["surface_speed"] - allowed
        player.control(throttle=min(1, max(0, (gravity + 1.5 * excess) / most)))
        flight = player.wait(2 if excess < -40 else 0.4, until="flight.touchdown")
    player.control(throttle=0, sas_mode="stability_assist")
    player.wait(15)


def by_the_numbers(player: Player) -> None:
    """A Hohmann transfer. The plane is turned in its second burn, where the speed is least."""
    body, flight = _body(player, "Kerbin"), player.state()
    orbit, top = flight["orbit"], body["radius"] + player.figure("orbit at # m")
    low = body["radius"] + orbit["periapsis"]
    gain = _speed(body, low, (low + top) / 2) - _speed(body, low, orbit["semi_major_axis"])
    player.burn(ut=flight["ut"] + orbit["time_to_periapsis"], prograde=gain)
    flight = player.state()
    orbit = flight["orbit"]
    top, turn = body["radius"] + orbit["apoapsis"], math.radians(orbit["inclination"])
    slow, circular = _speed(body, top, orbit["semi_major_axis"]), _speed(body, top, top)
    ut = flight["ut"] + orbit["time_to_apoapsis"]
    player.burn(ut=ut, prograde=circular * math.cos(turn) - slow, normal=circular * math.sin(turn))


def _fall_home(player: Player) -> None:
    """The capsule falls blunt end first by itself, and an armed parachute waits until it is safe."""
    for _ in range(player.state()["stage"]):
        player.call("ksp_flight_stage")
        player.wait(1)
    player.control(sas=True, sas_mode="retrograde")
    player.wait_until(lambda now: now["altitude"] < 15_000, interval=20)
    player.control(sas=False)
    player.wait_until(lambda now: now["situation"] in GROUNDED, interval=30)
    player.wait(20)


def _body(player: Player, name: str) -> Json:
    return dict(player.call("ksp_flight_bodies", body=name)["bodies"][0])


def _speed(body: Json, radius: float, semi_major_axis: float) -> float:
    """By the vis-viva equation."""
    return math.sqrt(body["mu"] * (2 / radius - 1 / semi_major_axis))


SOLUTIONS = (hand_hop, failed_insertion, thrusters_home, hand_landing, by_the_numbers)
