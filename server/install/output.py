"""Text for a person at a terminal, and JSON for a program that reads the output."""

import argparse
import json
import sys


def add_options(parser: argparse.ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print JSON (the default, but for a terminal)")
    form.add_argument("--text", action="store_true", help="print text (the default on a terminal)")


def is_text(options: argparse.Namespace) -> bool:
    return bool(options.text or (sys.stdout.isatty() and not options.json))


def show(options: argparse.Namespace, text: str, result: dict[str, object]) -> None:
    # The JSON is ASCII, since PowerShell reads a pipe in the console's code page.
    print(text if is_text(options) else json.dumps(result, indent=2))
