"""Which of a mission's steps still stand in the game as it now is, after whatever has been loaded."""

from dataclasses import replace

from server.bridge.records import Telemetry
from server.mission.record import MissionRecord, Place
from server.wire.command import Ask
from server.wire.missions import Moment, ReadTimeline

# Game seconds within which two readings of the clock are one moment.
SAME_MOMENT = 0.5


def has_loaded(ask: Ask, record: MissionRecord) -> bool:
    """Since the mission last looked at the game."""
    return ask(ReadTimeline(since=record.last_seen.stretch)).load != "none"


def has_lost_time(record: MissionRecord, now: Telemetry) -> bool:
    """The clock is back before the end of a step. Core cannot tell a mission of an earlier run about a load."""
    return record.index > 0 and now.ut < record.places[-1].ut - SAME_MOMENT


def as_it_stands(ask: Ask, record: MissionRecord, now: Telemetry) -> MissionRecord:
    """The record without the steps that a load has undone, halted where the game now is."""
    timeline = ask(ReadTimeline(moments=_moments(record), since=record.last_seen.stretch))
    here = Place.of(now, timeline.stretch)
    index = min(max(0, timeline.standing - 1), first_undone(record, now, timeline.load == "by_clock"))
    if timeline.load != "none" or index < record.index:
        record = record.back_at(index)
    if timeline.standing == 0:
        # Not even its start is in this game's past, so it starts here.
        record = replace(record, places=[record.places[0].replace(ut=here.ut, stretch=here.stretch)], aboard=None)
    return record.halted_at(here)


def _moments(record: MissionRecord) -> list[Moment]:
    """Its start, and the end of each step. What a checkpoint holds is the game before its step ended."""
    places = list(record.places)
    for index in range(record.index):
        if record.entries[index].do == "checkpoint":
            places[index + 1] = places[index]
    return [Moment(ut=place.ut, stretch=place.stretch) for place in places]


def first_undone(record: MissionRecord, now: Telemetry, is_loaded_by_clock: bool) -> int:
    """The index of the step that the mission is at, given the game's clock."""
    ends = [place.ut for place in record.places[1:]]
    past = sum(end <= now.ut + SAME_MOMENT for end in ends)
    is_in_editor = now.scene == "EDITOR"
    has_gone_back = is_loaded_by_clock or past < record.index or is_in_editor
    if not has_gone_back:
        return past

    # Some steps take no time, so the clock cannot tell on which side of the loaded moment they lie.
    unsure = [index for index in range(past) if ends[index] >= now.ut - SAME_MOMENT]
    checkpoints = [index for index in unsure if record.entries[index].do == "checkpoint"]
    launches = [index for index in unsure if record.entries[index].do == "launch"]
    if checkpoints:
        return checkpoints[-1] + 1
    if launches and is_in_editor:
        return launches[0]
    return past
