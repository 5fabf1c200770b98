"""How each kind of step is flown. Importing the package registers every procedure."""

from server.mission.steps import (
    aboard,
    drive,
    eva,
    flights,
    hop,
    launch,
    maneuver,
    mining,
    part_test,
    science,
    stops,
    travel,
    vessels,
)
from server.mission.steps.procedure import fly_step

__all__ = [
    "aboard",
    "drive",
    "eva",
    "flights",
    "fly_step",
    "hop",
    "launch",
    "maneuver",
    "mining",
    "part_test",
    "science",
    "stops",
    "travel",
    "vessels",
]
