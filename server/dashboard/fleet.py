"""The fleet and its links, as a list and a map."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from server.astro.bodies import Body, System
from server.astro.vector import Vec
from server.dashboard.pictures import PictureCache, fleet_picture
from server.dashboard.replies import FleetLine, FleetPanel
from server.planning.readings import state_of
from server.view.fleet_map import FleetMap, MappedVessel, Spot
from server.wire.command import Ask
from server.wire.comms import LinksReply, ListLinks, StationRow
from server.wire.flight import GROUNDED
from server.wire.vessels import ListVessels, VesselRow, VesselsReply

# Asteroids and comets come by the dozen, and would spread the map over the whole system.
UNMAPPED_KINDS = ("space_object", "unknown")


def read_vessels(ask: Ask) -> VesselsReply:
    """With the rows of every page."""
    reply = page = ask(ListVessels())
    while page.next_offset:
        page = ask(ListVessels(offset=page.next_offset))
        reply = reply.replace(vessels=(*reply.vessels, *page.vessels))
    return reply


def read_links(ask: Ask) -> LinksReply:
    reply = page = ask(ListLinks())
    while page.next_offset:
        page = ask(ListLinks(offset=page.next_offset))
        reply = reply.replace(links=(*reply.links, *page.links))
    return reply


@dataclass(frozen=True)
class Fleet:
    system: System
    vessels: VesselsReply
    links: LinksReply

    def panel(self, wanted_centre: str, pictures: PictureCache) -> FleetPanel:
        """The map is round the body that is wanted, or else the smallest whose sphere holds every vessel."""
        rows = [row for row in self.vessels.vessels if row.kind not in UNMAPPED_KINDS or self._is_active(row)]
        bodies = list(dict.fromkeys(self.system.named(row.body) for row in rows)) or [self.system.home]
        common = next(body for body in bodies[0].lineage if all(body in each.lineage for each in bodies))
        centres = [body for body in self.system.bodies if any(_lies_between(each, body, common) for each in bodies)]
        centre = next((body for body in centres if body.name == wanted_centre), common)
        subject = self.vessels.vessels, self.links.links
        return FleetPanel(
            vessels=[self._line(row) for row in rows],
            centres=[body.name for body in centres],
            centre=centre.name,
            picture=pictures.put(
                f"fleet{self.system.bodies.index(centre)}",
                subject,
                lambda size: fleet_picture(self._map(centre, rows), size),
            ),
            has_commnet=self.links.rules is not None,
        )

    def _is_active(self, row: VesselRow) -> bool:
        return row.vessel_id == self.vessels.active

    def _link_of(self, row: VesselRow) -> tuple[float | None, list[VesselRow], list[StationRow]]:
        """Its strength, its relays, and its ground station if it has one."""
        link = next((each for each in self.links.links if each.vessel_id == row.vessel_id), None)
        if link is None:
            return None, [], []
        relays = [each for relay in link.via for each in self.vessels.vessels if each.vessel_id == relay]
        return link.strength, relays, [each for each in self.links.stations if each.name == link.station]

    def _line(self, row: VesselRow) -> FleetLine:
        strength, relays, station = self._link_of(row)
        return FleetLine(
            name=row.name,
            kind=row.kind,
            body=row.body,
            situation=row.situation,
            orbit=row.orbit,
            crew_count=len(row.crew),
            is_active=self._is_active(row),
            strength=strength,
            route=[*(each.name for each in relays), *(each.name for each in station)],
        )

    def _map(self, centre: Body, rows: Sequence[VesselRow]) -> FleetMap:
        stations = [self._spot_of_station(each) for each in self.links.stations]
        return FleetMap(centre, self.vessels.ut, [self._mapped(row) for row in rows], stations)

    def _mapped(self, row: VesselRow) -> MappedVessel:
        strength, relays, station = self._link_of(row)
        orbit = None if row.situation in GROUNDED else state_of(row, self.vessels.ut, self.system).orbit
        route = [*map(self._spot_of, relays), *map(self._spot_of_station, station)]
        return MappedVessel(row.name, self._spot_of(row), orbit, self._is_active(row), strength, route)

    def _spot_of(self, row: VesselRow) -> Spot:
        return Spot(self.system.named(row.body), Vec(*row.position))

    def _spot_of_station(self, station: StationRow) -> Spot:
        home = self.system.home
        up = home.up_at(math.radians(station.latitude), math.radians(station.longitude), self.vessels.ut)
        return Spot(home, up * home.radius)


def _lies_between(inner: Body, body: Body, outer: Body) -> bool:
    return body in inner.lineage and outer in body.lineage
