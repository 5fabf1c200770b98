"""What each kind of step does to the fleet on paper. Importing the package registers every rule."""

from server.itinerary.rules import (
    aboard,
    descents,
    docking,
    drives,
    eva,
    flights,
    flybys,
    hops,
    journeys,
    launch,
    maneuver,
    mining,
    orbits,
    refuel,
    science,
    separation,
)

__all__ = [
    "aboard",
    "descents",
    "docking",
    "drives",
    "eva",
    "flights",
    "flybys",
    "hops",
    "journeys",
    "launch",
    "maneuver",
    "mining",
    "orbits",
    "refuel",
    "science",
    "separation",
]
