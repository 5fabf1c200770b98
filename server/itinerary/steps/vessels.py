"""The steps that concern two vessels."""

from server.itinerary.steps.base import Step
from server.wire.fields import optional, required
from server.wire.guidance import FlyRendezvous, RendezvousTarget
from server.wire.limits import LONGEST_CRAFT_NAME


class Meeting(RendezvousTarget, Step):
    """A step that flies to another vessel: by default, the one last left behind."""


class Rendezvous(Meeting):
    """Comes to rest beside a vessel. Gives the `distance` and the `relative_speed`."""

    kind = "rendezvous"
    usage = " {target}"
    distance: float = FlyRendezvous.distance


class Dock(Meeting):
    """Docks, after any rendezvous; by [a claw](mining.md#the-claw) if no ports fit. Gives `vessel_id` and `name`."""

    kind = "dock"
    usage = " {target}"
    port: str | None = optional("A part id to dock with. Default: the best placed.")
    target_port: str | None = None


class Undock(Step):
    """Goes on with the side that holds the part `keep`. Gives both vessels' ids."""

    kind = "undock"
    port: str | None = optional("A part id. It is needed only if several ports are docked.")
    keep: str | None = optional("A part id. Default: the root, or after `dock` the side that leaves the target.")
    label: str | None = optional("By which later steps can name the vessel that is left behind. It is not renamed.")


class Release(Step):
    """Fires one decoupler, and goes on with the side that holds `keep`, or the root. Gives both vessels' ids."""

    kind = "release"
    usage = " {part_id}"
    part_id: str | None = optional("Of the decoupler. Only steps for the designer may leave it out.")
    keep: str | None = optional("A part id. Default: the root.")
    label: str | None = optional("Renames the vessel that is left behind.", maximum=LONGEST_CRAFT_NAME)


class Refuel(Step):
    """Fills one docked vessel from another, with every fuel or one `resource`. Gives the units `moved`."""

    kind = "refuel"
    usage = " {from, to}"
    is_preparation = True
    from_: str = required("The name of the vessel that gives.")
    to: str = required("The name of the vessel that is filled.")
    resource: str | None = None
    keep_delta_v: float = optional("That the donor keeps for its own flying.", default=0.0, minimum=0, maximum=100_000)


class Switch(Step):
    """Flies another vessel. Gives its `vessel_id`."""

    kind = "switch"
    usage = " {vessel}"
    vessel: str = required("A name, an id or a label.")
    label: str | None = optional("By which later steps can name the vessel that is left behind. It is not renamed.")
