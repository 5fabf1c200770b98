"""Tools that design a whole craft."""

import math

from server.design.request import USUAL_MARGIN, Request, needs_crew
from server.design.station import station_core
from server.itinerary.steps import Drive, Launch, Science, parse_step
from server.mcp.jsonrpc import JsonObject
from server.mcp.service import ToolError
from server.tools import editor, observe
from server.tools.compact.editor import compact_design
from server.tools.declaration import Arguments, Context, Effect, Tool
from server.tools.mission import step_list
from server.tools.open_missions import FREE_THE_GAME
from server.tools.parameters import Choice, Flag, Integer, ListOf, Number, Text
from server.tools.sizes import ADDED_ROOM, LARGE_LIMIT, NOTICE_ROOM, size_of
from server.wire.game import EnterVab

MOST_SEATS = 16
MOST_SATELLITES = 8
MOST_CARRIED = 32
HEAVIEST_PAYLOAD = 10_000

# The arguments that `steps` stands in place of.
ROUTE = ("destination", "altitude", "inclination", "longitude")


def _enter_vab(context: Context) -> None:
    """From the space centre, where each recovery leaves a career. A mission may be passing a wait there."""
    status = context.bridge.read_status(context.call.deadline)
    if status.scene == "SPACECENTER" and status.ready and not context.missions.running_id(status):
        context.ask(EnterVab())
        tool = observe.WAIT_FOR_SCENE
        tool.handler(context._replace(tool=tool, arguments=tool.check({"scene": "EDITOR"})))


def _build(context: Context, craft: JsonObject) -> JsonObject:
    _enter_vab(context)
    tool = editor.APPLY_CRAFT
    arguments = tool.check({"craft": craft, "wait_for_completion": True})
    return tool.handler(context._replace(tool=tool, arguments=arguments))


def request_of(arguments: Arguments) -> Request:
    steps = [parse_step(entry) for entry in arguments.given.get("steps", ())]
    launched = steps[0].crew_count if steps and isinstance(steps[0], Launch) else None
    is_survey = arguments.flag("aircraft") or any(isinstance(step, Science) for step in steps)
    request = Request(
        destination=arguments.given.get("destination"),
        lands=arguments.text("goal") == "land"
        or arguments.flag("plant_flag")
        or arguments.flag("mine")
        or (arguments.flag("rover") and not steps),
        roves=arguments.flag("rover"),
        has_wings=arguments.flag("aircraft"),
        plants_flag=arguments.flag("plant_flag"),
        mines=arguments.flag("mine"),
        hops=arguments.text("goal") == "hop",
        returns=arguments.flag("return_home"),
        altitude=arguments.given.get("altitude"),
        crew=arguments.integer("crew") if launched is None else launched,
        empty_seats=arguments.integer("empty_seats"),
        docks=arguments.flag("docking_port"),
        payload_mass=arguments.number("payload_mass"),
        margin=arguments.number("margin"),
        name=arguments.given.get("name"),
        inclination=arguments.given.get("inclination"),
        longitude=arguments.given.get("longitude"),
        satellites=arguments.integer("satellites"),
        steps=steps,
        does_science=arguments.given.get("science", is_survey and "parts" not in arguments.given),
        parts=arguments.given.get("parts", ()),
        minimize=arguments.given.get("minimize"),
    )
    has_goal = request.lands or request.hops or request.returns or request.satellites
    is_routed = has_goal or any(name in arguments.given for name in ROUTE)
    if steps and is_routed:
        hint = f"Leave out {', '.join(ROUTE)}, goal, mine, plant_flag, return_home and satellites; or leave out steps."
        raise ToolError("invalid_argument", "steps says where the craft goes, and so do other arguments.", hint)
    if request.roves and (request.hops or (steps and not any(isinstance(step, Drive) for step in steps))):
        hint = "Put a drive step among the steps, or give destination in their place."
        raise ToolError("invalid_argument", "rover is given, and the mission has no drive.", hint)
    if arguments.integer("crew") not in (0, request.crew):
        text = f"crew is {arguments.integer('crew')}, and the launch step has {request.crew}."
        raise ToolError("invalid_argument", text, "Give it in one place.")
    if request.plants_flag and request.hops:
        raise ToolError("invalid_argument", "plant_flag does not go with a hop.", "Give goal land, or give steps.")
    if request.crew > MOST_SEATS:
        raise ToolError("invalid_argument", f"A design has a crew of at most {MOST_SEATS}.", "Launch fewer.")
    if arguments.flag("carry_editor_craft") and (request.crew or request.empty_seats or request.payload_mass):
        raise ToolError(
            "invalid_argument",
            "With carry_editor_craft, the editor's craft is the whole payload.",
            "Leave out crew, empty_seats and payload_mass, and put what they stand for in that craft.",
        )
    goes_out = request.plants_flag or needs_crew(steps)
    if goes_out and not (request.crew or launched == 0 or arguments.flag("carry_editor_craft")):
        return request._replace(crew=1)
    return request


def _design_beside_missions(context: Context) -> JsonObject:
    """The editor cannot be entered while a mission flies, so the steps carry the craft in place of a build."""
    arguments = context.arguments
    if not arguments.flag("build"):
        return _design(context)
    mission_id = context.missions.running_id(context.bridge.read_status(context.call.deadline))
    if mission_id is None:
        return _design(context)
    result = _design(context._replace(arguments=arguments._replace(given=arguments.given | {"build": False})))
    if "craft" not in result["steps"][0]:
        text = f"Mission {mission_id} is flying, so nothing can be built, and the craft is too large for the steps."
        raise ToolError("mission_running", text, FREE_THE_GAME)
    text = f"Mission {mission_id} is flying, so nothing was built. The steps carry the craft: start them as they are."
    return result | {"warnings": [*result["warnings"], {"code": "not_built", "message": text, "part_ids": []}]}


def _design(context: Context) -> JsonObject:
    # On first use, to keep the designer out of start-up.
    from dataclasses import replace

    from server.design.aircraft.survey_jet import is_for_aircraft, survey_jet
    from server.design.designer import design
    from server.design.home_rover import home_rover, stays_at_home
    from server.design.itineraries.wishes import mission_for
    from server.design.options import Brief
    from server.design.queries import fetch_catalogue, fetch_payload, fetch_reading, with_areas, with_open_country
    from server.design.report import NOT_IN_STEPS, report

    request, ask = request_of(context.arguments), context.ask
    context.call.leave_queue()
    catalogue = fetch_catalogue(ask)
    payload = fetch_payload(ask, catalogue) if context.arguments.flag("carry_editor_craft") else None
    career = context.bridge.read_status(context.call.deadline).career
    reading = fetch_reading(ask, request.steps, career)
    is_built = context.arguments.flag("build")
    if is_for_aircraft(request):
        if payload is not None:
            raise ToolError("invalid_argument", "A jet carries no other craft.", "Leave out carry_editor_craft.")
        result = survey_jet(request, reading, catalogue, ask, is_built).to_json()
        return (_build(context, result["craft"]) if is_built else {}) | result
    if payload is None and stays_at_home(request, reading):
        result = home_rover(request, reading, catalogue, career, ask, is_built).to_json()
        return (_build(context, result["craft"]) if is_built else {}) | result
    request = with_open_country(ask, request, reading)
    mission = with_areas(ask, mission_for(request, reading))
    brief = Brief(request, mission, catalogue, payload, career)
    found = design(brief, ask)
    result = report(found, is_built).to_json()
    # With less room than that, a long answer is made compact, and names its craft by their files.
    room = LARGE_LIMIT - ADDED_ROOM - NOTICE_ROOM if context.room == LARGE_LIMIT else math.inf
    if size_of(result) > room:
        result = report(
            replace(found, warnings=[*found.warnings, *([] if is_built else [NOT_IN_STEPS])]), True
        ).to_json()
    if size_of(result) > room and len(found.launches) > 1:
        raise ToolError("result_too_large", "The design has too many parts in all its launches.", "Ask for less.")
    job = _build(context, result["craft"]) if is_built else {}
    return job | result


DESIGN = Tool(
    "ksp_editor_design",
    "Designs a craft for a destination and goal, or else for your steps. Give the steps that it returns to "
    "ksp_mission_start as they are.",
    (
        Text("destination", "A body. Default: Kerbin."),
        Choice("goal", options=("orbit", "land", "hop"), default="orbit"),
        Flag("rover", default=False),
        Flag("aircraft", default=False),
        Flag("plant_flag", default=False),
        Flag("science"),
        Flag("return_home", default=False),
        Flag("mine", default=False),
        Number("altitude", "Of the orbit.", minimum=0),
        Number("inclination", minimum=0, maximum=180),
        Number("longitude", "To stay over.", minimum=-360, maximum=360),
        Integer("satellites", "Relays.", minimum=0, maximum=MOST_SATELLITES, default=0),
        step_list('As ksp_mission_start, from {"do":"launch"}. Not with destination, goal or return_home.'),
        Choice("minimize", options=("mass", "cost")),
        Integer("crew", "0 is a probe.", minimum=0, maximum=MOST_SEATS, default=0),
        Integer("empty_seats", minimum=0, maximum=MOST_SEATS, default=0),
        Flag("docking_port", "With RCS.", default=False),
        Number("payload_mass", minimum=0, maximum=HEAVIEST_PAYLOAD, default=0),
        ListOf("parts", "To carry.", item=Text("part"), most=MOST_CARRIED),
        Flag("carry_editor_craft", default=False),
        Number("margin", "Spare delta-v.", minimum=0, maximum=1, default=USUAL_MARGIN),
        Text("name"),
        Flag("build", "Puts it in the editor, in any scene but FLIGHT.", default=False),
    ),
    effect=Effect.DISCARDS,
    handler=_design_beside_missions,
    compact=compact_design,
    returns="`craft`, the first to be launched; `steps`, with every launch; `architecture` and `launches`; "
    "`budget` by leg (`leg`, `delta_v`, any `reserve`, `with_margin`), and its sums `delta_v_needed` before margin and "
    "`budget_delta_v` with it; `delta_v_floor`, what endless thrust and no drag would need; `stages` in firing order, "
    "each with its `legs`, its `end_mass` when dry, and an `engine_count` that includes any `boosters`; `part_count`; "
    "`total_mass` and `total_cost` of all launches; `warnings`; a jet's `aircraft` figures. "
    "With `build`, also the job's status, once the craft stands in the editor.",
    verify_with="ksp_editor_job_status",
    batchable=False,
    size_limit=LARGE_LIMIT,
)


def _build_station(context: Context) -> JsonObject:
    name = context.arguments.given.get("name")
    craft = station_core(name) if name else station_core()
    return _build(context, craft) | {"craft": craft}


STATION_BUILD = Tool(
    "ksp_station_build",
    "Replaces the editor's craft with a ten-part station core with five docking ports. "
    "For a launcher, then call ksp_editor_design with carry_editor_craft.",
    (Text("name"),),
    effect=Effect.DISCARDS,
    handler=_build_station,
    returns="`craft` and the job's status, once it stands in the editor.",
    verify_with="ksp_editor_job_status",
    batchable=False,
)
