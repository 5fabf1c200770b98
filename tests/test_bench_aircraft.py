"""Where the aircraft benchmark finds the game's own craft, and what it says of one that it lacks."""

import pytest

from benchmarks import bench_aircraft


def test_a_stock_craft_is_taken_from_the_test_data_or_else_from_the_game(tmp_path, monkeypatch):
    monkeypatch.setattr(bench_aircraft, "GAME_CRAFT", tmp_path)
    monkeypatch.setenv("KSP_ROOT", str(tmp_path / "game"))
    (tmp_path / "Dynawing.craft").touch()
    assert bench_aircraft.stock_craft("Dynawing") == tmp_path / "Dynawing.craft"
    assert bench_aircraft.stock_craft("Aeris_4A") == tmp_path.resolve() / "game" / "Ships" / "SPH" / "Aeris 4A.craft"


def test_asking_for_a_craft_that_is_absent_says_where_it_comes_from(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(bench_aircraft.CRAFT, "Aeris_4A", tmp_path / "absent.craft")
    monkeypatch.setattr("sys.argv", ["bench_aircraft", "--craft", "Aeris_4A"])
    with pytest.raises(SystemExit):
        bench_aircraft.main()
    assert "Ships/SPH/Aeris 4A.craft. Set KSP_ROOT" in capsys.readouterr().err
