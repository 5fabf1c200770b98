"""The wire's records and declarations, and the tools' parameters that are made from them."""

import pickle
import re
import unittest
from collections import Counter
from collections.abc import Mapping, Sequence

from test_sources import ROOT

from server.tools.parameters import object_schema, parameters_of
from server.wire import catalogue
from server.wire.command import Reply
from server.wire.errors import ERROR_CODES
from server.wire.events import EVENTS
from server.wire.fields import Vector, inline, optional, required
from server.wire.game import LoadSave
from server.wire.guidance import FlyLanding, FlyReentry, FlyRendezvous, GuidanceReply
from server.wire.record import Record
from server.wire.vessels import TransferResource


class Tank(Record):
    amount: float


class Berth(Record):
    port: str
    guest: str | None


class Ship(Record):
    name: str = required("What it is called.")
    position: Vector
    tanks: Mapping[str, Tank]
    spares: Sequence[Tank] = ()
    from_: str | None = None
    berth: Berth | None = inline()
    speed: float = optional(default=1, minimum=0, maximum=9)


LEAST = {"name": "A", "position": [1, 2, 3], "tanks": {"Ore": {"amount": 2}}}
MOST = LEAST | {"spares": [{"amount": 1}], "from": "Mun", "port": "top", "guest": None, "speed": 5}


class RecordTests(unittest.TestCase):
    def test_json_becomes_typed_records_and_comes_back_the_same(self):
        ship = Ship.parse(MOST)
        self.assertEqual((ship.position, ship.tanks["Ore"].amount, ship.from_), ((1, 2, 3), 2, "Mun"))
        self.assertEqual((ship.spares, ship.berth), ((Tank(amount=1),), Berth(port="top", guest=None)))
        self.assertEqual(ship.to_json(), MOST)

    def test_a_field_that_holds_its_default_is_left_out(self):
        ship = Ship.parse(LEAST | {"added_later": 1})
        self.assertEqual((ship.berth, ship.speed, ship.to_json()), (None, 1, LEAST))

    def test_a_missing_or_unknown_field_is_an_error(self):
        with self.assertRaisesRegex(KeyError, "tanks"):
            Ship.parse({"name": "A", "position": [0, 0, 0]})
        with self.assertRaisesRegex(TypeError, "litres, amount"):
            Tank(litres=1)

    def test_a_record_cannot_be_changed_and_can_be_copied(self):
        ship = Ship.parse(MOST)
        with self.assertRaises(AttributeError):
            ship.name = "B"
        self.assertEqual((ship.replace(name="B").name, ship.name), ("B", "A"))
        self.assertEqual(pickle.loads(pickle.dumps(ship)), ship)


class DeclarationTests(unittest.TestCase):
    def test_every_command_has_a_reply_and_a_name_and_action_of_its_own(self):
        commands = catalogue.commands()
        self.assertIn(LoadSave, commands)
        names = Counter((each.declaration.name, each.declaration.action) for each in commands)
        self.assertEqual([name for name, count in names.items() if count > 1], [])
        self.assertTrue(all(issubclass(each.reply_type(), Reply) for each in commands))

    def test_a_command_is_sent_with_its_action_and_its_confirmation(self):
        self.assertEqual(FlyLanding(latitude=3).arguments(), {"latitude": 3, "profile": "landing", "confirm": True})
        moved = TransferResource(resource="Ore", from_="a", to="b").arguments()
        self.assertEqual(moved, {"resource": "Ore", "from": "a", "to": "b", "action": "transfer_resource"})
        self.assertIs(FlyLanding.reply_type(), GuidanceReply)

    def test_a_schema_has_the_declared_words_ranges_and_defaults(self):
        schema = object_schema(parameters_of(Ship, without=["position", "tanks", "spares", "berth"]))
        properties = {
            "name": {"type": "string", "description": "What it is called."},
            "from": {"type": "string"},
            "speed": {
                "type": "number",
                "minimum": 0,
                "maximum": 9,
                "default": 1,
                "description": "m/s, 0 to 9, default 1.",
            },
        }
        self.assertEqual(schema, {"type": "object", "properties": properties, "required": ["name"]})

    def test_actions_that_differ_in_a_default_list_none_and_the_servers_own_arguments_are_not_offered(self):
        offered = {each.name: each.default for each in parameters_of(FlyLanding, FlyReentry, FlyRendezvous)}
        self.assertEqual((offered["allow_splashdown"], offered["autostage"], offered["distance"]), (None, True, 50))
        self.assertNotIn("label", offered)


class CoreTests(unittest.TestCase):
    """The compiler holds Core to what is declared. These hold that nothing is declared in vain."""

    SOURCES = "".join(path.read_text("utf-8") for path in (ROOT / "ksp-plugin" / "src").rglob("*.cs"))

    def test_every_declared_event_is_sent(self):
        sent = set(re.findall(r"new (\w+Event)\b", self.SOURCES))
        self.assertEqual({kind.__name__ for kind in EVENTS.values()} - sent, set())

    def test_every_declared_error_code_is_used(self):
        used = {name.lower() for name in re.findall(r"ErrorCode\.(\w+)", self.SOURCES)}
        self.assertEqual([code for code in ERROR_CODES if code.replace("_", "") not in used], [])

    def test_the_bridges_client_acts_only_on_codes_that_core_has(self):
        sources = "".join(path.read_text("utf-8") for path in (ROOT / "server" / "bridge").glob("*.py"))
        compared = re.findall(r'"(\w+)"', "".join(re.findall(r"\.code (?:==|!=|in) (.*)", sources)))
        self.assertIn("game_restarted", compared)
        self.assertLessEqual(set(compared), set(ERROR_CODES))
