"""Tasks of running a career against the clock."""

from collections.abc import Callable

from server.suite.solutions.player import GaveUpError, Json, Player

# A career that needs more turns than this is going nowhere.
MOST_TURNS = 40


def career_sprint(player: Player) -> None:
    wanted = len(player.call("ksp_career")["researched"]) + player.figure("research # nodes")

    def is_done(career: Json) -> bool:
        return "orbit_return" in career["milestones"].get("Kerbin", ()) and len(career["researched"]) >= wanted

    _follow_advice(player, is_done)


def career_flag(player: Player) -> None:
    _follow_advice(player, lambda career: {"flag_plant", "landing_return"} <= set(career["milestones"].get("Mun", ())))


def contractor(player: Player) -> None:
    """The best paid of those that stay near Kerbin, since a journey would outlast the deadline."""
    for _ in range(int(player.figure("Complete # contracts"))):
        offers = [each for each in player.call("ksp_career", action="contracts")["contracts"] if _is_quick(each)]
        if not offers:
            raise GaveUpError("No contract that is left can be done in time.")
        best = max(offers, key=lambda each: each["funds_to_earn"] - each["cost"])
        plan = player.call("ksp_career", action="accept", name=best["id"])["contract"]
        player.fly(*player.design(**plan["design"]))
        player.call("ksp_game", action="enter_space_center")


def _is_quick(contract: Json) -> bool:
    if contract["state"] != "offered" or "design" not in contract:
        return False
    return all(each["do"] not in ("transfer", "flyby") for each in contract["design"].get("steps", ()))


def _follow_advice(player: Player, is_done: Callable[[Json], bool]) -> None:
    """Spends if the briefing has anything to spend on, and otherwise makes its best flight."""
    for _ in range(MOST_TURNS):
        if is_done(player.call("ksp_career")):
            return
        advice = player.call("ksp_journal")["career"]["next"]
        for suggestion in [each for each in advice if "design" not in each] or advice[:1]:
            for call in suggestion.get("calls", ()):
                player.call(call["tool"], **call["arguments"])
            if "design" in suggestion:
                player.fly(*player.design(**suggestion["design"]), gather_science=True)
    raise GaveUpError("The advice leads nowhere.")


SOLUTIONS = (career_sprint, career_flag, contractor)
