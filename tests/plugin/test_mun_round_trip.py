"""The server flies the shipped plugin to the Mun and back, with the simulator's physics behind the stand-in."""

from stock_game import EXAMPLES, fly_mission

from benchmarks.campaign.missions import HOME, crew_not_home, landing_on


def test_a_kerbal_lands_on_the_mun_and_comes_home(game):
    game.open_stock_save(seed=1, orders=["Program.Precompiles\tTrue"])
    game.change_scene("EDITOR", "game", action="enter_vab")
    with game.server() as client:
        client.call("ksp_editor_load", path=str(EXAMPLES / "mun_lander.json"), wait_for_completion=True)
        steps = fly_mission(client, [*landing_on("Mun"), *HOME])
    landings = [step for step in steps if "touchdown" in step]
    assert [(step["body"], step["touchdown"]["parts_lost"]) for step in landings] == [("Mun", 0), ("Kerbin", 0)]
    assert -landings[0]["touchdown"]["vertical_speed"] < 2
    assert crew_not_home(steps) is None
    assert game.arrive("SPACECENTER")
    assert game.fallbacks() == []
