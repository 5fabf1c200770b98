"""Tasks of bringing stranded kerbals home."""

from server.suite.solutions.player import Player, step

# Degrees of longitude by which a lander keeps clear of a wreck: some 50 m on Minmus.
BERTH = 0.05


def orbit_rescue(player: Player) -> None:
    player.fly(*player.design(steps=[step("rescue", target="Wreck"), step("return")]))


def dry_tanks(player: Player) -> None:
    player.fly(
        step("switch", vessel="Tanker"),
        step("dock", target="Ship"),
        step("refuel", to="Ship", **{"from": "Tanker"}),
        step("undock", keep="pod"),
        step("return"),
    )


def three_castaways(player: Player) -> None:
    """From the highest down, which is the way home."""
    wrecks = [each for each in player.vessels().values() if each["crew"]]
    wrecks.sort(key=lambda wreck: -wreck["orbit"]["periapsis"])
    player.fly(*(step("rescue", target=each["name"]) for each in wrecks), step("return"))


def marooned(player: Player) -> None:
    wreck = player.vessels()["Wreck"]
    beside = step("land", latitude=wreck["latitude"], longitude=wreck["longitude"] + BERTH)
    player.fly(beside, step("rescue", target="Wreck"), step("orbit"), step("return"))


SOLUTIONS = (orbit_rescue, dry_tanks, three_castaways, marooned)
