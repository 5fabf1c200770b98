"""C# classes for the stock part modules, with a field for each figure of theirs that the simulator's data holds."""

import json
import re
from collections import defaultdict

from plugin_files import REPOSITORY

DATA = REPOSITORY / "ksp-plugin" / "src" / "Simulator" / "Data"

# A subclass's figures are declared on the class at the head of its family.
BASES = {
    "ModuleWheelMotorSteering": "ModuleWheelMotor",
    "ModuleEnginesFX": "ModuleEngines",
    "ModuleRCSFX": "ModuleRCS",
    "ModuleAeroSurface": "ModuleControlSurface",
    "ModuleControlSurface": "ModuleLiftingSurface",
    "ModuleDeployableSolarPanel": "ModuleDeployablePart",
    "ModuleDeployableAntenna": "ModuleDeployablePart",
    "ModuleDeployableRadiator": "ModuleDeployablePart",
}
NAMESPACES = {
    f"ModuleWheel{kind}": "ModuleWheels" for kind in ("Deployment", "Motor", "MotorSteering", "Steering", "Brakes")
}


def _head(name):
    return _head(BASES[name]) if name in BASES else name


def _type_of(value):
    """Nullable, since a figure that a config leaves out is unknown."""
    match value:
        case bool():
            return "bool?"
        case int() | float():
            return "float?"
        case str():
            return "string"
        case [[int() | float(), *_], *_]:
            return "FloatCurve"
        case [int() | float(), _, _]:
            return "UnityEngine.Vector3?"
    return None


def _words_by_class(sources):
    words = defaultdict(set)
    for _, name, body in re.findall(r"^( *)public [\w ]*class (\w+)[^\n;]*\n\1\{(.*?)^\1\}", sources, re.M | re.S):
        words[name] |= set(re.findall(r"\w+", body))
    return words


def declare(sources):
    """The classes and fields that `sources` lack."""
    rows = [row for path in DATA.glob("parts*.json") for row in json.loads(path.read_bytes())["rows"]]
    modules = [module for row in rows for module in row.get("modules", [])]
    types = defaultdict(lambda: defaultdict(set))
    for module in modules:
        for field, value in (module | dict.fromkeys(module.get("transforms", ()), "")).items():
            types[_head(module["name"])][field].add(_type_of(value))
    declared = _words_by_class(sources)
    lines = []
    for name in sorted({module["name"] for module in modules} | set(types)):
        taken = {"name", "part", "transform"} | declared[name] | declared["PartModule"]
        taken = taken.union(*(words for heir, words in declared.items() if _head(heir) == name))
        known = {field: kinds for field, kinds in types.get(name, {}).items() if len(kinds) == 1 and None not in kinds}
        fields = [f"public {min(known[field])} @{field};" for field in known.keys() - taken if field.isidentifier()]
        base = "" if re.search(rf"class {name}\b", sources) else f" : {BASES.get(name, 'PartModule')}"
        source = f"public partial class {name}{base} {{ {' '.join(sorted(fields))} }}"
        lines.append(f"namespace {NAMESPACES[name]} {{ {source} }}" if name in NAMESPACES else source)
    return "\n".join(lines)
