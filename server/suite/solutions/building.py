"""Tasks of designing to a limit, building by hand, and mending."""

from server.suite.solutions.player import Json, Player, step

TERRIER, SWIVEL = "liquidEngine3.v2", "liquidEngine2.v2"

# Metres by which an orbit is aimed above the least that is asked for.
CLEARANCE = 2000


def budget_orbit(player: Player) -> None:
    """The spent last stage counts towards the mass, so the ballast need only make up the rest."""
    mass = player.figure("at least # t")
    request = {"altitude": player.figure("above # m") + CLEARANCE, "minimize": "cost", "margin": 0.07}
    for share in (0.55, 0.65, 0.75, 0.85):
        steps = player.design(payload_mass=share * mass, **request)
        burning = [each for each in player.call("ksp_editor_analyze")["stages"] if each["delta_v_vacuum"] > 0]
        if burning[-1]["end_mass"] >= mass:
            break
    player.fly(*steps)


def light_ferry(player: Player) -> None:
    """The designer's pod for three is too heavy. A pod for one, on a cabin for two, is not."""
    parts = _column(
        *(("pod", "mk1pod.v2"), ("cabin", "MK1CrewCabin"), ("shield", "HeatShield1"), ("release", "Decoupler.1")),
        *(("upper_tank", "fuelTank"), ("upper", TERRIER), ("interstage", "Decoupler.1")),
        *(("middle_tank", "fuelTank.long"), ("lower_tank", "fuelTank.long"), ("lower", "liquidEngine.v2")),
    )
    parts += [
        {"id": "chute", "part": "parachuteSingle", "parent_id": "pod", "place": "above"},
        _on_side("canopy", "parachuteRadial", "pod", symmetry=2),
        _on_side("fin", "R8winglet", "lower_tank", symmetry=4, height=-1.3),
    ]
    _build(player, parts)
    climb = step("orbit", altitude=player.figure("above # m") + CLEARANCE)
    player.fly(step("launch", crew=int(player.figure("crew of #"))), climb, step("return"))


def build_by_hand(player: Player) -> None:
    parts = _column(
        *(("core", "probeStackSmall"), ("battery", "batteryBank"), ("upper_tank", "fuelTank"), ("upper", TERRIER)),
        *(("interstage", "Decoupler.1"), ("lower_tank", "fuelTank.long"), ("lower", SWIVEL)),
    )
    parts += [
        {"id": "nose", "part": "noseCone", "parent_id": "core", "place": "above"},
        _on_side("instrument", player.words_after("carries the part")[0], "battery", symmetry=2),
        _on_side("fin", "basicFin", "lower_tank", symmetry=4, height=-1.5),
    ]
    _build(player, parts)
    player.fly(step("launch"), step("orbit", altitude=player.figure("Kerbin at # m"), inclination=90))


def mend_staging(player: Player) -> None:
    _edit(player, [{"op": "auto_stage"}])
    player.fly(*_to_orbit(player), step("return"))


def mend_rocket(player: Player) -> None:
    """It builds the craft again, with whatever is amiss put right."""
    craft = player.call("ksp_editor_get_craft")["craft"]
    parts = {each["id"]: each["part"] for each in craft["parts"] if each["id"] != "nose"}
    exchanges = {"lower_engine": SWIVEL, "upper_engine": TERRIER}
    column = [(name, exchanges.get(name, part)) for name, part in parts.items() if part != "basicFin"]
    nose = {"id": "nose", "part": "parachuteSingle", "parent_id": "pod", "place": "above"}
    _build(player, [*_column(*column), nose, _on_side("fin", "basicFin", "lower_tank2", symmetry=4, height=-0.2)])
    player.fly(*_to_orbit(player), step("return"))


def mend_stability(player: Player) -> None:
    """The fins go to the tail, and the engine is exchanged for one that can steer."""
    fins = {"op": "reattach", "part_id": "fin", "parent_id": "lower_tank", "place": "side", "height": -1.3}
    engine = {"op": "add", "id": "swivel", "part": SWIVEL, "parent_id": "lower_tank", "place": "below"}
    _edit(player, [fins, {"op": "remove", "part_id": "engine"}, engine, {"op": "auto_stage"}])
    player.fly(*_to_orbit(player))


def _column(*entries: tuple[str, str]) -> list[Json]:
    """Each is an id and a part, and hangs below the one before."""
    joints = [{}, *({"parent_id": part_id, "place": "below"} for part_id, _ in entries[:-1])]
    return [{"id": part_id, "part": part, **joint} for (part_id, part), joint in zip(entries, joints, strict=True)]


def _on_side(part_id: str, part: str, parent_id: str, **placing: float) -> Json:
    return {"id": part_id, "part": part, "parent_id": parent_id, "place": "side", **placing}


def _build(player: Player, parts: list[Json]) -> None:
    player.call("ksp_editor_apply_craft", craft={"name": "Scripted", "parts": parts}, wait_for_completion=True)


def _edit(player: Player, operations: list[Json]) -> None:
    player.call("ksp_editor_edit", operations=operations)


def _to_orbit(player: Player) -> list[Json]:
    return [step("launch"), step("orbit", altitude=player.figure("orbit above # m") + CLEARANCE)]


SOLUTIONS = (budget_orbit, light_ferry, build_by_hand, mend_staging, mend_rocket, mend_stability)
