"""What has gone wrong with the game, in words for the person at the page. The bridge's own are for a model."""

from server.bridge.errors import BridgeError
from server.dashboard.replies import Problem
from server.wire.game import Backend

SILENCES = ("no_answer", "expired", "outcome_unknown", "bridge_busy")

# The hints of these are for a person already.
SET_UP = ("unauthorized", "version_mismatch", "several_games", "bad_configuration", "not_a_bridge")

GOES_ON = "This page goes on when it is back."
HOW_TO_START = "Start KSP or the simulator, and this page will follow it."
STOP_BY_HAND = "Press Stop again, or press Escape in the game to pause it yourself."


def problem_of(error: BridgeError, last_seen: Backend | None) -> Problem:
    game = f"The {last_seen or 'game'}"
    if error.code == "not_started":
        return Problem(label="Waiting", text=f"{error.message} {error.hint}", is_bad=False)
    if error.code == "game_not_running" and last_seen is None:
        return Problem(label="No game", text=f"No game is running. {HOW_TO_START}", is_bad=False)
    if error.code in ("game_not_running", "game_restarted"):
        return Problem(label="No game", text=f"{game} has closed or crashed. {GOES_ON}", is_bad=True)
    if error.code in SILENCES:
        text = f"{game} is not responding. It may be loading, or it may have frozen. {GOES_ON}"
        return Problem(label="Not responding", text=text, is_bad=True)
    if error.code in SET_UP:
        return Problem(label="No game", text=f"{error.message} {error.hint}", is_bad=True)
    return Problem(label="Not readable", text=f"{game} cannot be read just now. {error.message}", is_bad=True)


def failed_stop(error: BridgeError) -> BridgeError:
    if error.code in ("game_not_running", "not_started"):
        return BridgeError(error.code, "No game is running, so there was nothing to stop.", "")
    if error.code in (*SILENCES, "game_restarted"):
        return BridgeError(error.code, "The game did not answer, so it may not have stopped.", STOP_BY_HAND)
    return error
