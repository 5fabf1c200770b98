"""The argument that names some types of event."""

from server.mcp.service import ToolError
from server.tools.nearest import quote, suggest
from server.tools.parameters import Text
from server.wire.events import EVENTS

EVENT_TYPES = tuple(EVENTS)

# Each stands for the types that begin with it.
FAMILIES = tuple(dict.fromkeys(".".join(each.split(".")[:2]) for each in EVENT_TYPES))


def belongs_to(event_type: str, family: str) -> bool:
    """A type is a family of one, and the family with no name holds every type."""
    return not family or f"{event_type}.".startswith(f"{family}.")


class EventFamily(Text):
    """Not a choice, since the list of types would cost a model tokens in every conversation."""

    def example(self) -> object:
        return EVENT_TYPES[0]

    def _check(self, value: object, path: str) -> object:
        family = str(super()._check(value, path)).strip().lower().rstrip(".*")
        if not any(belongs_to(each, family) for each in EVENT_TYPES):
            hint = f"{suggest(family, EVENT_TYPES)} The families: {', '.join(FAMILIES)}."
            raise ToolError("invalid_argument", f"{path}: no event has the type or family {quote(value)}.", hint)
        return family
