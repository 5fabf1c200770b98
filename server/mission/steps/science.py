"""The step `science`."""

from collections.abc import Sequence

from server.astro.refusal import RefusalError
from server.itinerary.rules.science import is_kerbals_own
from server.itinerary.steps import Science, Step
from server.mission.eva import board, flown_kerbal
from server.mission.evidence import Evidence
from server.mission.outing import make_outing, work
from server.mission.pilot import Pilot
from server.mission.science import outlook
from server.mission.steps.procedure import fly_step
from server.wire.science import DoScience, ScienceWorkReply, SendingRule

SENDING: dict[bool | None, SendingRule] = {None: "as_needed", True: "all", False: "never"}

# Game seconds of the first wait for a link or for charge. Each next one is twice as long, up to this share of a lap.
FIRST_WAIT = 120.0
LONGEST_WAIT_SHARE = 1 / 8

# Game seconds. In an orbit that takes longer, neither the shadow nor the link will change soon.
LONGEST_LAP = 21_600.0

# Of waits in all, so that a vessel with many results and a trickle of charge goes on with its mission.
MOST_WAITS = 60

MOST_NOTES = 2


class ScienceDone(Evidence):
    biome: str | None
    value_aboard: float
    notes: Sequence[str] = ()
    warning: str | None = None


@fly_step.register
def _science(step: Science, pilot: Pilot, later: Sequence[Step]) -> ScienceDone:
    is_on_foot = is_kerbals_own(step.experiment)
    due = step.experiment
    if flown_kerbal(pilot):
        due = _left_to_run(due, work(pilot, DoScience(sending="never", experiment=due if is_on_foot else None)))
        board(pilot)
    biome = pilot.state().biome
    ahead = outlook(pilot, step, later)
    # Nothing is thrown away, or sent for less than its worth, until a kerbal has had the chance to fetch it.
    at_once = DoScience(**vars(ahead), sending="never", replaces=False, experiment=None if is_on_foot else due)
    due = _left_to_run(due, work(pilot, at_once))
    missed = make_outing(pilot, ahead, experiment=due)
    # What is run from here on can be fetched before its part is dropped, unless this trip has failed.
    orders = DoScience(**vars(ahead), sending=SENDING[step.transmit], is_last_chance=bool(missed))
    replies = []
    if step.experiment:
        replies.append(work(pilot, orders.replace(experiment=step.experiment, runs=bool(due) and not is_on_foot)))
    reply = work(pilot, orders)
    notes = [*missed, *_discards([*replies, reply]), *(reply.notes[1:] if reply.unsent else reply.notes)]
    reply = _send_the_rest(pilot, orders.replace(runs=False), reply)
    unsent = reply.notes[0] if reply.unsent else None
    if unsent and step.transmit and not pilot.science.has_sent:
        hint = "The results are aboard. Retry once that has changed, or skip the step to bring them home."
        raise RefusalError("cannot_transmit", unsent, hint)
    return ScienceDone(biome=biome, value_aboard=reply.value_aboard, notes=notes[:MOST_NOTES], warning=unsent)


def _left_to_run(experiment: str | None, reply: ScienceWorkReply) -> str | None:
    run = {row.id.split("@")[0].casefold() for row in reply.subjects if row.done == "ran"}
    return None if experiment is None or experiment.strip().casefold() in run else experiment


def _discards(replies: Sequence[ScienceWorkReply]) -> list[str]:
    value = sum(row.value for reply in replies for row in reply.subjects if row.done == "discarded")
    return [f"Results worth {value:.1f} science were thrown away, to free their instruments."] if value else []


def _send_the_rest(pilot: Pilot, orders: DoScience, reply: ScienceWorkReply) -> ScienceWorkReply:
    """Waits for a link or for sunlight, until a whole lap or day has passed with nothing sent."""
    lap = _lap(pilot) if reply.unsent else 0
    seconds, in_vain = FIRST_WAIT, 0.0
    for _ in range(MOST_WAITS):
        if reply.unsent not in ("no_link", "recharging") or in_vain >= lap:
            break
        seconds = min(seconds, LONGEST_WAIT_SHARE * lap)
        pilot.wait_until(pilot.look().ut + seconds)
        reply = work(pilot, orders)
        has_sent = any(row.done == "sent" for row in reply.subjects)
        seconds, in_vain = (seconds, 0) if has_sent else (2 * seconds, in_vain + seconds)
    return reply


def _lap(pilot: Pilot) -> float:
    """The seconds after which all is as it is now. 0 where the vessel cannot wait."""
    state = pilot.state()
    body = pilot.system.named(state.body)
    if state.situation in ("PRELAUNCH", "LANDED"):
        return abs(body.rotation_period) if state.surface_speed < 1 else 0
    is_lasting = state.situation == "ORBITING" and state.orbit.periapsis > body.safe_radius - body.radius
    return min(state.orbit.period or 0, LONGEST_LAP) if is_lasting and not state.next_sphere else 0
