"""One archive with everything that a learner needs: notebooks, the wheel and its requirements."""

from pathlib import Path

from nnbook.paths import write_zip
from nncourse import own

README = """\
# {course}: the notebooks

You need Python 3.11 or newer. In a terminal, from this folder:

    python3 -m venv .venv
    . .venv/bin/activate          (on Windows: .venv\\Scripts\\activate)
    pip install -r requirements.txt
    jupyter lab

Open a chapter and choose Run > Run All Cells.
"""


def write_archive(path: Path, notebooks: dict[str, str], wheel: tuple[str, bytes]) -> None:
    """Write the archive, which unpacks into one folder of its own name."""
    wheel_name, wheel_bytes = wheel
    texts = notebooks | {
        "README.md": README.format(course=own.title()),
        "requirements.txt": f"./{wheel_name}[notebooks]\njupyterlab>=4.2\n",
    }
    contents = {name: text.encode() for name, text in texts.items()} | {wheel_name: wheel_bytes}
    write_zip(path, {f"{path.stem}/{name}": data for name, data in contents.items()})
