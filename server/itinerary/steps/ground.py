"""The steps that come down to the ground, or are done there."""

from typing import Literal

from server.itinerary.steps.base import Step
from server.wire.fields import optional, required
from server.wire.guidance import LandingPlace
from server.wire.science import LONGEST_NAME

# The latitude and longitude of the stock game's launch pad.
SPACE_CENTER = (-0.0972, -74.5577)


class Descending(LandingPlace, Step):
    """A step that ends on the ground: at a `site`, at a latitude and a longitude, in a `biome`, or anywhere."""

    site: Literal["KSC", "runway"] | None = None
    biome: str | None = optional("To come down on flat ground well inside it.", maximum=LONGEST_NAME)

    @property
    def is_placed(self) -> bool:
        """A biome has no `place` until one has been found in it."""
        return self.place is not None or self.biome is not None

    @property
    def place(self) -> tuple[float, float] | None:
        if self.site is not None:
            return SPACE_CENTER
        return None if self.latitude is None or self.longitude is None else (self.latitude, self.longitude)


class Land(Descending):
    """Lands on that spot, or on flat ground. Gives the `touchdown` and the place.

    An [aircraft](aircraft.md) lands on its wheels: on the runway, or on level ground near the spot.
    """

    kind = "land"
    usage = " {latitude, longitude or biome}"
    allow_splashdown: bool = False
    rich: bool = optional("On the richest flat ground that a survey shows. The default before `mine`.", default=False)


class Return(Descending):
    """Flies from any orbit to rest on Kerbin, by parachute or on wings. Gives the `touchdown` and the `crew`.

    A capsule drops its engines and their spare fuel before the air, so a `delta_v_left` of 0 is usual.
    """

    kind = "return"
    usage = ", from an orbit to Kerbin's ground"
    altitude: float | None = optional("Of the periapsis in the air. Default: a safe one.", minimum=0)


class Drive(Step):
    """[Drives](rovers.md) round steep ground and water, and parks within 20 m. Gives the place and the `miss_distance`.

    It stops to charge, through a night if need be. It is not warped while it moves.
    """

    kind = "drive"
    usage = " {latitude, longitude}"
    latitude: float = required(minimum=-90, maximum=90)
    longitude: float = required(minimum=-360, maximum=360)
    speed: float | None = optional("The most, in m/s. Default: what is safe in that gravity.", minimum=0.5)


class Recover(Step):
    """Ends at the space centre. Gives the `crew`."""

    kind = "recover"


class Scan(Step):
    """[Surveys for ore](mining.md#finding-ore) from a polar orbit, or analyses the ground. Gives the `ore`."""

    kind = "scan"
    is_preparation = True


class Mine(Step):
    """[Drills and converts](mining.md) under warp until the tanks are full. Gives the units `made`, and the `days`."""

    kind = "mine"
    resource: str | None = optional("One fuel, or Ore. Default: every fuel that it can make.")
