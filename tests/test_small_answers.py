"""The sizes of the tool lists and of the compact state; revisions; advisories; playbooks."""

import re
import unittest

from server.mcp import results, revisions
from server.tools.advisories import advise
from server.tools.catalogue import TOOLS
from server.tools.changes import since_revision
from server.tools.compact.flight import FLIGHT_FIELDS, ORBIT_FIELDS, compact_flight
from server.tools.playbooks import PLAYBOOKS
from server.tools.resources import ResourceLibrary
from server.tools.sizes import size_of
from server.tools.toolsets import MISSION_INSTRUCTIONS, MISSION_NAMES, TOOLSETS
from server.wire.navigation import NodeFigures

KERBIN = {"atmosphere": {"depth": 70000}, "highest_terrain": 6768}
MUN = {"atmosphere": None, "highest_terrain": 7061}
CALM = {
    "ut": 100,
    "situation": "ORBITING",
    "vertical_speed": 1,
    "requested_throttle": 0,
    "orbit": {"periapsis": 80000, "eccentricity": 0.1},
    "resources": {"ElectricCharge": {"amount": 50, "capacity": 100}},
    "charge_rate": -0.001,
    "hottest_part": {"part_id": "pod", "fraction": 0.3},
}


def codes(body=KERBIN, nodes=(), mission_need=0, **changes):
    nodes = [NodeFigures(prograde=each["delta_v"], normal=0, radial=0, **each) for each in nodes]
    return [each["code"] for each in advise(CALM | changes, body, nodes, mission_need, 500)]


class SizeTests(unittest.TestCase):
    def test_each_toolset_keeps_to_its_limits(self):
        for name, most, size in (("all", 52, 36_000), ("mission", 19, 14_000)):
            tools = [results.tool_entry(each.listing(), revisions.STATELESS) for each in TOOLSETS[name].tools]
            self.assertLessEqual(len(tools), most)
            self.assertLessEqual(size_of({"tools": tools}), size)

    def test_a_compact_state_with_every_advisory_and_long_names_is_at_most_1200_bytes(self):
        far, name = 123456789012.345, "Ж" * 99
        resources = {f"{number}{name}": {"amount": 123456.78} for number in range(30)}
        flight = CALM | dict.fromkeys(FLIGHT_FIELDS, -179.123)
        flight |= dict.fromkeys(("ut", "altitude", "height_agl"), far) | {
            "body": name,
            "situation": "SUB_ORBITAL",
            "orbit": dict.fromkeys(ORBIT_FIELDS, far) | {"periapsis": 69999.5, "eccentricity": 0.9},
            "resources": resources | CALM["resources"],
            "engine_summary": {"ignited": 100},
            "guidance": {"state": "running", "phase": "aligning_for_node_burn"},
            "charge_rate": -0.03,
            "hottest_part": {"part_id": name, "fraction": 1},
        }
        advisories = advise(flight, KERBIN, [], 99999, 10000)
        state = since_revision(compact_flight(flight) | {"advisories": advisories, "event_cursor": 10**12}, None)
        self.assertEqual((len(advisories), state["resources"]["ElectricCharge"]), (4, 50))
        self.assertLessEqual(size_of(state), 1200)


class RevisionTests(unittest.TestCase):
    def test_a_known_revision_gives_only_the_changes_and_an_unknown_one_everything(self):
        revision = since_revision({"ut": 1, "orbit": {"a": 1, "b": 2}, "gone": 1, "same": [1]}, None)["revision"]
        now = {"ut": 2, "orbit": {"a": 1, "b": 3}, "same": [1]}
        changes, whole = since_revision(now, revision), since_revision(now, "forgotten")
        self.assertEqual(changes.pop("revision"), whole.pop("revision"))
        self.assertEqual((changes, whole), ({"ut": 2, "orbit": {"b": 3}, "gone": None, "changed_since": revision}, now))


class AdvisoryTests(unittest.TestCase):
    def test_a_sound_flight_has_none(self):
        self.assertEqual(codes(nodes=[{"ut": 200, "delta_v": 499}], mission_need=499), [])

    def test_delta_v_is_compared_with_the_nodes_ahead_and_with_the_mission(self):
        nodes = [{"ut": 200, "delta_v": 300}, {"ut": 300, "delta_v": 300}]
        self.assertEqual(codes(nodes=nodes) + codes(mission_need=501), ["low_delta_v"] * 2)
        self.assertEqual(codes(nodes=nodes, ut=250) + codes(nodes=nodes, requested_throttle=1), [])

    def test_charge_that_will_soon_be_gone_and_a_hot_part_are_named(self):
        self.assertEqual(codes(charge_rate=-0.1), ["charge_running_down"])
        self.assertEqual(codes(hottest_part={"part_id": "pod", "fraction": 0.85}), ["overheating"])
        self.assertEqual(codes(charge_rate=None, resources={}, hottest_part=None), [])

    def test_a_periapsis_counts_only_if_the_vessel_will_reach_it(self):
        def at(periapsis, eccentricity=0.1, **changes):
            return codes(orbit={"periapsis": periapsis, "eccentricity": eccentricity}, **changes)

        self.assertEqual(at(40000) + at(40000, 1.2, vertical_speed=-1), ["periapsis_in_atmosphere"] * 2)
        self.assertEqual(at(-1) + at(5000, body=MUN), ["periapsis_in_ground"] * 2)
        self.assertEqual(at(-1, 1.2) + at(-1, situation="LANDED") + at(9000, body=MUN), [])


class PlaybookTests(unittest.TestCase):
    def test_those_that_fly_tell_of_stop_and_the_one_that_resumes_of_earlier_worlds(self):
        texts = {each.name: each.text for each in PLAYBOOKS}
        for name in ("fly_mission", "resume_campaign", "fly_by_legs"):
            self.assertIn("pressed Stop", texts[name])
        self.assertIn("earlier_worlds", texts["resume_campaign"])

    def test_texts_name_only_tools_of_their_toolset(self):
        def named(*texts):
            return set(re.findall(r"ksp_\w+", " ".join(texts)))

        offered = [each.render({}) for each in ResourceLibrary(TOOLSETS["mission"].withheld).prompts()]
        self.assertEqual(len(offered), len(PLAYBOOKS) - 1)
        self.assertLessEqual(named(MISSION_INSTRUCTIONS, *offered), set(MISSION_NAMES))
        self.assertLessEqual(
            named(*(each.text for each in PLAYBOOKS)), {*MISSION_NAMES, *(each.name for each in TOOLS)}
        )
