"""`python conda_install.py FOLDER SPEC... [--platform P]` installs from conda-forge. It needs py-rattler."""

import argparse
import asyncio
import os
import sys

from rattler import BuildString, GenericVirtualPackage, PackageName, Subdir, Version, VirtualPackage, install, solve
from rattler.exceptions import SolverError

# What another platform's packages may ask of their system.
SYSTEMS = {"win-64": {"__win": "10"}, "linux-64": {"__unix": "0", "__linux": "5.10", "__glibc": "2.28"}}
NO_SUCH_PACKAGE = 3  # As runtime_fetch has it, which cannot be imported from here.


async def _install(folder: str, specs: list[str], foreign: str | None) -> int:
    platform = Subdir(foreign) if foreign else Subdir.current()
    system = _system_of(foreign) if foreign else VirtualPackage.detect()
    try:
        packages = await solve(["conda-forge"], specs, platforms=[platform, "noarch"], virtual_packages=system)
    except SolverError:
        print(f"conda-forge has no {' and '.join(specs)} for {platform}", file=sys.stderr, flush=True)
        return NO_SUCH_PACKAGE
    await install(packages, target_prefix=folder, platform=platform, show_progress=False)
    return 0


def _system_of(platform: str) -> list[GenericVirtualPackage]:
    versions = SYSTEMS[platform].items()
    return [GenericVirtualPackage(PackageName(name), Version(version), BuildString("0")) for name, version in versions]


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder")
    parser.add_argument("specs", nargs="+")
    parser.add_argument("--platform", choices=SYSTEMS)
    options = parser.parse_args()
    # On a busy computer, rattler's threads crash a Python that is shutting down, so this one does not.
    os._exit(asyncio.run(_install(options.folder, options.specs, options.platform)))
