"""Find Node, and install the packages in package-lock.json. Run as ``python -m nnbook.node``."""

import json
import shutil
import subprocess
from pathlib import Path

from sphinx.errors import ExtensionError

from nnbook.paths import ROOT


def program(name: str) -> str:
    """The path to node or npm."""
    path = shutil.which(name)
    if path is None:
        raise ExtensionError("Building the site needs Node 20 or newer, from https://nodejs.org.")
    return path


def is_installed(project: Path = ROOT) -> bool:
    """Whether npm's record of what it installed agrees with the lock file."""
    record = project / "node_modules" / ".package-lock.json"
    if not record.exists():
        return False
    installed = json.loads(record.read_bytes())["packages"]
    locked = json.loads((project / "package-lock.json").read_bytes())["packages"]
    # "" is the project itself, and optional packages may be for other kinds of computer.
    needed = {name for name, package in locked.items() if name and not package.get("optional")}
    if not needed <= installed.keys() <= locked.keys():
        return False
    return all(
        package.get(field) == locked[name].get(field)
        for name, package in installed.items()
        for field in ("version", "integrity")
    )


def install_packages() -> None:
    """Run ``npm ci``, unless there is nothing for it to do."""
    if not is_installed():
        subprocess.run([program("npm"), "ci", "--no-audit", "--no-fund"], cwd=ROOT, check=True)


if __name__ == "__main__":
    install_packages()
