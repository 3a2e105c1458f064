"""Where the project's parts are, and how to fingerprint and pack them."""

import hashlib
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BOOK = ROOT / "book"
WEB = ROOT / "web"
PACKAGE = ROOT / "nncourse"
NODE_MODULES = ROOT / "node_modules"
CACHE = ROOT / ".cache"
SITE = ROOT / "_build" / "html"


def files_in(folder: Path) -> list[Path]:
    """Every source file under a folder, in a fixed order."""
    return sorted(p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)


def fingerprint(paths: Iterable[Path], also: str = "") -> str:
    """A short name that changes with `also`, and whenever a file is edited, renamed or moved."""
    digest = hashlib.sha256(also.encode())
    for path in paths:
        name = path.relative_to(ROOT).as_posix() if path.is_relative_to(ROOT) else path.name
        digest.update(name.encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:12]


def write_zip(path: Path, contents: Mapping[str, bytes]) -> None:
    """Write an archive whose bytes depend on its contents alone, not on the date."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in contents.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
