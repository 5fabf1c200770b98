"""Tasks of running a career against the clock."""

from collections.abc import Callable

from server.suite.solutions.player import GaveUpError, Json, Player

# A career that needs more turns than this is going nowhere.
MOST_TURNS = 40

ORBIT_AND_HOME = {"crew": 1, "return_home": True, "science": True}


def career_sprint(player: Player) -> None:
    """The advice knows nothing of the deadline, which a trip to the Mun would outlast."""
    wanted = len(player.call("ksp_career")["researched"]) + player.figure("research # nodes")

    def is_done(career: Json) -> bool:
        return "orbit_return" in career["milestones"].get("Kerbin", ()) and len(career["researched"]) >= wanted

    _follow_advice(player, is_done, lambda design: design if _stays_at_kerbin(design) else ORBIT_AND_HOME)


def career_flag(player: Player) -> None:
    _follow_advice(player, lambda career: {"flag_plant", "landing_return"} <= set(career["milestones"].get("Mun", ())))


def contractor(player: Player) -> None:
    """The cheapest of those that stay near Kerbin, since a journey would outlast the deadline."""
    offers = player.call("ksp_career", action="contracts")["contracts"]
    quick = [each for each in offers if "design" in each and _stays_at_kerbin(each["design"])]
    chosen = sorted(quick, key=lambda each: each["cost"])[: int(player.figure("Complete # contracts"))]
    # All are accepted before any is flown, since an offer expires.
    for plan in [player.call("ksp_career", action="accept", name=each["id"])["contract"] for each in chosen]:
        player.fly(*player.design(**plan["design"]))
        player.call("ksp_game", action="enter_space_center")


def _stays_at_kerbin(design: Json) -> bool:
    journeys = [each for each in design.get("steps", ()) if each["do"] in ("transfer", "flyby")]
    return design.get("destination", "Kerbin") == "Kerbin" and not journeys


def _follow_advice(player: Player, is_done: Callable[[Json], bool], amend: Callable[[Json], Json] = dict) -> None:
    """Spends if the briefing has anything to spend on, and otherwise makes its best flight."""
    for _ in range(MOST_TURNS):
        if is_done(player.call("ksp_career")):
            return
        advice = player.call("ksp_journal")["career"]["next"]
        for suggestion in [each for each in advice if "design" not in each] or advice[:1]:
            for call in suggestion.get("calls", ()):
                player.call(call["tool"], **call["arguments"])
            if "design" in suggestion:
                player.fly(*player.design(**amend(suggestion["design"])), gather_science=True)
    raise GaveUpError("The advice leads nowhere.")


SOLUTIONS = (career_sprint, career_flag, contractor)
