"""One stage's parts: its core, the columns round it, and what is mounted on them."""

import math
from collections.abc import Sequence

from server.design.building.blueprint import Blueprint, Json, Placed, filled, nearest_hold
from server.design.catalogue import Catalogue
from server.design.parts import Part, Ring, count_of
from server.design.stages.clusters import RADIAL_OVERHANG
from server.design.stages.stack import Boosters, Core
from server.design.stages.tanks import Column

# The share of a booster's length under the decoupler that holds it. The push then turns its nose outwards.
HOLD_HEIGHT = 0.6

# The same for its pairs of separation motors, if it has several.
PUSH_HEIGHTS = (0.85, 0.15, 0.5)

# Parts side by side on the outer face of a column.
MOST_IN_A_FAN = 3


class Hull:
    """It adds its parts to the plan."""

    def __init__(self, plan: Blueprint, catalogue: Catalogue, core: Core, fill: float, firing: Json) -> None:
        self._plan, self._firing = plan, firing
        cluster, column = core.cluster, core.tankage.core
        for ring, name in ((core.wheels, "wheel"), (cluster.batteries, "battery")):
            for part in [ring.part] * ring.count if ring else ():
                plan.widen(catalogue, min(part.gauge, column.gauge))
                plan.stack(name, part)
        plan.widen(catalogue, column.gauge)
        self.top = plan.bottom
        if cluster.is_solid:
            self.tanks = [plan.stack("motor", cluster.engine, fill, **firing)]
        else:
            self.tanks = [plan.stack("tank", tank, fill) for tank in column.tanks]
        self.base = plan.bottom
        if cluster.radial:
            level = self.base + (1 / 2 - RADIAL_OVERHANG) * cluster.engine.size[1]
            legs = core.footing.gear.legs.count if core.footing else 0
            plan.awaited = [plan.turn_for(legs) + 360 * each / legs for each in range(legs)]
            plan.around(self.tanks, level, "engine", Ring(cluster.engine, cluster.radial), **firing)
            plan.awaited = []
        elif not cluster.is_solid:
            plan.stack("engine", cluster.engine, 1, **firing)
        self.nozzle = self.base - cluster.nozzle
        self._boosters: list[list[Placed]] = []  # The tanks of one column of each ring of boosters.
        self._outermost: list[list[Placed]] = []  # The same for the columns that hold its legs, if any do.
        self.floor = self.base - cluster.sag(core.tankage)  # The level of the bottom of those tanks.
        if core.tankage.side:
            engine = cluster.engine if cluster.are_sides_powered else None
            self._outermost = [self._fix_sides(core.tankage.side, cluster.sides, fill, engine, cluster.cone)]
        if cluster.panels:
            plan.around(self.tanks, (self.top + self.base) / 2, "panel", cluster.panels)

    def mount_high(self, name: str, rings: Sequence[Ring], **settings: object) -> None:
        """At the top of the core's tanks; or of its boosters, if they hold its legs and so can take these away too."""
        if self._outermost is not self._boosters:
            for index, ring in enumerate(rings):
                self._plan.around(self.tanks, self.top - index * ring.part.size[1] / 2, name, ring, **settings)
            return
        on_each = math.ceil(count_of(rings) / sum(tanks[0].copies for tanks in self._boosters))
        for tanks in self._boosters if rings else ():
            top, part = tanks[0].level + tanks[0].part.length / 2, rings[0].part
            for row, start in enumerate(range(0, on_each, MOST_IN_A_FAN)):
                fan = Ring(part, min(MOST_IN_A_FAN, on_each - start))
                self._plan.outboard(tanks, top - row * part.size[1], name, fan, **settings)

    def mount(self, name: str, ring: Ring, level: float, **settings: object) -> None:
        """On its outermost columns, or else round the core."""
        if not self._outermost and self._plan.keeps_lane:
            self._plan.turned(self.tanks, level, name, ring, self._plan.turn_for(ring.count), settings)
        elif not self._outermost:
            self._plan.around(self.tanks, level, name, ring, **settings)
        for tanks in self._outermost:
            on_each = math.ceil(ring.count / (tanks[0].copies * len(self._outermost)))
            self._plan.outboard(tanks, level, name, Ring(ring.part, on_each), **settings)

    def strap_on(self, ring: Boosters, angle: float, fill: float, drop_stage: int) -> None:
        """Boosters stand level with the core's nozzle, and drop tanks with its tanks."""
        plan, column = self._plan, ring.column
        floor = self.nozzle + (ring.engine.length if ring.engine else 0) if ring.engine or ring.is_solid else self.base
        settings: Json = {"stage": drop_stage} | ({} if ring.is_solid else {"crossfeed": True})
        index, holder, height = _hold(column, floor, self.tanks)
        mount = plan.beside(holder, "mount", ring.mount, ring.count, angle, height, **settings)
        self._boosters.append(self._hang(mount, ring, index, fill))
        if ring.pushers:
            self._add_pushers(self._boosters[-1], ring.pushers, angle, floor, column.length, drop_stage)
        plan.reserve([angle + 360 * each / ring.count for each in range(ring.count)], floor, floor + column.length)
        if ring.footing:
            self._outermost, self.floor = self._boosters, floor

    def _add_pushers(
        self, tanks: Sequence[Placed], pushers: Ring, angle: float, floor: float, length: float, stage: int
    ) -> None:
        """In pairs on its flanks, so that their flames pass the core, and lying so that they push it straight out."""
        outward = math.radians(angle)
        lying = [round(math.sqrt(1 / 2) * each, 5) for each in (-math.sin(outward), 0, -math.cos(outward), 1)]
        pairs = pushers.count // 2
        for share in (HOLD_HEIGHT,) if pairs == 1 else PUSH_HEIGHTS[:pairs]:
            holder, height = nearest_hold(tanks, floor + share * length)
            for flank in (90, -90):
                settings: Json = {"place": "outside", "rotation": lying, "stage": stage}
                self._plan.beside(holder, "pusher", pushers.part, 1, flank, height, **settings)

    def _fix_sides(self, side: Column, count: int, fill: float, engine: Part | None, cone: Part | None) -> list[Placed]:
        holder, height = nearest_hold(self.tanks, self.floor + side.tanks[-1].length / 2, usable=1)
        turn, tank = self._plan.turn_for(count), side.tanks[-1]
        foot = self._plan.beside(holder, "side_tank", tank, count, turn, height, **filled(tank, fill))
        self._plan.reserve([turn + 360 * each / count for each in range(count)], self.base, self.base + side.length)
        return self._extend(foot, "side", side, len(side.tanks) - 1, fill, engine, cone)

    def _hang(self, mount: Placed, ring: Boosters, index: int, fill: float) -> list[Placed]:
        tank = ring.column.tanks[index]
        settings = filled(tank, fill) | {"autostrut": "root"}
        if ring.is_solid:
            settings |= self._firing | ({"thrust_limit": ring.thrust_limit} if ring.thrust_limit < 1 else {})
        name = "booster" if ring.is_solid else "booster_tank"
        held = self._plan.beside(mount, name, tank, 1, 0, 0, **settings)
        return self._extend(held, "booster", ring.column, index, fill, ring.engine, ring.cone)

    def _extend(
        self, held: Placed, name: str, column: Column, index: int, fill: float, engine: Part | None, cone: Part | None
    ) -> list[Placed]:
        """The rest of a column, above and below the tank by which it is held."""
        plan, tanks = self._plan, [held]
        for tank in reversed(column.tanks[:index]):
            tanks.insert(0, plan.above(tanks[0], f"{name}_tank", tank, **filled(tank, fill)))
        for tank in column.tanks[index + 1 :]:
            tanks.append(plan.below(tanks[-1], f"{name}_tank", tank, **filled(tank, fill)))
        if engine:
            plan.below(tanks[-1], f"{name}_engine", engine, **self._firing)
        if cone:
            plan.above(tanks[0], f"{name}_nose", cone)
        return tanks


def _hold(column: Column, floor: float, holders: Sequence[Placed]) -> tuple[int, Placed, float]:
    """The tank by whose middle a column is held, when its foot is at that level; and where that meets the holders."""
    middles = [
        floor + sum(each.length for each in column.tanks[index:]) - tank.length / 2
        for index, tank in enumerate(column.tanks)
    ]
    holds = [nearest_hold(holders, middle, usable=1) for middle in middles]

    def awkwardness(index: int) -> tuple[float, float]:
        holder, height = holds[index]
        return round(abs(holder.level + height - middles[index]), 2), abs(
            middles[index] - floor - HOLD_HEIGHT * column.length
        )

    best = min(range(len(middles)), key=awkwardness)
    return best, *holds[best]
