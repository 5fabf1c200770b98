"""What a vessel's drills and converters will make, and how soon. For the check, the flight and the designer."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from server.astro.refusal import RefusalError, impossible
from server.itinerary.ships.ship import Ship
from server.wire.mining import RecipeChoice, RecipeRow

ORE = "Ore"
CHARGE = "ElectricCharge"

# The abundance that is reckoned with where none is known. Ground varies from 1% to 15%.
USUAL_ORE = 0.05

# Tanks count as full from this share, since fuel cells and thrusters go on drawing.
FULL = 0.997

# Of a day, the share in which the Sun is high enough to work by.
DAYLIGHT = 0.45

# Of a panel's rating, what it gives through that time. Some are always in the vessel's shadow.
TRACKING_SHARE, FIXED_SHARE = 0.75, 0.2

# Fuel cells are run only if they burn less than this share of the fuel that their power makes.
MOST_BURNT = 0.8


@dataclass(frozen=True)
class Flow:
    """Recipes that run together, and the units a second that they make. What they use is negative."""

    choices: Sequence[RecipeChoice]
    rates: Mapping[str, float]

    def used(self, resource: str) -> float:
        return max(0.0, -self.rates.get(resource, 0.0))

    def made(self, resource: str) -> float:
        return max(0.0, self.rates.get(resource, 0.0))

    @property
    def products(self) -> list[str]:
        return [name for name, rate in self.rates.items() if rate > 0]


@dataclass(frozen=True)
class Plant:
    ship: Ship
    engineer: int | None  # The level of the best aboard.
    ore: float
    sunlight: float  # As a share of that at home.

    @cached_property
    def recipes(self) -> list[tuple[RecipeChoice, RecipeRow]]:
        return [
            (RecipeChoice(part_id=part.id, recipe=index), row)
            for part in self.ship.parts.values()
            for index, row in enumerate(part.plant.recipes if part.plant else ())
        ]

    @cached_property
    def drills(self) -> Flow:
        return self._flow(each for each in self.recipes if each[1].drills and self.ore > each[1].least_ore)

    @cached_property
    def cells(self) -> Flow:
        return self._flow(each for each in self.recipes if CHARGE in each[1].outputs)

    @cached_property
    def refineries(self) -> list[Flow]:
        """One for each set of products. Those that make most at once come first."""
        refining = [each for each in self.recipes if ORE in each[1].inputs and each[1].efficiency > 0]
        kinds = sorted({tuple(sorted(row.outputs)) for _, row in refining}, key=lambda kind: (-len(kind), kind))
        return [self._flow(each for each in refining if tuple(sorted(each[1].outputs)) == kind) for kind in kinds]

    @property
    def solar_power(self) -> float:
        panels = (part.power for part in self.ship.parts.values())
        return self.sunlight * sum(each.solar * (TRACKING_SHARE if each.tracks_sun else FIXED_SHARE) for each in panels)

    @property
    def steady_power(self) -> float:
        """From generators, less what probe cores and radiators use."""
        parts = self.ship.parts.values()
        return sum(part.power.steady - (part.plant.charge_use if part.plant else 0) for part in parts)

    @property
    def is_crewed(self) -> bool:
        return any(part.is_command and part.crew for part in self.ship.parts.values())

    def wanted(self, resource: str | None) -> list[str]:
        """What a step fills. Refuses a vessel that lacks a part for it."""
        hint = "Add one, or give ksp_editor_design mine: true."
        if not any(row.drills for _, row in self.recipes):
            raise impossible("The vessel has no drill.", hint)
        if not self.ship.capacity(ORE):
            raise impossible("The vessel has no open tank for ore, which all that it mines must pass through.", hint)
        makeable = dict.fromkeys(name for _, row in self.recipes if ORE in row.inputs for name in row.outputs)
        fuels = [name for name in makeable if self.ship.capacity(name)]
        if resource is None and not fuels:
            lack = "no tank for a fuel that it can make" if makeable else "no converter"
            raise impossible(f"The vessel has {lack}.", "Add one, or give resource: Ore.")
        named = [name for name in (*fuels, ORE) if resource and name.casefold() == resource.strip().casefold()]
        if resource is not None and not named:
            text = f"The vessel cannot both make and hold {resource[:60]!r}."
            raise RefusalError("invalid_argument", text, f"Choose from: {', '.join([*fuels, ORE])}.")
        return named or fuels

    def job(self, wanted: Sequence[str]) -> "Job":
        """Refuses a plant that could never fill those tanks."""
        ship = self.ship
        lacking = {name: ship.capacity(name) - ship.held(name) for name in wanted}
        lacking = {name: room for name, room in lacking.items() if room > (1 - FULL) * ship.capacity(name)}
        if lacking:
            self._require_working(lacking)
        return Job(self, wanted, lacking, list(self._batches(lacking)))

    def _require_working(self, lacking: Mapping[str, float]) -> None:
        if not self.drills.choices:
            least = min(row.least_ore for _, row in self.recipes if row.drills)
            text = f"The ground holds {self.ore:.1%} of ore, and its drills need more than {least:.1%}."
            raise RefusalError("too_little_ore", text, "Survey the body with a scan step, and land with rich: true.")
        refined = {name for flow in self.refineries for name in flow.products}
        if not self.drills.made(ORE) or not {*refined, ORE} >= lacking.keys():
            hint = "Add radiators. ksp_editor_analyze says how many kW it needs."
            raise RefusalError("plant_overheats", "Its drills or converters would overheat and shut down.", hint)

    def _batches(self, lacking: Mapping[str, float]) -> Iterable[tuple[Flow, float]]:
        left = dict(lacking)
        for flow in self.refineries:
            seconds = min(left.get(name, 0) / flow.made(name) for name in flow.products)
            if seconds > 0:
                left |= {name: round(left[name] - seconds * flow.made(name), 6) for name in flow.products}
                yield flow, seconds

    def _flow(self, recipes: Iterable[tuple[RecipeChoice, RecipeRow]]) -> Flow:
        choices = []
        rates: dict[str, float] = defaultdict(float)
        levels = 0 if self.engineer is None else self.engineer + 1
        for choice, row in recipes:
            pace = (row.base_skill + row.skill_per_level * levels) * row.efficiency
            choices.append(choice)
            for name, rate in row.inputs.items():
                rates[name] -= pace * rate
            for name, rate in row.outputs.items():
                rates[name] += pace * rate * (self.ore if row.drills else 1)
        return Flow(choices, dict(rates))


@dataclass(frozen=True)
class Job:
    """The filling of some tanks. Its figures are for one that has something left to do."""

    plant: Plant
    wanted: Sequence[str]
    lacking: Mapping[str, float]
    batches: Sequence[tuple[Flow, float]]  # What is refined in turn, and for how many seconds if ore never ran short.

    @cached_property
    def work(self) -> float:
        """Seconds, with all the power that it can use."""
        return max(self._drilling, sum(seconds for _, seconds in self.batches))

    @cached_property
    def power_needed(self) -> float:
        """Units of charge a second, through that time."""
        refining = sum(flow.used(CHARGE) * seconds for flow, seconds in self.batches)
        return (self.plant.drills.used(CHARGE) * self._drilling + refining) / self.work

    @property
    def runs_cells(self) -> bool:
        """Only while they are being made good: they are never to spend the fuel that is needed to leave."""
        burnt = {name for name in self.plant.cells.rates if name != CHARGE}
        is_made_good = bool(burnt) and burnt <= set(self.wanted)
        return is_made_good and self._burnt_for(self.power_needed) * self.work < MOST_BURNT

    @property
    def night_power(self) -> float:
        return self.plant.steady_power + (self.plant.cells.made(CHARGE) if self.runs_cells else 0)

    @property
    def day_power(self) -> float:
        return self.night_power + self.plant.solar_power

    @property
    def works_at_night(self) -> bool:
        """A probe rests unless it can keep up, since a flat battery would leave it with no control."""
        return self.night_power > (0 if self.plant.is_crewed else self.power_needed)

    @property
    def pace_by_day(self) -> float:
        """The share of the job that is done in a second."""
        return self._pace(self.plant.steady_power + self.plant.solar_power, self.day_power)

    @property
    def seconds(self) -> float:
        """Nights and all."""
        by_night = self._pace(self.plant.steady_power, self.night_power) if self.works_at_night else 0
        return 1 / (DAYLIGHT * self.pace_by_day + (1 - DAYLIGHT) * by_night)

    @property
    def choices(self) -> list[RecipeChoice]:
        """What is to run now."""
        refining = self.batches[0][0].choices if self.batches else ()
        return [*self.plant.drills.choices, *refining, *(self.plant.cells.choices if self.runs_cells else ())]

    @property
    def next_change(self) -> float:
        """The fewest seconds until other recipes are to run."""
        ore = [flow.used(ORE) * seconds for flow, seconds in self.batches]
        return (ore[0] / sum(ore) if ore else 1) / self.pace_by_day

    def require_power(self) -> None:
        needed, given = self.power_needed, self.day_power
        if given > (0 if self.plant.is_crewed else needed):
            return
        text = f"Mining needs {needed:.2g} units of charge a second, and the vessel would make {max(0, given):.2g}."
        if self.plant.cells.choices and not self.runs_cells:
            text += " Its fuel cells would burn about as much as it made."
        raise RefusalError("not_enough_power", text, "Add solar panels or generators.")

    @property
    def _drilling(self) -> float:
        refined = sum(flow.used(ORE) * seconds for flow, seconds in self.batches)
        return (self.lacking.get(ORE) or max(0.0, refined - self.plant.ship.held(ORE))) / self.plant.drills.made(ORE)

    def _pace(self, free_power: float, power: float) -> float:
        drawn = min(power, self.power_needed)
        return drawn / self.power_needed / self.work - self._burnt_for(max(0.0, drawn - free_power))

    def _burnt_for(self, power: float) -> float:
        """The share of the job that the fuel cells undo in a second, to give that power."""
        cells = self.plant.cells
        if not (power and cells.choices):
            return 0.0
        return power * sum(map(cells.used, self.wanted)) / cells.made(CHARGE) / sum(self.lacking.values())


def best_engineer(ship: Ship, levels: Mapping[str, int]) -> int | None:
    aboard = (name for part in ship.parts.values() for name in part.crew)
    return max((levels[name] for name in aboard if name and name in levels), default=None)
