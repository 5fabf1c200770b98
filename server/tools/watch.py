"""The tool that samples telemetry over a stretch of time."""

import math

from server.bridge.records import SECTIONS, Telemetry
from server.mcp.jsonrpc import JsonObject
from server.tools.compact.flight import compact_sample
from server.tools.compact.rows import unchanged
from server.tools.declaration import Context, Effect, Tool
from server.tools.observe import SINCE
from server.tools.parameters import Choice, Integer, ListOf, Number
from server.tools.sizes import ADDED_ROOM, LARGE_LIMIT, NOTICE_ROOM, fit_events, size_of
from server.tools.waiting import LONGEST_WAIT_S, time_left, waiting
from server.wire.limits import EVENT_RING_SIZE, FRAMES_PER_SECOND

# A metre of latitude on Kerbin. More digits only cost tokens.
SAMPLE_DECIMALS = 4


def _watch(context: Context) -> JsonObject:
    arguments = context.arguments
    sections = arguments.optional_texts("sections") or []
    asked = arguments.number("duration_s")
    samples = []
    with waiting(context, advance=True, in_frames=True) as wait:
        duration = min(asked, LONGEST_WAIT_S if wait.counts_frames else max(0.0, time_left(context)))
        now = wait.start
        for moment in _moments(duration, arguments.number("interval_s"), arguments.integer("max_samples")):
            while not wait.has_lasted(moment, now):
                wait.sleep(moment, now)
                now = wait.read(include_events=False)
            now = wait.read(sections=sections, include_events=False)
            samples.append(_sample(now, wait.elapsed(now)))
            context.call.report(f"Watched {moment:.1f} s of {duration:.1f} s")
            if wait.is_call_over:
                break
        since = arguments.optional_integer("since")
        ending = wait.read(wait.start.event_cursor if since is None else since, arguments.integer("event_limit"))
        is_cut_short = wait.is_call_over and samples[-1]["t"] < asked
    samples = list(map(compact_sample, samples)) if context.is_compact else samples
    room = context.room - NOTICE_ROOM - ADDED_ROOM
    room_for_events = max(room // 2, room - size_of(samples))
    result = fit_events({key: value for key, value in ending.source.items() if key not in SECTIONS}, room_for_events)
    kept = _thinned(samples, room - size_of(result))
    hints = [result.get("hint")]
    if is_cut_short:
        hints.append("The call's time ran out: watch again, with since set to next_since.")
    if len(kept) < len(samples):
        hints.append(f"{len(kept)} of {len(samples)} samples fit, evenly spread. For finer ones, watch a shorter time.")
    if any(hints):
        result |= {"truncated": True, "hint": " ".join(filter(None, hints))}
    return {"samples": kept, **result}


WATCH = Tool(
    "ksp_watch",
    "Lets time pass, and returns samples of telemetry and events, thinned to fit.",
    (
        Number("duration_s", minimum=0, default=5),
        Number("interval_s", minimum=1 / FRAMES_PER_SECOND, default=1),
        Integer("max_samples", minimum=1, maximum=240, default=120),
        Integer("event_limit", minimum=1, maximum=EVENT_RING_SIZE, default=256),
        SINCE,
        ListOf("sections", item=Choice("section", options=SECTIONS), most=len(SECTIONS), default=["editor", "flight"]),
    ),
    effect=Effect.WAITS,
    handler=_watch,
    returns="`samples`, each with `t` (seconds into the watch), `frame`, `ut`, `scene` and the sections that the scene "
    "has, rounded to four decimals; and the events, as `ksp_realtime_state` gives them. Samples that do not fit are "
    "thinned evenly, and the result is `truncated`. A compact sample is a quarter of the size.",
    compact=unchanged,
    size_limit=LARGE_LIMIT,
)


def _moments(duration: float, interval: float, most: int) -> list[float]:
    """When to sample: at the start, at each interval and at the end. A single sample is the one at the end."""
    if most == 1:
        return [duration]
    interval = max(interval, duration / (most - 1))
    return [*(step * interval for step in range(math.ceil(round(duration / interval, 6)))), duration]


def _sample(now: Telemetry, elapsed: float) -> JsonObject:
    values = {key: now.source.get(key) for key in ("frame", "ut", "scene", *SECTIONS)} | {"t": elapsed}
    return {key: _rounded(value) for key, value in values.items() if value is not None}


def _rounded(value: object) -> object:
    if isinstance(value, dict):
        return {key: _rounded(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_rounded(each) for each in value]
    return round(value, SAMPLE_DECIMALS) if isinstance(value, float) else value


def _thinned(samples: list[JsonObject], room: int) -> list[JsonObject]:
    """As many as fit, evenly spread from the first to the last."""
    sizes = [size_of(each) + 1 for each in samples]
    for count in range(len(samples), 1, -1):
        chosen = [round(step * (len(samples) - 1) / (count - 1)) for step in range(count)]
        if sum(sizes[index] for index in chosen) <= room:
            return [samples[index] for index in chosen]
    return samples[-1:]
