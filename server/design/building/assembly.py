"""Puts each vessel's chosen stages under its top, part by part."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from server.design import fittings
from server.design.building.blueprint import Blueprint, Json, filled
from server.design.building.hull import Hull
from server.design.catalogue import Catalogue, nearest_gauge, require
from server.design.itineraries.mission import Role
from server.design.objective import Thrift
from server.design.parts import Ring
from server.design.running_gear import add_wheels
from server.design.stages.aeroshell import ABLATOR_SHARE, Aeroshell
from server.design.stages.cores import BRISKEST_LIFT_OFF
from server.design.stages.stack import Boosters, Core, Footing, Stack
from server.design.stages.timeline import Timeline
from server.design.vessels import ids
from server.design.vessels.head import Duties, Head, add_head
from server.design.vessels.rig import mount_on


@dataclass(frozen=True)
class Sized:
    """One vessel of a craft, as the search has found it."""

    role: Role
    duties: Duties
    thrift: Thrift
    timeline: Timeline
    stack: Stack


class Firing(NamedTuple):
    """A burn, and the stage that begins it."""

    stage: int
    vessel: Sized
    layer: Core | Boosters
    core: Core
    engine_count: int  # That burn in it.
    carried: float  # Tonnes above its vessel, on the pad.


def assemble(vessels: Sequence[Sized], catalogue: Catalogue, fin_step: int) -> tuple[Blueprint, list[Firing]]:
    """The vessels are given top first. `fin_step` counts up the sizes of fins from the least."""
    top = vessels[0].duties
    plan = Blueprint.under(top.payload, first_stage=1 if top.comes_down_at else 0) if top.payload else Blueprint()
    firings: list[Firing] = []
    carried = 0.0
    for upper, vessel in zip([None, *vessels], vessels, strict=False):
        if upper:
            plan.begin_vessel()
        if upper and upper.role.kind == "satellite" and upper.role.joint:
            decoupler = require(nearest_gauge(catalogue.decouplers, plan.gauge), "a decoupler")
            plan.stack(upper.role.joint, decoupler, stage=plan.last_stage)
        head = add_head(plan, vessel.duties, catalogue, vessel.thrift)
        builder = _Builder(plan, catalogue, vessel, head, carried)
        firings += builder.add_stages()
        carried += vessel.stack.mass
    builder.add_fins(fin_step)
    builder.add_pad_power()
    # Joints may be far softer in the game than in the analysis, so every stack is braced that can be.
    if catalogue.has_struts:
        plan.tie_to_root()
    else:
        plan.untie()
    return plan, firings


class _Builder:
    def __init__(self, plan: Blueprint, catalogue: Catalogue, vessel: Sized, head: Head, carried: float) -> None:
        self._plan, self._catalogue, self._vessel, self._head, self._carried = plan, catalogue, vessel, head, carried
        self._timeline = vessel.timeline
        self._hulls: list[Hull] = []
        # It docks after a rendezvous, or else just before the last of its journeys.
        spans = list(enumerate(self._timeline.spans))
        leaving = (index for index, span in reversed(spans) if span.line.step == spans[0][1].line.step)
        docking = chain((index for index, span in spans if span.line.docks), leaving)
        self._docks_at = next(docking)
        self._first_landing = max((index for index, span in spans if span.segment.touches_down), default=0)

    def add_stages(self) -> Iterator[Firing]:
        stages: list[tuple[Core, list[Boosters]]] = []
        for layer in self._vessel.stack.layers:
            if isinstance(layer, Core):
                stages.append((layer, []))
            else:
                stages[-1][1].append(layer)
        for core, boosters in stages:
            yield from self._add_stage(core, boosters)

    def add_fins(self, step: int) -> None:
        """Between its boosters, and as low as they go while the engine is still what stands on the pad."""
        stack, hull = self._vessel.stack, self._hulls[-1]
        core = stack.core
        if core is None or not self._timeline.spans[-1].segment.in_air:
            return
        columns = core.cluster.sides or core.cluster.radial or sum(ring.count for ring in stack.boosters)
        counts = (4, 8) if not columns else (4,) if columns in (2, 4) else (columns,)
        if ladder := fittings.fin_sets(
            self._catalogue, Thrift(self._vessel.thrift.objective, 1), core.cluster.gauge, counts
        ):
            fins = ladder[min(step, len(ladder) - 1)]
            height = fins.part.size[1]
            self._plan.around(hull.tanks, max(hull.base + height / 4, hull.nozzle + 0.75 * height), "fin", fins)

    def add_pad_power(self) -> None:
        """For a probe that may wait months on the pad, with its own panels folded or under a fairing."""
        panel, fixed, hull = self._head.panel, self._catalogue.fixed_panels, self._hulls[-1]
        if panel and fixed and (self._vessel.stack.is_faired or panel not in fixed):
            self._plan.around(hull.tanks, hull.top - fixed[0].size[1] / 2, "pad_power", Ring(fixed[0], 4))

    def _add_stage(self, core: Core, boosters: list[Boosters]) -> Iterator[Firing]:
        plan, head = self._plan, self._head
        if core.burn.near == self._timeline.shielded:
            self._add_aeroshell()
        if core.decoupler:
            name = ids.DRY_STAGE_RELEASE if core.burn.near == self._timeline.refuelled else "decoupler"
            plan.stack(name, core.decoupler, stage=plan.last_stage)
        footing = core.footing or next((ring.footing for ring in boosters if ring.footing), None)
        # A parachute stage in the midst of others would be fired on the way to the next engine.
        is_last = footing and footing.parachutes and not plan.has_stages and not boosters
        canopies: Json = {"stage": plan.new_stage()} if is_last else {"staged": False}
        if core.fairing:
            plan.stack("fairing", core.fairing, stage=plan.new_stage())
        numbers = [plan.new_stage() for _ in (core, *boosters)]
        firing: Json = {"stage": numbers[-1]}
        is_dry = (boosters[-1] if boosters else core).burn.far == self._timeline.refuelled
        limit = {} if boosters else self._thrust_limit(core)
        hull = Hull(plan, self._catalogue, core, 0 if is_dry else core.fill, firing | limit)
        self._hulls.append(hull)
        pairs = sum(ring.engine is not None for ring in boosters)
        count = core.cluster.count
        yield Firing(numbers[0], self._vessel, core, core, count, self._carried)
        turn = plan.turn_for(sum(ring.count for ring in boosters))
        for index, ring in enumerate(boosters):
            angle = turn + 180 * index / max(1, pairs)
            hull.strap_on(ring, angle, 0 if is_dry else ring.fill, drop_stage=numbers[index])
            count += ring.count if ring.engine or ring.is_solid else 0
            yield Firing(numbers[index + 1], self._vessel, ring, core, count, self._carried)
        if head.thrusters and core.burn.near <= self._docks_at < (boosters[-1] if boosters else core).burn.far:
            plan.around(plan.stacked, self._center_when_empty(core, boosters), "rcs", head.thrusters)
        if footing:
            self._add_footing(hull, footing, canopies)
        for extra, settings in head.equipment if core.burn.near == 0 else ():
            plan.around(hull.tanks, hull.top - extra.part.size[1] / 2, ids.CARRIED, extra, **settings)
        if head.mining and core.burn.near == 0:
            mount_on(hull.tanks, hull.base, plan, head.mining)
        # Whatever is on a lander's side would burn off between its shields.
        for supply in head.power if core.burn.near == (self._timeline.shielded or 0) else ():
            plan.around(hull.tanks, hull.top - supply.part.size[1] / 2, "power", supply)
        if footing and "whole" not in self._vessel.duties.climbs and core.burn.far > self._first_landing:
            plan.keeps_lane = False

    def _add_aeroshell(self) -> None:
        """The leading shield goes as the lander's engines light, after the trailing one, and that after the tug."""
        plan, shell = self._plan, Aeroshell.of(self._catalogue)
        nose = max((each for each in plan.placed if each.copies == 1 and each.part.top), key=lambda each: each.level)
        plan.stack("shield_release", shell.decoupler, stage=plan.last_stage)
        for _ in range(shell.wheels.count):
            plan.stack("entry_wheel", shell.wheels.part)
        plan.stack("entry_shield", shell.shield, ABLATOR_SHARE)
        separator = plan.above(
            nose, "drag_shield_release", shell.separator, stage=plan.new_stage(), autostrut="heaviest"
        )
        plan.above(separator, "drag_shield", shell.shield, autostrut="heaviest", **filled(shell.shield, 0))
        plan.new_stage()

    def _add_footing(self, hull: Hull, footing: Footing, canopies: Json) -> None:
        if footing.gear.arms:
            add_wheels(self._plan, hull.tanks, footing.gear, hull.floor + footing.gear.hip)
        else:
            hull.mount("leg", footing.gear.legs, hull.floor + footing.gear.hip)
        hull.mount_high("lander_parachute", footing.parachutes, **canopies)

    def _center_when_empty(self, core: Core, boosters: list[Boosters]) -> float:
        """The level of the centre of mass at its docking, which is taken to come late in the stage."""
        plan, hull, covered = self._plan, self._hulls[-1], self._timeline.covered
        if self._vessel.duties.mining:
            return plan.center  # It docks soon after it has filled its tanks.
        burn = core.burn
        left = min(1.0, (covered[self._docks_at] - covered[burn.near]) / (covered[burn.far] - covered[burn.near]))
        burnt = (1 - left) * (burn.mass - burn.dry_mass) + sum(each.burn.mass - each.burn.dry_mass for each in boosters)
        return (plan.center * plan.mass - burnt * (hull.top + hull.base) / 2) / (plan.mass - burnt)

    def _thrust_limit(self, core: Core) -> Json:
        span = core.burn.lift_off
        if span is None or core.burn.far < self._timeline.last:
            return {}
        thrust = core.cluster.count * core.cluster.figures.thrust_at(span.segment.first_pressure)
        limit = BRISKEST_LIFT_OFF * span.segment.least_acceleration * (core.burn.mass + span.load.mass) / thrust
        return {"thrust_limit": math.ceil(100 * limit) / 100} if limit < 1 else {}
