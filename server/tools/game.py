"""Tools for the game as a whole."""

from server.bridge.errors import BridgeError
from server.mcp.jsonrpc import JsonObject
from server.tools.compact.editor import compact_parts
from server.tools.compact.rows import each_row, without
from server.tools.declaration import Context, forward
from server.tools.offer import offer
from server.tools.pages import forward_for_rows
from server.tools.waiting import time_left, waiting
from server.wire import game
from server.wire.parts import ListParts

SCENE_CHANGES = (game.EnterVab, game.EnterSph, game.EnterSpaceCenter, game.RevertToLaunch, game.RevertToEditor)
BUILDINGS = {"enter_vab": "VAB", "enter_sph": "SPH"}
NEW_SAVES = (game.NewSandbox, game.NewGame)
SAVE_ACTIONS = (game.ListSaves, *NEW_SAVES, game.LoadSave, game.CopySave, game.SaveGame, game.ExitToMainMenu)


def _until_ready(context: Context) -> JsonObject:
    """A scene that takes longer to load than a call may last is reported as not ready."""
    result = forward(context)
    if result.get("ready", True):
        return result
    seconds = time_left(context)
    with waiting(context, advance=False) as wait:
        while not (now := wait.read(include_events=False)).ready and not wait.has_lasted(seconds, now):
            wait.sleep(seconds, now)
    result |= {name: now.source[name] for name in ("scene", "ready", "paused")}
    return result if now.ready else result | {"state": "running", "hint": "It is loading: call ksp_wait_for_scene."}


def enter_space_center(context: Context) -> JsonObject:
    return _until_ready(context._replace(tool=GAME, arguments=GAME.check({"action": "enter_space_center"})))


def _game(context: Context) -> JsonObject:
    """The game enters an editor only from the space centre, even from the other one. To be there is enough."""
    try:
        return _until_ready(context)
    except BridgeError as error:
        building = BUILDINGS.get(context.arguments.text("action"))
        if error.code != "wrong_scene" or building is None:
            raise
        now = context.bridge.telemetry(context.call.deadline, include_events=False, sections=["editor"])
        if now.editor and now.editor.editor_mode == building:
            return {name: now.source[name] for name in ("scene", "ready", "paused", "event_cursor")}
        if not now.editor and now.scene not in ("FLIGHT", "TRACKSTATION"):
            raise
    outside = enter_space_center(context)
    if not outside["ready"]:
        return outside | {"hint": "The space centre is loading: wait for it, then call this again."}
    return _until_ready(context)


GAME = offer(
    [*SCENE_CHANGES, game.PauseGame, game.ResumeGame, *SAVE_ACTIONS],
    "Scenes, pauses and saves. Missions change scenes by themselves.",
    handler=_game,
    returns="`scene`, `ready`, `paused`; `saves`; after `load`, the `previous_save`, the checkpoint of it that the "
    "game before is `kept_as`, and the calls `to_return` there.",
    verify_with="ksp_status",
)

CHECKPOINT = offer(
    [game.SaveCheckpoint, game.ListCheckpoints, game.RestoreCheckpoint, game.DeleteCheckpoint],
    "Named copies of the game.",
    handler=_until_ready,
    compact=lambda result, _: each_row(result, "checkpoints", lambda row: without(row, ("format_version", "sha256"))),
    pages=["checkpoints"],
    returns="`name`, `ut`, `sha256`; `checkpoints`, the latest first, with `total` and any `next_offset`; after "
    "`restore`, `scene` and `kept_as`; `deleted`.",
    verify_with="ksp_status",
)

PARTS_LIST = offer(
    [ListParts],
    "Finds parts, with their names and figures.",
    handler=lambda context: forward_for_rows(context, "parts", context.arguments.integer("limit")),
    compact=compact_parts,
    pages=["parts"],
    returns="`parts`, `total`, and `next_offset` while there are more.",
)
