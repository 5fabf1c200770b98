"""Draws a task's figures from a seed, and puts them in the places that name them."""

import random
import re
from collections.abc import Mapping
from typing import Any

from server.suite.fields import Fields, TaskError, nearest

PLACEHOLDER = re.compile(r"\{(\w+(?:\.\w+)*)\}")

# Enough decimals for any figure, and few enough to drop the error of a multiplication.
DECIMALS = 9


def draw(figures: Fields, task: str, seed: int) -> dict[str, Any]:
    """Each has a generator of its own, so a figure that is added to a task changes no other."""
    drawn: dict[str, Any] = {}
    for name in figures.source:
        chance = random.Random(f"{task} {seed} {name}").random()
        rule = Fields(filled(figures.child(name).source, drawn), figures.place_of(name))
        drawn[name] = _figure(rule, chance)
    return drawn


def _figure(rule: Fields, chance: float) -> Any:
    if "choose" in rule:
        rule.allow_only("choose")
        options = rule.source["choose"]
        if not isinstance(options, list) or not options:
            raise rule.wrong("choose", "a list of one or more values")
        return options[int(chance * len(options))]
    step = rule.positive("step", default=1)
    if "of" in rule:
        rule.allow_only("of", "times", "plus", "step")
        value = rule.number("of") * rule.number("times", default=1) + rule.number("plus", default=0)
        return _tidy(round(value / step) * step)
    rule.allow_only("from", "to", "step", "choose", "of")
    least = rule.number("from")
    choices = int(round((rule.number("to", least) - least) / step, DECIMALS)) + 1
    return _tidy(least + int(chance * choices) * step)


def _tidy(value: float) -> float:
    value = round(value, DECIMALS)
    return int(value) if value == int(value) else value


def filled(value: Any, figures: Mapping[str, Any]) -> Any:
    """A text that is only a figure's name becomes the figure itself, which may be a number, a list or an object."""
    if isinstance(value, dict):
        return {str(filled(key, figures)): filled(each, figures) for key, each in value.items()}
    if isinstance(value, list):
        return [filled(each, figures) for each in value]
    if not isinstance(value, str):
        return value
    if whole := PLACEHOLDER.fullmatch(value):
        return _look_up(whole[1], figures)
    return PLACEHOLDER.sub(lambda found: str(_look_up(found[1], figures)), value)


def _look_up(name: str, figures: Mapping[str, Any]) -> Any:
    value: Any = figures
    for key in name.split("."):
        known = value if isinstance(value, dict) else {}
        if key not in known:
            raise TaskError(f"No figure {{{name}}} has been drawn. {nearest(key, known)}")
        value = known[key]
    return value
