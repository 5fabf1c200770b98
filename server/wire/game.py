"""Scenes, saves and checkpoints; batches, the mission's lease, and the game as data."""

from collections.abc import Sequence
from typing import Literal

from server.wire.command import Command, Declaration, Failure, Reply
from server.wire.fields import Document, Path, optional, required
from server.wire.limits import MOST_BATCHED_COMMANDS
from server.wire.record import Record

Scene = Literal["LOADING", "MAINMENU", "SPACECENTER", "EDITOR", "FLIGHT", "TRACKSTATION"]
Backend = Literal["game", "simulator"]
PauseCause = Literal["client", "mission", "rehearsal"]
CheckpointKind = Literal["before_restore", "before_load", "world"]
LeaseState = Literal["held", "lapsed"]
PlayMode = Literal["sandbox", "science", "career"]
DifficultyName = Literal["easy", "normal", "moderate", "hard"]
ScreenshotState = Literal["running", "completed"]

GAME = "ksp_game"
CHECKPOINT = "ksp_checkpoint"
LEASE = "ksp_mission_lease"


class SceneReply(Reply):
    scene: Scene
    ready: bool
    paused: bool


class EnterVab(Command[SceneReply]):
    declaration = Declaration(GAME, "changes", "enter_vab")


class EnterSph(Command[SceneReply]):
    declaration = Declaration(GAME, "changes", "enter_sph")


class EnterSpaceCenter(Command[SceneReply]):
    declaration = Declaration(GAME, "changes", "enter_space_center")


class RevertToLaunch(Command[SceneReply]):
    declaration = Declaration(GAME, "discards", "revert_to_launch", confirmation="always")


class RevertToEditor(Command[SceneReply]):
    declaration = Declaration(GAME, "discards", "revert_to_editor", confirmation="always")


class PauseGame(Command[SceneReply]):
    declaration = Declaration(GAME, "changes", "pause", guard="none")
    by: PauseCause = optional(default="client", for_server=True)
    # Wall seconds after which the pause ends, unless it is asked for again.
    ttl_s: float | None = optional(minimum=0, maximum=600, for_server=True)


class ResumeGame(Command[SceneReply]):
    declaration = Declaration(GAME, "changes", "resume", guard="lease")
    for_mission: bool = optional("Only so does a pause end that Stop has put on one.", default=False, for_server=True)


class SaveRow(Record):
    name: str
    open: bool
    may_change: bool


class SavesReply(SceneReply):
    saves: Sequence[SaveRow]


class ListSaves(Command[SavesReply]):
    declaration = Declaration(GAME, "reads", "list_saves")


class SaveLeftReply(SceneReply):
    saved: bool


class NewSandbox(Command[SaveLeftReply]):
    declaration = Declaration(GAME, "changes", "new_sandbox", guard="lease")
    name: str = required("Of a save.")


class NewGame(Command[SaveLeftReply]):
    declaration = Declaration(GAME, "changes", "new_game", guard="lease")
    name: str
    mode: PlayMode = "career"
    difficulty: DifficultyName = "normal"


class SaveLoadedReply(SceneReply):
    previous_save: str | None
    kept_as: str | None  # A checkpoint of the previous save.
    to_return: str | None = None


class LoadSave(Command[SaveLoadedReply]):
    declaration = Declaration(GAME, "discards", "load", guard="lease", confirmation="if_save_open")
    name: str


class SaveCopiedReply(SceneReply):
    copy: str
    files: int


class CopySave(Command[SaveCopiedReply]):
    declaration = Declaration(GAME, "changes", "copy_save", guard="lease")
    name: str | None = None
    to: str = required("The copy's name.")


class GameSavedReply(SceneReply):
    path: str


class SaveGame(Command[GameSavedReply]):
    declaration = Declaration(GAME, "changes", "save")


class ExitToMainMenu(Command[SaveLeftReply]):
    declaration = Declaration(GAME, "changes", "exit", guard="lease")


class CheckpointNote(Record):
    format_version: int
    name: str
    sha256: str
    ut: float
    scene: Scene
    vessel: str | None
    automatic: CheckpointKind | None = None  # Why it was saved, if nobody asked for it.


class CheckpointSavedReply(CheckpointNote, Reply):
    replaced_copy: str | None = None


class SaveCheckpoint(Command[CheckpointSavedReply]):
    declaration = Declaration(CHECKPOINT, "changes", "save")
    name: str


class CheckpointsReply(Reply):
    checkpoints: Sequence[CheckpointNote]
    total: int
    next_offset: int | None = None
    unreadable: Sequence[str] = ()  # The names of those whose note is damaged, or of a later release.


class ListCheckpoints(Command[CheckpointsReply]):
    declaration = Declaration(CHECKPOINT, "reads", "list")
    offset: int = optional(default=0, minimum=0)
    limit: int = optional(default=50, minimum=1, maximum=50)


class CheckpointRestoredReply(Reply):
    name: str
    ut: float
    sha256: str | None = None  # The first release gives none.
    kept_as: str | None
    scene: Scene
    ready: bool


class RestoreCheckpoint(Command[CheckpointRestoredReply]):
    declaration = Declaration(CHECKPOINT, "discards", "restore", confirmation="always")
    name: str
    sha256: str | None = optional()


class CheckpointDeletedReply(Reply):
    deleted: str


class DeleteCheckpoint(Command[CheckpointDeletedReply]):
    declaration = Declaration(CHECKPOINT, "discards", "delete", confirmation="always")
    name: str


class BatchEntry(Record):
    tool: str
    arguments: Document | None = None


class BatchResultRow(Record):
    tool: str
    result: Document | None = None
    error: Failure | None = None


class BatchReply(Reply):
    results: Sequence[BatchResultRow]
    completed: int
    failed: int
    skipped: int


class RunBatch(Command[BatchReply]):
    """Each of its commands answers for itself."""

    declaration = Declaration("ksp_batch", "discards", guard="none")
    commands: Sequence[BatchEntry] = required(minimum=1, maximum=MOST_BATCHED_COMMANDS)
    stop_on_error: bool = True


class LeaseSummary(Record):
    mission_id: str | None
    state: LeaseState


class LeaseReply(Reply):
    lease: LeaseSummary | None
    is_yours: bool
    record: Document | None


class LeaseTerms(Record):
    mission_id: str | None = None
    record: Document | None = None
    ttl_s: float = optional("Wall seconds until it lapses.", default=15, minimum=0, maximum=600)


class ReadLease(Command[LeaseReply]):
    declaration = Declaration(LEASE, "reads", "status", is_default=True)


class AcquireLease(LeaseTerms, Command[LeaseReply]):
    declaration = Declaration(LEASE, "changes", "acquire", guard="none")
    take_over: bool = False


class RenewLease(LeaseTerms, Command[LeaseReply]):
    declaration = Declaration(LEASE, "changes", "renew", guard="none")


class ReleaseLease(Command[LeaseReply]):
    declaration = Declaration(LEASE, "changes", "release", guard="none")


class RequestMissionStop(Command[LeaseReply]):
    declaration = Declaration(LEASE, "changes", "stop", guard="none")


class SavedCraftSource(Record):
    name: str | None = None
    path: Path | None = None


class SnapshotReply(Reply):
    """Written out, it is the stored snapshot that a private simulator starts from."""

    format_version: int
    ut: float
    active: str | None
    vessels: Sequence[Document]
    backend: Backend
    editor_craft: str | None
    crafts: Sequence[str]
    vessels_left_out: int
    resources: Sequence[Document]
    parts: Sequence[Document]
    home: str
    bodies: Sequence[Document]
    career: Document | None = None  # As a scenario has it, and so is the next.
    ore: Document | None = None


class TakeSnapshot(Command[SnapshotReply]):
    declaration = Declaration("ksp_game_snapshot", "reads")
    vessels: Sequence[str] = optional("Those that must be in it, by name or id.", default=())
    crafts: Sequence[SavedCraftSource] = optional("Those that later launches take from the disk.", default=())
    parts: Sequence[str] = optional("Kinds of part that later launches use.", default=())


class UnmodelledPartRow(Record):
    part: str
    modules: Sequence[str]


class SnapshotRestoredReply(Reply):
    scene: Scene
    terrain: Document
    unmodelled: Sequence[UnmodelledPartRow]


class RestoreSnapshot(Command[SnapshotRestoredReply]):
    """Only the simulator has it."""

    declaration = Declaration("ksp_sim_restore", "discards")
    snapshot: Document
    seed: int = optional(default=0, minimum=0)


class ScreenshotReply(Reply):
    state: ScreenshotState
    png: str | None = None  # In base 64.


class TakeScreenshot(Command[ScreenshotReply]):
    """Asks for a picture, and gives it on a later call, once a frame has been drawn."""

    declaration = Declaration("ksp_screenshot", "reads")
    begin: bool = False
