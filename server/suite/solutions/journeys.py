"""Tasks of getting somewhere, with the designer's craft or a given one."""

from server.suite.solutions.player import GaveUpError, Player, maneuver, step

# Tries at finding ground on Eve from which a lander with no gimbals can lift off.
MOST_LANDINGS = 4


def first_hop(player: Player) -> None:
    height = player.figure("tops out at # m")
    # A solid motor cannot be shut down at the right height, and an orbital rocket has none.
    player.design(crew=1, return_home=True)
    player.fly(step("launch"), step("hop", altitude=height, pitch=60), step("return"))


def first_orbit(player: Player) -> None:
    player.fly(*player.design(altitude=player.figure("Kerbin at # m"), inclination=player.figure("inclined by #")))


def come_home(player: Player) -> None:
    player.fly(step("return", site="KSC"))


def move_satellite(player: Player) -> None:
    player.fly(
        maneuver("set_apoapsis", altitude=player.figure("an apoapsis of #")),
        maneuver("set_inclination", inclination=player.figure("an inclination of #")),
        maneuver("set_periapsis", altitude=player.figure("a periapsis of #")),
    )


def free_return(player: Player) -> None:
    player.fly(step("flyby", body="Mun", altitude=player.figure("the Mun at # m")), step("return"))


def pinpoint(player: Player) -> None:
    latitude, longitude = player.figures("latitude #, longitude #")[0]
    player.fly(step("land", latitude=latitude, longitude=longitude))


def moon_flag(player: Player) -> None:
    body = player.words_after("flag on")[0]
    player.fly(*player.design(destination=body, plant_flag=True, return_home=True, minimize="cost"))


def duna_return(player: Player) -> None:
    crew = int(player.figure("crew of #"))
    player.fly(*player.design(destination="Duna", plant_flag=True, return_home=True, crew=crew))


def jool_tour(player: Player) -> None:
    """From the outermost inwards, so that it never climbs back."""
    bodies = {each["name"]: each for each in player.call("ksp_flight_bodies")["bodies"]}
    moons = player.words_after("is in orbit of")
    for moon in sorted(moons, key=lambda name: -bodies[name]["orbit"]["semi_major_axis"]):
        player.fly(step("transfer", body=moon))


def eve_ascent(player: Player) -> None:
    """It lands again from a checkpoint, a lap later, if the ground is too steep to lift off from."""
    lap = player.state()["orbit"]["period"]
    player.call("ksp_checkpoint", action="save", name="in orbit")
    for laps in range(MOST_LANDINGS):
        report = player.attempt(step("wait", seconds=laps * lap + 1), step("land"), step("orbit"))
        if report["state"] == "succeeded":
            return
        if report["state"] == "needs_decision":
            player.call("ksp_mission_control", action="cancel")
        player.call("ksp_checkpoint", action="restore", name="in orbit", confirm=True)
    raise GaveUpError(f"None of {MOST_LANDINGS} landings led back to orbit.")


def eve_return(player: Player) -> None:
    player.fly(*player.design(destination="Eve", goal="land", return_home=True, crew=1))


SOLUTIONS = (
    *(first_hop, first_orbit, come_home, move_satellite, free_return, pinpoint, moon_flag),
    *(duna_return, jool_tour, eve_ascent, eve_return),
)
