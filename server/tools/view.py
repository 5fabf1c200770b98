"""`ksp_view`. It reads the game, then leaves the command queue to draw.

The drawing code is imported on first use, to keep it out of start-up.
"""

import time
from binascii import a2b_base64, b2a_base64
from typing import TYPE_CHECKING

from server.bridge.home import home_folder
from server.bridge.nodes import nodes_if_any
from server.mcp.jsonrpc import JsonObject
from server.mcp.results import PICTURE
from server.mcp.service import ToolError
from server.tools.declaration import Context, Effect, Tool
from server.tools.parameters import Choice, Flag, Integer, Text
from server.tools.planning import EARLIEST_UT
from server.wire.editor import ReadShape
from server.wire.flight import ReadFlightState
from server.wire.game import TakeScreenshot

if TYPE_CHECKING:
    from server.view.scene import Scene

# Bytes of base64. Clients refuse a larger image.
LARGEST_PICTURE = 5_000_000

# The game takes its picture at the end of the next frame that it draws.
SCREENSHOT_WAIT_S, SCREENSHOT_POLL_S = 5.0, 0.05

ONLY_FOR = {"destination_body": "porkchop", "origin_body": "porkchop", "earliest_ut": "porkchop", "flight": "flight"}


def _craft(context: Context) -> "Scene":
    from server.view.craft import draw_craft

    shape = context.ask(ReadShape())
    context.call.leave_queue()
    if not shape.parts:
        raise ToolError("no_craft", "There is no craft to draw.", "Build or load one in the editor, or fly one.")
    return draw_craft(shape)


def _trajectory(context: Context) -> "Scene":
    from server.planning.readings import fetch_system
    from server.view.readings import target_if_any
    from server.view.trajectory import draw_trajectory

    flight = context.ask(ReadFlightState())
    system, _ = fetch_system(context.ask)
    nodes = nodes_if_any(context.ask)
    target = target_if_any(context.ask, system)
    context.call.leave_queue()
    return draw_trajectory(system, flight, nodes, target)


def _porkchop(context: Context) -> "Scene":
    from server.astro.plan import LEAD
    from server.planning.journey import Outlook
    from server.view.porkchop import porkchop_scene
    from server.view.survey import survey

    given = context.arguments.given
    if "destination_body" not in given:
        raise ToolError("missing_argument", "A porkchop plot needs destination_body.", 'Give one, such as "Duna".')
    outlook = Outlook.read(context.ask)
    context.call.leave_queue()
    system, earliest = outlook.system, max(outlook.ut + LEAD, given.get("earliest_ut", 0))
    origin = system.named(given["origin_body"]) if "origin_body" in given else outlook.here
    return porkchop_scene(survey(system, origin, system.named(given["destination_body"]), earliest))


def _flight(context: Context) -> "Scene":
    from server.view.flight import flight_scene
    from server.view.recording import read_recording

    context.call.leave_queue()
    if context.bridge.observer:
        context.bridge.observer.catch_up(patience_s=1)
    campaign = context.journal.campaign(context.bridge.read_status(context.call.deadline))
    return flight_scene(read_recording(campaign, context.arguments.optional_integer("flight")))


def _screenshot(context: Context) -> bytes:
    reply = context.ask(TakeScreenshot(begin=True))
    context.call.leave_queue()
    deadline = time.monotonic() + SCREENSHOT_WAIT_S
    while reply.png is None:
        if time.monotonic() > deadline:
            raise ToolError("no_frame", "The game drew no frame to capture.", "Restore its window, and call again.")
        time.sleep(SCREENSHOT_POLL_S)
        reply = context.ask(TakeScreenshot())
    return a2b_base64(reply.png)


SCENES = {"craft": _craft, "trajectory": _trajectory, "porkchop": _porkchop, "flight": _flight}


def _view(context: Context) -> JsonObject:
    from server.view import album, png, svg

    given, kind, overwrite = (
        context.arguments.given,
        context.arguments.text("kind"),
        context.arguments.flag("overwrite"),
    )
    for name in given:
        if ONLY_FOR.get(name, kind) != kind:
            raise ToolError("invalid_argument", f"{name} is only for kind {ONLY_FOR[name]}.", "Leave it out.")
    path = album.place_for(home_folder(), given["save_as"], overwrite) if "save_as" in given else None
    wants_svg = path is not None and path.suffix.lower() == ".svg"
    if kind in SCENES:
        scene = SCENES[kind](context)
        summary, image = scene.summary, png.render(scene)
        content = svg.render(scene).encode() if wants_svg else image
    elif wants_svg:
        raise ToolError("invalid_argument", "A screenshot cannot be saved as SVG.", "End save_as in .png.")
    else:
        summary, image = "The game's window.", _screenshot(context)
        content = image
    if path:
        album.save(path, content, overwrite)
    saved = {"path": str(path)} if path else {}
    return {"summary": summary, **saved, PICTURE: b2a_base64(image, newline=False).decode()}


VIEW = Tool(
    "ksp_view",
    "A picture. trajectory needs a flight, porkchop destination_body, screenshot the game.",
    (
        Choice("kind", options=(*SCENES, "screenshot"), required=True),
        Text("destination_body"),
        Text("origin_body"),
        EARLIEST_UT,
        Integer("flight", minimum=1),
        Text("save_as", "NAME.svg or .png"),
        Flag("overwrite"),
    ),
    effect=Effect.DISCARDS,  # It can overwrite a picture.
    handler=_view,
    verify_with="ksp_status",
    batchable=False,
    size_limit=LARGEST_PICTURE,
    gives_picture=True,
    returns="A PNG as image content, after a one-line `summary` and the `path` of a saved file. "
    "See [pictures](pictures.md).",
)
