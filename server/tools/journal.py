"""The tool that reads the journal, and takes notes. What it reads with is imported on first use."""

from server.bridge.errors import BridgeError, LinkError
from server.bridge.home import home_folder
from server.journal.transaction import Transaction
from server.mcp.jsonrpc import JsonObject
from server.mcp.service import ToolError
from server.tools.compact.missions import compact_journal
from server.tools.declaration import Arguments, Context, Effect, Tool
from server.tools.open_missions import list_open_missions
from server.tools.parameters import Choice, Integer, Number, Text

ACTIONS = ("briefing", "mission", "craft", "kerbal", "post_mortem", "note", "export")
LONGEST_NOTE = 2000

# Seconds for which it waits for the black box to finish a reading, so that the answer holds the latest events.
RECORDER_PATIENCE_S = 1


def _journal(context: Context) -> JsonObject:
    context.call.leave_queue()
    action = context.arguments.text("action")
    if "text" in context.arguments.given and action != "note":
        raise ToolError("invalid_argument", "text is only for a note.", "Give action: note.")
    campaign = _campaign(context)
    if action == "note":
        return _note(context, campaign)
    with context.journal.store.snapshot() as journal:
        result = _read(journal, campaign, context.arguments)
    if action != "briefing":
        return result
    return result | list_open_missions(context) | _worlds(context, result) | _fleet(context) | _career(context)


def _career(context: Context) -> JsonObject:
    from server.tools.career_briefing import brief_career

    try:
        briefing = brief_career(context)
    except BridgeError:
        return {}  # The briefing's `fleet_unknown` says why.
    return {"career": briefing.to_json()} if briefing else {}


def _worlds(context: Context, briefing: JsonObject) -> JsonObject:
    """With no game to ask, the briefing stands as the journal gives it."""
    from server.journal.worlds import brief_worlds

    try:
        status = context.bridge.read_status(context.call.deadline)
        return brief_worlds(context.ask, status, briefing.get("unfinished", {}).get("mission_id")).to_json()
    except BridgeError:
        return {}


def _fleet(context: Context) -> JsonObject:
    """The journal can be read with no game, or with one that has no save open. It then says why there is no fleet."""
    from server.planning.fleet import brief_fleet

    try:
        return brief_fleet(context.ask).to_json()
    except BridgeError as error:
        return {"fleet_unknown": error.message}


def _read(journal: Transaction, campaign: str, arguments: Arguments) -> JsonObject:
    from server.journal.export import export
    from server.journal.post_mortem import post_mortem
    from server.journal.reader import Reader

    reader = Reader(journal, campaign)
    name = arguments.given.get("name")
    match arguments.text("action"):
        case "mission":
            return reader.mission(name).to_json()
        case "craft":
            return {"craft": reader.craft_names()} if name is None else reader.craft(name).to_json()
        case "kerbal":
            return {"kerbals": reader.kerbal_names()} if name is None else reader.kerbal(name).to_json()
        case "post_mortem":
            flight = arguments.optional_integer("flight")
            return post_mortem(reader, name, flight, arguments.number("seconds")).to_json()
        case "export":
            return {"files": export(reader, home_folder() / "exports")}
    return reader.briefing().to_json()


def _campaign(context: Context) -> str:
    """That of the open save; with no game or no save, the latest."""
    try:
        status = context.bridge.read_status(context.call.deadline)
    except LinkError:
        latest = _latest_campaign(context)
        if latest is None:
            raise
        return latest
    if context.bridge.observer:
        context.bridge.observer.catch_up(patience_s=RECORDER_PATIENCE_S)
    present = context.journal.campaign(status).name
    if status.save:
        return present
    return _latest_campaign(context) or present


def _latest_campaign(context: Context) -> str | None:
    from server.journal.reader import latest_campaign

    with context.journal.store.transaction() as journal:
        return latest_campaign(journal)


def _note(context: Context, campaign: str) -> JsonObject:
    from server.journal.campaign import Campaign

    text = context.arguments.given.get("text", "")
    length = len(text) if text.strip() else 0
    if not 1 <= length <= LONGEST_NOTE:
        message = f"A note's text has 1 to {LONGEST_NOTE} characters, not {length}."
        raise ToolError("invalid_argument", message, "Give text, or split it into several notes.")
    Campaign(context.journal.store, campaign).add_note(text)
    return {"noted": True, "campaign": campaign}


JOURNAL = Tool(
    "ksp_journal",
    "The briefing has past missions, the fleet, and a career's best next moves. post_mortem explains a failure.",
    (
        Choice("action", options=ACTIONS, default="briefing"),
        Text("name", "A mission's id, a craft or a kerbal."),
        Text("text", "For action note."),
        Integer("flight", minimum=1),
        Number("seconds", minimum=1, maximum=3600, default=15),
    ),
    effect=Effect.CHANGES,
    handler=_journal,
    compact=compact_journal,
    is_exact=True,  # It gives back what was stored.
    returns="`briefing`: the latest `missions`, `flights`, `craft` and `notes`, any `unfinished` mission, the "
    "`vessels` and who is `stranded`; in a `career`, the balance, `is_tree_complete`, the `worlds_without_flag` "
    "and the best things to do `next`. "
    "`post_mortem`: the `first_fault`, a `diagnosis` and a `trace`. See [the journal](saves.md#the-journal).",
    verify_with="ksp_journal",
    batchable=False,
)
