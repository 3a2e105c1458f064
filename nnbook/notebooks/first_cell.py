# @title Get the course's package. Run this first: it installs only if it has to.
import re
import subprocess
import sys
import zipfile
from http.client import HTTPException
from importlib import invalidate_caches, metadata
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

COURSE_SITE = ""  # the course's address, which ends just before "book/"
COURSE_VERSION = ""  # of the package that this notebook was made with


class CannotStart(Exception):
    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # Jupyter then shows the advice alone


def _start_course(site: str, version: str) -> None:
    if "nncourse.marking" in sys.modules or (_package_folder().parent / "nnbook").is_dir():
        return  # the notebook is being marked, or runs on the course's own source

    date, installed = _edition_in(_package_folder())
    has_libraries = all(find_spec(name) for name in ("anywidget", "matplotlib"))
    if not (installed == version and has_libraries):
        wanted, address = _edition_on_offer(site.rstrip("/"), version, date, installed)
        if not (installed == wanted and has_libraries):
            _install_or_explain(address)

    in_use = sys.modules.get("nncourse")
    if in_use and getattr(in_use, "__version__", "") != _edition_in(_package_folder())[1]:
        raise _restart_needed()


def _package_folder() -> Path:
    """Where Python would find the package, without importing it. It may not exist."""
    spec = find_spec("nncourse")
    return Path(spec.origin).parent if spec and spec.origin else Path(sys.prefix, "no-nncourse")


def _edition_in(folder: "Path | zipfile.Path") -> list[str]:
    """A package's date and version, which are empty if it does not say."""
    file = folder / "edition.txt"
    return file.read_text().split() if file.exists() else ["", ""]


def _edition_on_offer(site: str, version: str, date: str, installed: str) -> tuple[str, str]:
    """The version to use, and the address of its wheel if there is one."""
    wheel = "nncourse-{}-py3-none-any.whl"
    beside = Path(wheel.format(version)).resolve()
    if zipfile.is_zipfile(beside):
        is_older = _edition_in(zipfile.Path(beside, "nncourse/"))[0] < date
        return installed if is_older else version, beside.as_uri()
    if not site:
        return version, ""
    # The site keeps only its newest package, and that runs older notebooks too.
    try:
        with urlopen(f"{site}/downloads/version.txt", timeout=10) as reply:
            newest = reply.read(100).decode().strip()
    except (OSError, ValueError, HTTPException):
        newest = ""  # pip may still get through, as it has its own certificates and proxy
    if re.fullmatch(r"[\w.]+\+\w+", newest):
        version = newest
    return version, f"{site}/downloads/{quote(wheel.format(version))}"


def _install_or_explain(address: str) -> None:
    problem = _pip_install(address) if address else "This notebook does not know the course's site."
    if not problem:
        return
    advice = (
        f"{problem}\n\nCheck your connection, and run this cell again. Or download this notebook "
        "again with an ordinary click on its link.\nOr download 'all the notebooks with the "
        "package', under any chapter's title, and follow the README in it."
    )
    if not _package_folder().exists():
        raise CannotStart(f"The course's package could not be installed.\n\n{advice}")
    print(
        "Carrying on with the package that you have, which may not match this notebook. "
        f"If an exercise or demo is missing, this is why:\n\n{advice}"
    )


def _pip_install(address: str) -> str:
    """Install a wheel, and give what went wrong, if anything. Only its libraries come from PyPI."""
    print(f"Installing the course's package from {address}", flush=True)
    had_widgets = find_spec("anywidget")
    loaded = [name for name in ("numpy", "matplotlib", "ipywidgets") if name in sys.modules]
    before = [metadata.version(name) for name in loaded]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-input", "--retries=1"]
    options = ["--disable-pip-version-check", f"nncourse[notebooks] @ {address}"]
    result = subprocess.run([*pip, *options], capture_output=True, text=True, errors="replace")
    if result.returncode:
        return f"pip said:\n{result.stderr.strip()[-1500:]}"

    invalidate_caches()
    is_changed = before != [metadata.version(name) for name in loaded]
    if is_changed or "nncourse" in sys.modules or not _edition_in(_package_folder())[1]:
        raise _restart_needed()
    print("Done." if had_widgets else "Done. If a demo does not appear, save and reload this page.")
    return ""


def _restart_needed() -> CannotStart:
    return CannotStart(
        "The course's package is up to date, but Python must restart to use it. Restart the "
        "kernel (in Colab: Runtime > Restart session), and run the cells again. Your code is kept."
    )


if __name__ == "__main__":
    _start_course(COURSE_SITE, COURSE_VERSION)
