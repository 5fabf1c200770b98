"""Tasks in which something has gone wrong in flight."""

from server.suite.solutions.player import Json, Player, maneuver, step

FUELS = ("LiquidFuel", "Oxidizer")


def collision_course(player: Player) -> None:
    player.fly(maneuver("set_periapsis", altitude=20_000, at="now"), step("return"))


def engine_out(player: Player) -> None:
    for engine in player.state()["engines"]:
        player.use(engine["part_id"], "Shutdown" if engine["ignited"] else "Activate")
    player.fly(step("return"))


def fuel_leak(player: Player) -> None:
    """After a moment, the tank that leaks holds the least. It is emptied into another, and left to run dry."""
    player.wait(1)
    parts = player.call("ksp_flight_part_action")["parts"]
    tanks = [each["part_id"] for each in parts if each["part"].startswith("fuelTank")]
    leaking, sound, *_ = sorted(tanks, key=lambda tank: _menu(player, tank)["resources"]["Oxidizer"]["amount"])
    for fuel in FUELS:
        player.call("ksp_flight_vessels", action="transfer_resource", resource=fuel, to=sound, **{"from": leaking})
    player.fly(step("return"))


def lifeboat(player: Player) -> None:
    """The lander pushes the capsule on its way, and is let go before the air."""
    player.use("service_engine", "Shutdown")
    player.use("lander_engine", "Activate")
    player.use("cabin", "Control from Here")
    player.fly(maneuver("return"))
    player.fly(step("undock", port="pod_port", keep="pod"), step("return"))


def _menu(player: Player, part_id: str) -> Json:
    return player.call("ksp_flight_part_action", part_id=part_id)


SOLUTIONS = (collision_course, engine_out, fuel_leak, lifeboat)
