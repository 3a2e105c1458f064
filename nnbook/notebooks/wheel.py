"""The package's wheel, whose version changes whenever its contents do."""

import hashlib
import shutil
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from nnbook import own
from nnbook.paths import BOOK, PACKAGE, ROOT, files_in
from nncourse import __version__ as RELEASE
from nncourse.own import PLACE, TITLE_FILE, title

PROJECT = ROOT / "pyproject.toml"


def package_files() -> dict[str, bytes]:
    """What the wheel installs and the browser loads, by path."""
    ours = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in files_in(PACKAGE)}
    return ours | own.published() | {f"{PLACE}/{TITLE_FILE}": title().encode()}


def package_version() -> str:
    """The release and a fingerprint of the contents, such as 0.1.0+h3fa85f645717."""
    digest = hashlib.sha256(PROJECT.read_bytes())
    for name, data in sorted(package_files().items()):
        digest.update(name.encode() + b"\0" + data)
    # Without the letter, a fingerprint of digits alone would lose its leading zeros.
    return f"{RELEASE}+h{digest.hexdigest()[:12]}"


def build_wheel() -> tuple[str, bytes]:
    """The file name and contents of the wheel."""
    files, version = package_files(), package_version()
    top = "nncourse/__init__.py"
    files[top] = files[top].replace(f'"{RELEASE}"'.encode(), f'"{version}"'.encode())
    # A notebook's first cell reads this, since a fingerprint does not say which edition is newer.
    files["nncourse/edition.txt"] = f"{_last_edit()} {version}\n".encode()
    with tempfile.TemporaryDirectory() as folder:
        for path in (PROJECT, ROOT / "README.md", ROOT / "LICENSE"):
            shutil.copy(path, folder)
        for name, data in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        (wheel,) = map(Path, WheelBuilder(folder).build(directory=folder, versions=["standard"]))
        return wheel.name, wheel.read_bytes()


def publish_wheel(downloads: Path, wheel: tuple[str, bytes]) -> None:
    """Write the two files that a notebook's first cell asks the site for."""
    name, data = wheel
    (downloads / name).write_bytes(data)
    (downloads / "version.txt").write_text(name.split("-")[1], "utf-8")


def _last_edit() -> str:
    """When a source last changed. The time of building would make every build differ."""
    sources = [PROJECT, ROOT / "_config.yml", *files_in(PACKAGE), *files_in(BOOK), *own.sources()]
    latest = max(path.stat().st_mtime for path in sources)
    return datetime.fromtimestamp(latest, UTC).isoformat(timespec="seconds")
