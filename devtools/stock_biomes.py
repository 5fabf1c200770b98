"""`python -m devtools.stock_biomes` reads the simulator's maps of biomes, and writes those that mission control has."""

import gzip
import json

from server.dashboard.biomes import STOCK_MAPS, read_map
from server.mission.link import Link
from server.planning.readings import fetch_system
from server.rehearsal.simulator import private_simulator


def main() -> None:
    with private_simulator() as simulator:
        link = Link(simulator.bridge)
        with link.flying():
            link.until(lambda now: now.ready)
        system, _ = fetch_system(link.call)
        maps = {body.name: read_map(link.call, body.name) for body in system.bodies}
    stored = {name: each.to_json() for name, each in maps.items() if each.biomes}
    STOCK_MAPS.write_bytes(gzip.compress(json.dumps(stored, separators=(",", ":")).encode(), mtime=0))
    print(STOCK_MAPS)


if __name__ == "__main__":
    main()
