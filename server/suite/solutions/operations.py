"""Tasks of docking, constellations, surveys and mining."""

import math

from server.suite.solutions.player import Json, Player, maneuver, step

# Degrees between the relays of a ring of four, and of three.
QUARTER, THIRD = 90, 120


def first_docking(player: Player) -> None:
    player.fly(step("dock", target="Station"))


def station_assembly(player: Player) -> None:
    for module in ("Alpha", "Beta"):
        player.fly(step("switch", vessel=module), step("dock", target="Station"))


def space_junk(player: Player) -> None:
    player.fly(step("dock", target="Derelict"))
    player.fly(maneuver("set_periapsis", altitude=25_000), step("undock", keep="mono"))
    player.fly(maneuver("set_periapsis", altitude=90_000, at="now"))


def stationary_slot(player: Player) -> None:
    player.fly(step("orbit", longitude=player.figure("over longitude #")))


def close_the_gap(player: Player) -> None:
    """The empty place is a quarter of a lap ahead of the relay that has no neighbour there."""
    relays = [each for name, each in player.vessels().items() if name.startswith("Relay")]
    last = next(each for each in relays if not any(_is_next(each, other) for other in relays))
    player.fly(step("orbit", altitude=last["orbit"]["periapsis"]))
    player.fly(maneuver("space_out", target=last["name"], angle=QUARTER))


def _is_next(relay: Json, other: Json) -> bool:
    """It lies where the first is heading."""
    ahead = sum(a * b for a, b in zip(relay["velocity"], other["position"], strict=True))
    return bool(ahead > 0.5 * math.hypot(*relay["velocity"]) * math.hypot(*other["position"]))


def relay_ring(player: Player) -> None:
    """Only on a circle do they keep their spacing."""

    def release(relay: str) -> Json:
        return step("undock", port=f"port_{relay}", keep=f"relay_{relay}", label="carrier")

    period, kerbin = player.figure("period of # s"), player.call("ksp_flight_bodies", body="Kerbin")["bodies"][0]
    radius = (kerbin["mu"] * (period / math.tau) ** 2) ** (1 / 3)  # By Kepler's third law.
    steps = [release("a"), step("orbit", altitude=radius - kerbin["radius"]), maneuver("set_period", period=period)]
    for relay, before in ("ba", "cb"):
        steps += [step("switch", vessel="carrier", label=before), release(relay)]
        steps += [maneuver("space_out", target=before, angle=THIRD)]
    player.fly(*steps)


def two_surveys(player: Player) -> None:
    other = "Minmus" if player.state()["body"] == "Mun" else "Mun"
    player.fly(maneuver("set_inclination", inclination=90), step("scan"))
    player.fly(step("transfer", body=other, altitude=100_000, inclination=90), step("scan"))


def biome_hopper(player: Player) -> None:
    reading = step("science", transmit=True, experiment=player.words_after("the experiment")[0])
    first, *others = ("Greater Flats", "Lowlands", "Midlands")
    player.fly(step("land", biome=first), reading)
    for biome in others:
        player.fly(step("orbit"), step("land", biome=biome), reading)


def fuel_run(player: Player) -> None:
    give = step("refuel", to="Depot", keep_delta_v=350, **{"from": "Miner"})
    player.fly(step("mine"), step("orbit"), step("dock", target="Depot"), give, step("undock"), step("land"))


def rover_errands(player: Player) -> None:
    """Always to the nearest site that is left."""
    sites = player.figures("latitude #, longitude #")
    flight = player.state()
    here = [flight["latitude"], flight["longitude"]]
    while sites:
        here = sites.pop(min(range(len(sites)), key=[math.dist(here, each) for each in sites].__getitem__))
        player.fly(step("drive", latitude=here[0], longitude=here[1]))


def air_survey(player: Player) -> None:
    waypoints = player.figures("latitude #, longitude #, within # m of an altitude of # m")
    legs = [step("fly", latitude=north, longitude=east, altitude=height) for north, east, _, height in waypoints]
    player.fly(step("launch"), step("take_off"), *legs, step("land", site="runway"))


SOLUTIONS = (
    *(first_docking, station_assembly, space_junk, stationary_slot, close_the_gap, relay_ring),
    *(two_surveys, biome_hopper, fuel_run, rover_errands, air_survey),
)
