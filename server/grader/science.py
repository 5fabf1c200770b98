"""What the step `science` must bring about."""

from server.grader.progress import Progress, Step

# Science that is not worth the trouble.
TRIFLE = 0.1


def science(step: Step, began: Progress, now: Progress) -> Progress | None:
    """No instrument that can be run again has anything to give, and what was to be run or sent has been."""
    vessel = now.vessel
    if vessel is None or now.moment.active != now.flown or vessel.science_untaken >= TRIFLE:
        return None
    moments = now.timeline[began.index + 1 : now.index + 1]
    run = {each.subject.split("@")[0].casefold() for moment in moments for each in moment.happened("experimented")}
    if "experiment" in step and step["experiment"].strip().casefold() not in run:
        return None
    has_sent = any(moment.happened("transmitted") for moment in moments)
    return now if has_sent or not step.get("transmit") or vessel.science_unsent < TRIFLE else None


def is_in_biome(found: str | None, asked: str) -> bool:
    return (found or "").casefold() == asked.replace(" ", "").casefold()
