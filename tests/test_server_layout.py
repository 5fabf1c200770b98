"""The import rules, the declarations, the command line, and the files that derive from them."""

import ast
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest

from devtools.mcp_client import ROOT
from server.tools import reference
from server.tools.catalogue import INSTRUCTIONS, TOOLS


def imports_by_module():
    for path in (ROOT / "server").rglob("*.py"):
        names = []
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                names += [f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names]
        yield ".".join(path.relative_to(ROOT).with_suffix("").parts), names


def python(*arguments, **options):
    options = {"cwd": ROOT, "input": "", "timeout": 60, **options}
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)


class ImportTests(unittest.TestCase):
    def offences(self, is_allowed):
        return [
            (module, name) for module, names in imports_by_module() for name in names if not is_allowed(module, name)
        ]

    def test_the_server_needs_only_the_standard_library(self):
        offences = self.offences(lambda _, name: name.split(".")[0] in {"server", *sys.stdlib_module_names})
        # Only the type checker follows an import of typing_extensions.
        offences = [(module, name) for module, name in offences if not name.startswith("typing_extensions.")]
        # The [sim] extra's script, which runs in a process of its own.
        self.assertEqual({module for module, _ in offences}, {"server.bridge.conda_install"})

    def test_the_self_contained_packages_import_nothing_else_of_the_project(self):
        def is_allowed(module, name):
            package = module.split(".")[1]
            is_ours = name.startswith("server.")
            if module == "server.astro.budget":  # Released names, which stand in front of the cost model.
                return True
            own = (f"server.{package}", "server.wire")
            return package not in ("mcp", "astro", "bridge", "wire") or not is_ours or name.startswith(own)

        self.assertEqual(self.offences(is_allowed), [])

    def test_the_itinerary_is_pure(self):
        def is_allowed(module, name):
            is_ours = name.startswith("server.")
            pure = ("server.itinerary", "server.astro", "server.wire")
            return not module.startswith("server.itinerary.") or not is_ours or name.startswith(pure)

        self.assertEqual(self.offences(is_allowed), [])

    def test_the_tool_list_loads_the_steps_without_the_planners(self):
        loaded = python("-c", "import sys, server.tools.catalogue; print(*sys.modules)").stdout.split()
        self.assertEqual({name.split(".")[2] for name in loaded if name.startswith("server.itinerary.")}, {"steps"})
        self.assertNotIn("server.astro.kepler", loaded)

    def test_only_the_entry_point_imports_the_tools(self):
        def is_allowed(module, name):
            return not name.startswith("server.tools") or module.startswith(
                ("server.tools.", "server.cli", "server.shell.")
            )

        self.assertEqual(self.offences(is_allowed), [])

    def test_raw_json_goes_no_further_than_the_protocol_the_tools_and_the_bridge(self):
        def is_allowed(module, name):
            at_the_edge = module.startswith(("server.mcp.", "server.tools.", "server.bridge.", "server.shell.call"))
            return at_the_edge or not name.endswith(".JsonObject")

        self.assertEqual(self.offences(is_allowed), [])

    def test_start_up_leaves_the_heavy_libraries_unloaded(self):
        loaded = python("-c", "import sys, server.cli; print(*sys.modules)").stdout.split()
        self.assertIn("server.cli", loaded)
        self.assertEqual({"dataclasses", "http.client", "logging", "sqlite3", "subprocess"} & set(loaded), set())


class DeclarationTests(unittest.TestCase):
    def test_the_reference_is_current(self):
        self.assertEqual(reference.PAGE.read_text("utf-8"), reference.render(), "run python -m server.tools.reference")

    def test_every_tool_that_a_text_names_exists(self):
        texts = " ".join([INSTRUCTIONS, reference.render(), *(tool.verify_with for tool in TOOLS)])
        self.assertEqual(set(re.findall(r"ksp_\w+", texts)), {tool.name for tool in TOOLS})

    def test_every_default_passes_its_own_check(self):
        for tool in TOOLS:
            for parameter in tool.parameters:
                if parameter.default is not None:
                    self.assertEqual(parameter.check(parameter.default, parameter.name), parameter.default)

    def test_schemas_keep_to_what_every_client_understands(self):
        schemas = json.dumps([tool.listing().input_schema for tool in TOOLS])
        self.assertNotRegex(schemas, r'"(oneOf|anyOf|allOf|\$ref)"|"type": \[')


class CommandLineTests(unittest.TestCase):
    def test_the_self_test_passes_with_no_game(self):
        run = python("-m", "server", "--self-test")
        self.assertEqual((run.returncode, run.stderr), (0, ""), run.stdout)

    def test_bad_options_are_refused_with_the_reason(self):
        for options, words in (
            (["--seed", "3"], "add --sim"),
            (["sim", "--port", "70000"], "0 to 65535"),
            (["--sim", "call", "ksp_status"], "call must come first"),
        ):
            run = python("-m", "server", *options)
            self.assertEqual(run.returncode, 2)
            self.assertIn(words, run.stderr)

    def test_a_command_that_is_interrupted_does_not_report_success(self):
        script = (
            "from unittest.mock import Mock; from server import cli; "
            "cli.shell.run = Mock(side_effect=KeyboardInterrupt); print(cli.main(['doctor']), cli.main(['watch']))"
        )
        self.assertEqual(python("-c", script).stdout, "130 0\n")

    def test_each_entry_of_the_example_configuration_starts_a_server_from_any_folder(self):
        for entry in json.loads((ROOT / "examples" / "mcp.json").read_bytes())["mcpServers"].values():
            environment = {name: value.replace("/path/to/ksp-mcp", str(ROOT)) for name, value in entry["env"].items()}
            with tempfile.TemporaryDirectory() as elsewhere:
                ping = '{"jsonrpc":"2.0","id":1,"method":"ping"}\n'
                run = python(*entry["args"], cwd=elsewhere, env=os.environ | environment, input=ping)
            self.assertEqual(json.loads(run.stdout), {"jsonrpc": "2.0", "id": 1, "result": {}})
