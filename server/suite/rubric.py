"""Reads a task's goals and limits into the grader's records."""

import math
from collections.abc import Collection
from typing import get_args

from server.grader.tasks import objectives
from server.grader.tasks.conditions import MEASURES, SITUATIONS, Conditions, Place, Span
from server.grader.tasks.scoring import LIMITS, Goal, Rubric
from server.suite.fields import Fields, TaskError, quote
from server.wire.vessels import VesselKind

BODIES = (
    *("Sun", "Moho", "Eve", "Gilly", "Kerbin", "Mun", "Minmus", "Duna", "Ike", "Dres"),
    *("Jool", "Laythe", "Vall", "Tylo", "Bop", "Pol", "Eeloo"),
)
KINDS = ("vessel", "home", "survey", "science", "career")
MOST_GOALS = 32


def read_rubric(task: Fields) -> Rubric:
    entries = task.children("goals")
    if not 1 <= len(entries) <= MOST_GOALS:
        raise task.wrong("goals", f"a list of 1 to {MOST_GOALS} goals")
    reader = _GoalReader(task.child("scenario").children("vessels"))
    limits = task.child("limits")
    limits.allow_only(*LIMITS, "seconds")
    return Rubric(
        [reader.read(entry) for entry in entries],
        {name: limits.number(name, 0) for name in LIMITS if name in limits} | _lives(limits),
        limits.positive("seconds") if "seconds" in limits else None,
    )


def _lives(limits: Fields) -> dict[str, float]:
    return {"crew_lost": limits.number("crew_lost", 0, default=0)}


class _GoalReader:
    def __init__(self, vessels: Collection[Fields]) -> None:
        self._vessels = [each.text("name") for each in vessels if "name" in each]
        self._kerbals = [name for each in vessels for name in each.texts("crew")]
        self._earlier: dict[str, Goal] = {}
        if len(set(self._vessels)) < len(self._vessels):
            raise TaskError("Two of the scenario's vessels have one name. Give each its own.")

    def read(self, entry: Fields) -> Goal:
        entry.allow_only("name", "text", "weight", "at_end", "after", *KINDS)
        name = entry.text("name")
        if name in self._earlier:
            raise TaskError(f"Two goals are named {quote(name)}. Give each its own name.")
        kinds = [kind for kind in KINDS if kind in entry]
        if len(kinds) != 1:
            raise TaskError(f"The goal {quote(name)} must have exactly one of: {', '.join(KINDS)}.")
        objective = self._objective(kinds[0], entry.child(kinds[0]))
        weight = entry.positive("weight", default=1)
        after = entry.choice("after", self._earlier) if "after" in entry else None
        goal = self._earlier[name] = Goal(name, entry.text("text"), weight, objective, entry.flag("at_end"), after)
        return goal

    def _objective(self, kind: str, fields: Fields) -> objectives.Objective:
        match kind:
            case "home":
                fields.allow_only("kerbals", "crew_of")
                if not (fields.texts("kerbals") or "crew_of" in fields):
                    raise fields.wrong("kerbals", "their names, or crew_of")
                return objectives.Home(self._crew(fields, "kerbals"), self._crew_of(fields))
            case "survey":
                fields.allow_only("body")
                return objectives.Survey(fields.choice("body", BODIES))
            case "science":
                fields.allow_only("subjects", "count")
                return objectives.Science(fields.text("subjects"), fields.whole("count", default=1))
            case "career":
                fields.allow_only("measure", "gain")
                return objectives.Career(fields.choice("measure", objectives.CAREER_MEASURES), fields.positive("gain"))
        return self._vessel_goal(fields)

    def _vessel_goal(self, fields: Fields) -> objectives.Vessels:
        fields.allow_only(
            *("name", "kind", "count", "spacing", "docked_to", "ahead_of", "lead", "aboard", "crew_of"),
            *("body", "situation", "longitude", "near", "parts", "resources", *MEASURES),
        )
        names = [self._vessel(fields, "name", each) for each in fields.texts("name")]
        slot = None
        if "ahead_of" in fields or "lead" in fields:
            slot = objectives.Slot(self._vessel(fields, "ahead_of", fields.text("ahead_of")), _span(fields, "lead"))
        return objectives.Vessels(
            _conditions(fields),
            names,
            kind=fields.choice("kind", get_args(VesselKind)) if "kind" in fields else None,
            count=fields.whole("count", default=len(names) or 1),
            spacing=fields.number("spacing", 0, default=0),
            docked_to=self._vessel(fields, "docked_to", fields.text("docked_to")) if "docked_to" in fields else None,
            slot=slot,
            aboard=self._crew(fields, "aboard"),
            crew_of=self._crew_of(fields),
        )

    def _vessel(self, fields: Fields, key: str, given: str) -> str:
        title, slash, part = given.partition("/")
        return fields.one_of(key, title, self._vessels) + slash + part

    def _crew(self, fields: Fields, key: str) -> list[str]:
        return [fields.one_of(key, each, self._kerbals) for each in fields.texts(key)]

    def _crew_of(self, fields: Fields) -> str | None:
        if "crew_of" not in fields:
            return None
        name = fields.choice("crew_of", self._earlier)
        if not isinstance(self._earlier[name].objective, objectives.Vessels):
            raise fields.wrong("crew_of", "an earlier goal for a vessel, since no other kind has a crew")
        return name


def _conditions(fields: Fields) -> Conditions:
    parts, resources = fields.child("parts"), fields.child("resources")
    return Conditions(
        body=fields.choice("body", BODIES) if "body" in fields else None,
        situation=fields.choice("situation", SITUATIONS) if "situation" in fields else None,
        measures={name: _span(fields, name) for name in MEASURES if name in fields},
        longitude=_span(fields, "longitude") if "longitude" in fields else None,
        near=_place(fields.child("near")) if "near" in fields else None,
        parts={name: _span(parts, name) for name in parts.source},
        resources={name: _span(resources, name) for name in resources.source},
    )


def _place(fields: Fields) -> Place:
    fields.allow_only("latitude", "longitude", "within")
    return Place(fields.number("latitude"), fields.number("longitude"), fields.positive("within"))


def _span(parent: Fields, key: str) -> Span:
    if not isinstance(parent.source.get(key), dict) or not parent.source[key]:
        raise parent.wrong(key, 'a range such as {"least": 1, "most": 3} or {"about": 2, "within": 1}')
    fields = parent.child(key)
    if "about" in fields or "within" in fields:
        fields.allow_only("about", "within")
        middle, reach = fields.number("about"), fields.number("within", 0)
        return Span(middle - reach, middle + reach)
    fields.allow_only("least", "most", "about", "within")
    least = fields.number("least") if "least" in fields else -math.inf
    return Span(least, fields.number("most", least) if "most" in fields else math.inf)
