"""Tools that read the game, or wait for it."""

from typing import get_args

from server import __version__
from server.bridge.records import SECTIONS, Event, for_caller
from server.mcp.jsonrpc import JsonObject
from server.mcp.service import ToolError
from server.tools.advisories import advisories_for
from server.tools.changes import REVISION, since_revision
from server.tools.compact.flight import STATE_DETAIL, compact_telemetry
from server.tools.compact.rows import unchanged, without
from server.tools.declaration import Context, Effect, Tool
from server.tools.event_types import EventFamily, belongs_to
from server.tools.open_missions import list_open_missions
from server.tools.parameters import Choice, Flag, Integer, ListOf, Number
from server.tools.sizes import fit_events
from server.tools.waiting import waiting
from server.wire.game import Scene
from server.wire.limits import EVENT_RING_SIZE
from server.wire.status import BridgeStatus

SCENES = [scene for scene in get_args(Scene) if scene != "LOADING"]

SINCE = Integer("since", "A next_since or event_cursor. Default: now.", minimum=0)
SECTION_LIST = ListOf("sections", "Default: all.", item=Choice("section", options=SECTIONS), most=len(SECTIONS))


def _status(context: Context) -> JsonObject:
    status = context.bridge.status(context.call.deadline)
    read = BridgeStatus.parse(status)
    result = {key: value for key, value in for_caller(status).items() if key != "parked_missions"}
    result["server_version"] = __version__
    if mission := context.missions.brief(read):
        result["mission"] = mission.to_json()
    return result | list_open_missions(context, read)


def _compact_status(status: JsonObject, _room: int) -> JsonObject:
    return without(status, ("capabilities",))


STATUS = Tool(
    "ksp_status",
    "Call it first: the scene, game mode and open missions. All tools use m, m/s, s, degrees, tonnes and kN, and "
    "take detail: compact, for answers under 8 kB.",
    effect=Effect.READS,
    handler=_status,
    compact=_compact_status,
    returns="`backend`, `scene`, `ready`, `paused`, `pace`, `save`, `game_mode`, versions, `capabilities`, "
    "any `mission` that flies, and while any is parked, the `open_missions` with their `next_ut`.",
    batchable=False,
)


def _sections_of(context: Context) -> list[str] | None:
    asked = context.arguments.optional_texts("sections")
    return ["editor", "flight"] if asked is None and context.is_compact else asked


def _realtime_state(context: Context) -> JsonObject:
    arguments = context.arguments
    since = arguments.optional_integer("since")
    if wait_ms := arguments.integer("wait_ms"):
        with waiting(context, advance=False) as wait:
            since = wait.start.event_cursor if since is None else since
            wait.scan(since, wait_ms / 1000, lambda _: True)
    now = context.bridge.telemetry(
        context.call.deadline,
        since=since,
        limit=arguments.integer("limit"),
        include_events=arguments.flag("include_events"),
        sections=_sections_of(context),
    )
    result = compact_telemetry(now.source) if context.is_compact else now.source
    sections = {name: result[name] for name in SECTIONS if name in result}
    if flight := now.source.get("flight"):
        sections["advisories"] = advisories_for(context, flight, now)
    rest = {name: value for name, value in result.items() if name not in SECTIONS}
    return fit_events(rest | since_revision(sections, arguments.given.get("revision")), context.room)


REALTIME_STATE = Tool(
    "ksp_realtime_state",
    "The latest telemetry and events. It never moves the clock.",
    (
        SINCE,
        Integer("limit", "Most events.", minimum=1, maximum=EVENT_RING_SIZE, default=256),
        Integer("wait_ms", "To wait for an event.", minimum=0, maximum=1000, default=0),
        Flag("include_events", default=True),
        SECTION_LIST,
        STATE_DETAIL,
        REVISION,
    ),
    effect=Effect.WAITS,
    handler=_realtime_state,
    returns="`scene`, `ut`, `frame`, `sequence`, the sections, `events`, `event_cursor`, `next_since`, "
    "`oldest_event_cursor`, `events_lost`, `events_truncated`, `resync_required`, `revision`, and in flight "
    "`advisories`.",
)


def _wait_for_event(context: Context) -> JsonObject:
    arguments = context.arguments
    since = arguments.optional_integer("since")
    families = arguments.optional_texts("types")

    def is_wanted(event: Event) -> bool:
        return not families or any(belongs_to(event.type, family) for family in families)

    with waiting(context, advance=True, in_frames=True) as wait:
        since = wait.start.event_cursor if since is None else since
        scan = wait.scan(since, arguments.number("timeout_s"), is_wanted, _sections_of(context))
    telemetry = compact_telemetry(scan.last.source) if context.is_compact else scan.last.source
    result = telemetry | {
        "events": [event.source for event in scan.matches],
        "timed_out": not scan.matches and not scan.last.resync_required,
    }
    if scan.passed_over:
        result["other_events"] = dict(scan.passed_over)
    return fit_events(result, context.room)


WAIT_FOR_EVENT = Tool(
    "ksp_wait_for_event",
    "Lets time pass until an event comes, and returns it with the telemetry. Go on from its next_since.",
    (
        SINCE,
        Number("timeout_s", minimum=0, default=10),
        ListOf(
            "types",
            "Such as flight.liftoff or editor.build.",
            item=EventFamily("type"),
            most=64,
        ),
        SECTION_LIST,
    ),
    effect=Effect.WAITS,
    handler=_wait_for_event,
    compact=unchanged,
    returns="As `ksp_realtime_state`, with `timed_out`. `other_events` counts the events that `types` left out.",
)


def _wait_for_scene(context: Context) -> JsonObject:
    scene, seconds = context.arguments.text("scene"), context.arguments.number("timeout_s")
    with waiting(context, advance=False) as wait:
        now = wait.start
        while not (now.scene == scene and now.ready):
            if wait.has_lasted(seconds, now):
                raise ToolError(
                    "timeout",
                    f"{scene} is not ready: the game is {'in' if now.ready else 'loading, in'} {now.scene}.",
                    "This tool only waits: ksp_game and ksp_editor_launch change the scene."
                    if now.ready
                    else "Call ksp_wait_for_scene again.",
                )
            wait.sleep(seconds, now)
            now = wait.read(include_events=False)
        return _status(context)


WAIT_FOR_SCENE = Tool(
    "ksp_wait_for_scene",
    "Waits until a scene is ready, as after ksp_editor_launch or a recovery.",
    (Choice("scene", options=SCENES, required=True), Number("timeout_s", minimum=0, default=40)),
    effect=Effect.WAITS,
    handler=_wait_for_scene,
    compact=_compact_status,
    returns="As `ksp_status`; the error `timeout` if the scene is not ready in time.",
)
