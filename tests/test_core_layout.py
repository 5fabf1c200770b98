"""Core's folders are layers, and its lines are short enough to read."""

import re
import unittest
from pathlib import Path

PLUGIN = Path(__file__).resolve().parents[1] / "ksp-plugin"
CORE = PLUGIN / "src" / "Core"
WIDEST_LINE = 120

ROOT = ""  # The files that lie in Core itself.
# Lowest first. A folder may use only those before it.
LAYERS = (
    "Maths",
    "Errors",
    "Orbits",
    "Json",
    "Wire",
    "Config",
    "Files",
    "Parts",
    "Crafts",
    "FuelFlow",
    "Aero",
    "Structure",
    "Hosting",
    "Events",
    "Comms",
    "Mining",
    "Analysis",
    "Guidance",
    "Commands",
    "Career",
    "Saves",
    "Scenes",
    "Editor",
    "Navigation",
    "Science",
    "Flight",
    "Missions",
    "Snapshots",
    "Bridge",
    ROOT,
)
# Every file has it by a global using, so a use shows only as the name of one of its types.
GLOBAL_LAYER = "Wire"

COMMENT_OR_TEXT = re.compile(r"""//.*|'(?:\\.|[^'\\\n])'|(?P<interpolated>\$)?"(?:\\.|[^"\\\n])*\"""")
DECLARED_TYPE = re.compile(r"^(?:public|internal) [a-z ]*(?:class|record|struct|interface|enum) ([A-Z]\w*)", re.M)
GENERATED_TYPE = re.compile(r"^(?:class )?([A-Z]\w*)(?:\(| = Literal)", re.M)


def sources(folder: Path) -> list[Path]:
    built = {"build", "bin", "obj"}
    return [path for path in sorted(folder.rglob("*.cs")) if built.isdisjoint(path.relative_to(folder).parts)]


def layer_of(path: Path) -> str:
    parts = path.relative_to(CORE).parts
    return parts[0] if len(parts) > 1 else ROOT


def code_of(text: str) -> str:
    """Without comments and plain text. An interpolated text holds code, and stays."""
    return COMMENT_OR_TEXT.sub(lambda found: found[0] if found["interpolated"] else "", text)


def types_by_layer() -> dict[str, set[str]]:
    types: dict[str, set[str]] = {layer: set() for layer in LAYERS}
    for path in sources(CORE):
        types.setdefault(layer_of(path), set()).update(DECLARED_TYPE.findall(path.read_text("utf-8")))
    for path in (PLUGIN.parent / "server" / "wire").glob("*.py"):
        types[GLOBAL_LAYER].update(GENERATED_TYPE.findall(path.read_text("utf-8")))
    return types


def layers_used(text: str, types: dict[str, set[str]], own: str) -> set[str]:
    """By a using, by a qualified name, or by a type that needs neither: one of the root's or the global layer's."""
    code = code_of(text)
    used = {name for name in re.findall(r"\bCore\.(\w+)", code) if name in types}
    qualified = re.findall(r"(?<![\w.])(\w+)\.(?=((?:\w+\.)*\w+))", code)
    used |= {first for first, rest in qualified if not types.get(first, set()).isdisjoint(rest.split("."))}
    names = set(re.findall(r"(?<![\w.])[A-Z]\w*|(?<=Core\.)\w+", code)) - types[own]
    return used | {layer for layer in (ROOT, GLOBAL_LAYER) if names & types[layer]}


class LayerTest(unittest.TestCase):
    def test_every_folder_has_its_place_in_the_order(self):
        self.assertEqual({layer_of(path) for path in sources(CORE)}, set(LAYERS))

    def test_a_files_namespace_is_in_its_layer(self):
        for path in sources(CORE):
            declared = re.findall(r"^namespace KspMcp\.Core\.?(\w*)", path.read_text("utf-8"), re.M)
            self.assertEqual(declared, [layer_of(path)], path)

    def test_a_folder_uses_only_those_below_it(self):
        types = types_by_layer()
        upward = {}
        for path in sources(CORE):
            own = layer_of(path)
            above = LAYERS[LAYERS.index(own) + 1 :]
            if used := layers_used(path.read_text("utf-8"), types, own).intersection(above):
                upward[path.relative_to(CORE).as_posix()] = sorted(used)
        self.assertEqual(upward, {})

    def test_each_way_of_naming_a_folder_is_noticed(self):
        types = types_by_layer()
        for code, used in (
            ("using KspMcp.Core.Flight;", {"Flight"}),
            ("using static KspMcp.Core.Flight.Navball;", {"Flight"}),
            ("var pitch = Core.Flight.Navball.Pitch(state);", {"Flight"}),
            ('var text = $"{Flight.Navball.Pitch(state)}";', {"Flight"}),
            ("Bridge.Http.HttpRequest request;", {"Bridge"}),
            ("Runtime runtime;", {ROOT}),
            ("Situation situation;", {"Wire"}),
            ('var warp = host.Flight.Warp; // Flight.Navball, "Runtime"', set()),
        ):
            with self.subTest(code):
                self.assertEqual(layers_used(code, types, "Maths"), used)


class WidthTest(unittest.TestCase):
    def test_no_line_of_c_sharp_is_wider_than_120_columns(self):
        wide = [
            f"{path.relative_to(PLUGIN).as_posix()}:{number}"
            for path in sources(PLUGIN)
            for number, line in enumerate(path.read_text("utf-8").splitlines(), start=1)
            if len(line) > WIDEST_LINE
        ]
        self.assertEqual(wide, [])
