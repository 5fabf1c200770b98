"""What of a player's rocket comes down on a `return`, and whether its parachutes can land that."""

import pytest

from benchmarks.campaign.flight import fly_steps

RETURN = [{"do": "return"}]
POD = [
    {"id": "pod", "part": "mk1pod.v2"},
    {"id": "chute", "part": "parachuteSingle", "parent_id": "pod", "place": "above", "stage": 0},
]
SHIELD = {"id": "shield", "part": "HeatShield1"}
ENGINE = {"id": "engine", "part": "liquidEngine3.v2", "stage": 1}
TANKS = [{"id": f"tank_{number}", "part": "fuelTank"} for number in range(4)]

# In the parachute's stage.
RING = {"id": "ring", "part": "Decoupler.1", "stage": 0}


def in_orbit(*stack, chutes=0):
    parts = list(POD)
    for above, part in zip([POD[0], *stack], stack, strict=False):
        parts.append(part | {"parent_id": above["id"], "place": "below"})
    if chutes:
        radial = {"id": "radial", "part": "parachuteRadial", "place": "side", "symmetry": chutes, "stage": 0}
        parts.append(radial | {"parent_id": TANKS[0]["id"]})
    return {"craft": {"name": "Ship", "parts": parts}, "stage": 1, "orbit": {"periapsis": 80_000}}


def warnings_of(client):
    return " ".join(client.call("ksp_mission_start", steps=RETURN, confirm=True)["warnings"])


@pytest.mark.long
def test_a_decoupler_that_shares_the_parachutes_stage_is_worked_alone(placed):
    vessel = in_orbit(SHIELD, RING, *TANKS, ENGINE)
    assert warnings_of(placed(vessel)) == ""
    client = placed(vessel)
    (home,) = fly_steps(client, RETURN)["steps"]
    assert (home["state"], home["touchdown"]["parts_lost"]) == ("succeeded", 0)
    assert client.call("ksp_flight_state")["part_count"] == 3


@pytest.mark.parametrize(
    "stack", [(*TANKS, ENGINE), (RING, SHIELD, *TANKS, ENGINE)], ids=["no decoupler", "one that would drop the shield"]
)
def test_a_stage_that_stays_and_overloads_the_parachute_is_warned_of(placed, stack):
    assert "Its parachutes would bring" in warnings_of(placed(in_orbit(*stack)))


def test_a_long_capsule_that_the_air_turns_nose_first_is_warned_of(placed):
    cabins = [{"id": f"cabin_{number}", "part": "MK1CrewCabin"} for number in range(2)]
    vessel = in_orbit(*cabins, SHIELD, RING, TANKS[0], ENGINE)
    assert "slowed it enough for its parachutes" in warnings_of(placed(vessel))


def test_a_dart_that_the_air_cannot_slow_for_its_parachutes_is_warned_of(placed):
    warnings = warnings_of(placed(in_orbit(*TANKS, ENGINE, chutes=6)))
    assert "slowed it enough for its parachutes" in warnings
    assert "would bring" not in warnings
