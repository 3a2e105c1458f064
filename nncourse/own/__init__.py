"""An instructor's own demos, exercises and assignments, and their name for the course.

In a copy of the repository, they are in the folder that `nncourse_folder` names in `_config.yml`.
The environment variable NNCOURSE_FOLDER overrides that. In a wheel or in the browser, what was
published of that folder lies beside this file. Either way, its files import as `nncourse.own...`.
"""

import os
import re
import traceback
from importlib import import_module
from pathlib import Path
from types import ModuleType

VARIABLE = "NNCOURSE_FOLDER"
PLACE = "nncourse/own"  # of the files in an archive
TITLE_FILE = "title.txt"
PUBLIC_PARTS = ("demos", "practice")  # published whole
PARTS = (*PUBLIC_PARTS, "homework")
# One line is read without a YAML library, since the package needs only NumPy.
SETTING = re.compile(r"""^ *nncourse_folder: *(?:"(.*?)"|'(.*?)'|([^#\n]*?)) *(?:#.*)?$""", re.M)


def _chosen_folder() -> Path:
    here = Path(__file__).resolve().parent
    if VARIABLE in os.environ:
        if not os.environ[VARIABLE]:
            return here
        # The processes that this one starts may work in other folders.
        os.environ[VARIABLE] = str(Path(os.environ[VARIABLE]).expanduser().resolve())
        return Path(os.environ[VARIABLE])
    config = here.parents[1] / "_config.yml"
    setting = SETTING.search(config.read_text("utf-8")) if config.exists() else None
    name = "".join(setting.groups("")) if setting else ""
    return (config.parent / Path(name).expanduser()).resolve() if name else here


__path__ = [str(_chosen_folder())]


def folder() -> Path:
    """Where the instructor's files are."""
    path = Path(__path__[0])
    if not path.is_dir():
        raise ValueError(
            f"There is no folder {path}. Correct nncourse_folder in _config.yml, or the "
            f"environment variable {VARIABLE} if you have set that."
        )
    return path


def title() -> str:
    """The course's name, which is `title` in `_config.yml`."""
    here = Path(__file__).resolve().parent
    published, config = here / TITLE_FILE, here.parents[1] / "_config.yml"
    if published.exists():
        return published.read_text("utf-8")
    if not config.exists():  # the package was installed from the repository, without the book
        return "nncourse"
    import yaml  # whoever has the book has this too

    return " ".join(str(yaml.safe_load(config.read_text("utf-8"))["title"]).split())


def files(part: str, ending: str = ".py") -> list[Path]:
    """The files in one part. A name that starts with an underscore marks a helper or a draft."""
    paths = sorted((folder() / part).glob("[!_.]*"))
    found = [path for path in paths if path.suffix.lower() == ending]
    for path in found:
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", path.stem) or path.suffix != ending:
            raise ValueError(
                f"Rename {path}: start with a letter, use only letters, digits, - and _, "
                f"and end with {ending}."
            )
    return found


def contents(parts: tuple[str, ...]) -> list[str]:
    """The path of every file in some parts, except those that editors, Git and Python leave."""
    paths = sorted(path for part in parts for path in (folder() / part).rglob("*"))
    names = [path.relative_to(folder()).as_posix() for path in paths if path.is_file()]
    return [name for name in names if "/." not in name and "/__pycache__/" not in name]


def load(path: Path) -> ModuleType:
    """Import one of the files. If it is broken, a ValueError says where and how."""
    try:
        return import_module(f"{__name__}.{path.parent.name}.{path.stem}")
    except Exception as error:
        raise ValueError(explain(error, path)) from error


def explain(error: Exception, path: Path) -> str:
    """An error, with the last line of the instructor's own code that led to it."""
    place = str(path)
    for frame in traceback.extract_tb(error.__traceback__):
        if Path(frame.filename).parent.parent == folder():
            place = f"{frame.filename}, line {frame.lineno}"
    return f"{place}: {type(error).__name__}: {error}"
