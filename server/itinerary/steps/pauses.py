"""The steps that leave the vessel alone."""

from server.itinerary.steps.base import LATEST_UT, Step
from server.wire.fields import optional, required


class Wait(Step):
    """Waits in flight, under warp where the game allows it. Gives the `ut`."""

    kind = "wait"
    usage = " {seconds or until_ut}"
    seconds: float | None = optional("How long. Give this or `until_ut`.", minimum=0, maximum=10**10)
    until_ut: float | None = optional("When to end.", minimum=0, maximum=LATEST_UT)


class Checkpoint(Step):
    """Saves a [checkpoint](saves.md#checkpoints). Gives its `name` and `ut`."""

    kind = "checkpoint"
    usage = " {name}"
    allows_outside = True
    is_preparation = True
    name: str = required("By which a decision can retry from here.")


class Ask(Step):
    """Stops for a decision, as when the player must do something by hand."""

    kind = "ask"
    usage = " {message}"
    allows_outside = True
    is_preparation = True
    message: str = required("What the decision says.")
