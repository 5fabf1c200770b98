"""Follows a scenario's vessel through dockings and partings, whatever it is renamed to."""

from server.grader.history import Event, Timeline


def holders(timeline: Timeline, name: str) -> list[str | None]:
    """At each moment, the id of the vessel that holds its root; or, given `Vessel/id`, that part."""
    title, _, part = name.partition("/")
    first = next((each for each in timeline[0].vessels.values() if each.name == title), None)
    holder, part = (first.id, part or first.root) if first else (None, part)
    found = []
    for moment in timeline:
        for event in moment.events:
            if event.vessel == holder:
                holder, part = _after(event, part)
        found.append(holder)
    return found


def _after(event: Event, part: str) -> tuple[str | None, str]:
    if event.event == "docked":
        # A guest's part gets a suffix if its host has one of the same id.
        renamed = (each for each in event.parts if each.startswith(f"{part}~"))
        return event.other, part if part in event.parts else next(renamed, part)
    if event.event in ("parted", "broke") and part in event.parts:
        return event.other, part
    is_gone = event.event == "recovered" or (event.event == "destroyed" and part in event.parts)
    return None if is_gone else event.vessel, part
