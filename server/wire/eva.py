"""Kerbals outside: leaving a vessel, getting about, planting a flag and boarding."""

from collections.abc import Sequence
from typing import Literal

from server.wire.command import Command, Declaration, Reply
from server.wire.fields import optional
from server.wire.guidance import GuidanceReply
from server.wire.limits import LONGEST_PLAQUE
from server.wire.record import Record

EVA = "ksp_flight_eva"

# Metres from a part at which a kerbal can work on it.
USUAL_REACH = 1.2

# What a kerbal goes out for. An exit is refused if that could not be done, or if there would be no way back from it.
EvaErrand = Literal["hatch", "ground", "flag"]


class ExitReply(Reply):
    kerbal: str
    vessel_id: str  # The kerbal's own, which becomes the active one within moments.
    left: str  # The id of the vessel.
    part_id: str  # Whose hatch it was.


class ExitVessel(Command[ExitReply]):
    declaration = Declaration(EVA, "changes", "exit")
    kerbal: str | None = None
    errand: EvaErrand = optional(default="hatch", for_server=True)
    is_trial: bool = optional("Only the refusals are wanted. Nobody goes out.", default=False, for_server=True)


class EvaOptions(Record):
    kerbal: str | None = None  # It must be the one who is being flown.
    label: str | None = optional("By which a server that takes over knows the run.", for_server=True)


class BoardVessel(EvaOptions, Command[GuidanceReply]):
    """By default the vessel that the kerbal left, or else the nearest with a free seat."""

    declaration = Declaration(EVA, "changes", "board")
    target: str | None = None
    cabin: str | None = optional("The id of the part that should get the kerbal's results.", for_server=True)


class WalkKerbal(EvaOptions, Command[GuidanceReply]):
    """With no place, it only steps clear of the vessel: onto the ground, or off the ladder in space."""

    declaration = Declaration(EVA, "changes", "walk")
    latitude: float | None = optional(sane_range=(-90, 90))
    longitude: float | None = optional(sane_range=(-360, 360))


class FlyKerbal(EvaOptions, Command[GuidanceReply]):
    """To a vessel's side, or to within reach of one of its parts: by jetpack, or by ladder where that cannot lift."""

    declaration = Declaration(EVA, "changes", "fly")
    target: str | None = None
    part_id: str | None = None
    reach: float = optional(
        "Metres from the part's origin.", default=USUAL_REACH, minimum=0.5, maximum=10, for_server=True
    )


class PlantKerbalsFlag(EvaOptions, Command[GuidanceReply]):
    declaration = Declaration(EVA, "changes", "plant_flag")
    text: str | None = optional(maximum=LONGEST_PLAQUE)


class KerbalOutside(Record):
    kerbal: str
    vessel_id: str
    home: str | None  # The id of the vessel that `board` would take by default.
    is_stranded: bool  # Not yet one of the player's crew.


class OutsideReply(Reply):
    outside: Sequence[KerbalOutside]


class ListKerbalsOutside(Command[OutsideReply]):
    """In any scene. It is not a tool."""

    declaration = Declaration("ksp_kerbals_outside", "reads")
