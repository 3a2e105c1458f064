"""One archive with everything that a learner needs: notebooks, the wheel and its requirements."""

import tempfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from nnbook.paths import ROOT, write_zip

README = """\
# The course's notebooks

You need Python 3.11 or newer. In a terminal, from this folder:

    python3 -m venv .venv
    . .venv/bin/activate          (on Windows: .venv\\Scripts\\activate)
    pip install -r requirements.txt
    jupyter lab

Open a chapter and choose Run > Run All Cells.
"""


def build_wheel() -> tuple[str, bytes]:
    """The file name and contents of the package's wheel."""
    with tempfile.TemporaryDirectory() as folder:
        (path,) = map(Path, WheelBuilder(str(ROOT)).build(directory=folder, versions=["standard"]))
        return path.name, path.read_bytes()


def write_archive(path: Path, notebooks: dict[str, str], wheel: tuple[str, bytes]) -> None:
    """Write the archive, which unpacks into one folder of its own name."""
    wheel_name, wheel_bytes = wheel
    texts = notebooks | {
        "README.md": README,
        "requirements.txt": f"./{wheel_name}[notebooks]\njupyterlab>=4.2\n",
    }
    contents = {name: text.encode() for name, text in texts.items()} | {wheel_name: wheel_bytes}
    write_zip(path, {f"{path.stem}/{name}": data for name, data in contents.items()})
