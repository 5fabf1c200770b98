"""The steps that work a vessel's own parts."""

from server.itinerary.steps.base import Step
from server.wire.fields import Scalar, optional, required
from server.wire.science import LONGEST_NAME


class Stage(Step):
    """Fires the next stage. Gives the `stage` and the parts `activated`."""

    kind = "stage"
    is_preparation = True


class TransferResource(Step):
    """Pumps between two parts, by default all that fits. Gives what they then hold."""

    kind = "transfer_resource"
    is_preparation = True
    resource: str
    from_: str = required("A part id.")
    to: str = required("A part id.")
    amount: float | None = optional("Default: all that fits.", minimum=0)


class PartAction(Step):
    """Runs an `action` of a part's menu, or sets a `field` to a `value`. Gives the menu afterwards."""

    kind = "part_action"
    usage = " {part_id, action}"
    is_preparation = True
    part_id: str
    action: str | None = optional("The name or the label of an action in the part's menu.")
    field: str | None = None
    value: Scalar | None = optional("For the field.")


class TestPart(Step):
    """Tests a part for a [contract](contracts.md), if it would count there. Gives the `contract_id`."""

    kind = "test_part"
    part_id: str


class Science(Step):
    """Does [all that is worth doing](science.md#the-step) where the vessel is. Gives the `science` and `value_aboard`.

    An instrument that works once is kept for a later `science` step, if that is worth more.
    """

    kind = "science"
    usage = " {transmit}"
    allows_outside = True
    is_preparation = True
    transmit: bool | None = optional("true sends all, false none. Default: what loses nothing, or cannot come home.")
    experiment: str | None = optional("To run this one too, even if it is worthless.", maximum=LONGEST_NAME)
