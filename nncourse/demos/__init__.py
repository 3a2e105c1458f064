"""The book's demos. Each is one file in `gallery`, and runs both in Jupyter and on the site."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

from nncourse import own
from nncourse.demos import gallery
from nncourse.demos.controls import (
    Checks,
    Choice,
    Field,
    File,
    Link,
    Menu,
    Play,
    Slider,
    Steps,
    Toggle,
    button,
    download,
    upload,
)
from nncourse.demos.demo import Demo, Frame, Pointer

__all__ = [
    "Checks",
    "Choice",
    "Demo",
    "Field",
    "File",
    "Frame",
    "Link",
    "Menu",
    "Play",
    "Pointer",
    "Slider",
    "Steps",
    "Toggle",
    "button",
    "create",
    "download",
    "names",
    "show",
    "upload",
]


def names() -> list[str]:
    """The name of every demo.

    >>> "neuron-boundary" in names()
    True
    """
    return sorted(_files())


def create(name: str | type[Demo] | Demo) -> Demo:
    """A demo with no controls attached, to drive from code.

    A name, or a subclass of `Demo`, gives a fresh one. An instance is returned as it is.

    >>> demo = create("neuron-boundary")
    >>> demo.b = -1.5
    >>> demo.draw().text
    '...'
    """
    if isinstance(name, Demo):
        return name
    kind = name if isinstance(name, type) and issubclass(name, Demo) else _find(name)
    if missing := [part for part in ("title", "description") if not hasattr(kind, part)]:
        raise ValueError(f"Give the class {kind.__name__} a {' and a '.join(missing)}.")
    return kind()


def _find(name: object) -> type[Demo]:
    if not isinstance(name, str):
        raise ValueError(f"Give the name of a demo or a subclass of Demo, not {name!r}.")
    if name not in names():
        raise ValueError(f"There is no demo called {name!r}. Choose from {', '.join(names())}.")
    if path := _files()[name]:
        module = own.load(path)
    else:
        module = import_module(f"{gallery.__name__}.{name.replace('-', '_')}")
    kinds = {
        item
        for item in vars(module).values()
        if isinstance(item, type)
        and issubclass(item, Demo)
        and f"{item.__module__}.".startswith(f"{module.__name__}.")
    }
    if len(kinds) != 1:
        raise ValueError(f"{module.__file__} must define one subclass of Demo, not {len(kinds)}.")
    return kinds.pop()


def _files() -> dict[str, Path | None]:
    """Every demo's name, with its file if it is an instructor's own."""
    modules = (module.name for module in iter_modules(gallery.__path__))
    found: dict[str, Path | None] = {m.replace("_", "-"): None for m in modules if m[0] != "_"}
    for path in own.files("demos"):
        name = path.stem.replace("_", "-")
        if name in found:
            raise ValueError(f'There is already a demo called "{name}". Rename {path}.')
        found[name] = path
    return found


def show(name: str | type[Demo] | Demo, **values: Any) -> Any:
    """A demo as an ipywidget. Make this the last line of a notebook cell.

    Give a demo's name, or your own subclass of `Demo`. Keywords set its controls to begin with.

    >>> widget = show("neuron-boundary", b=-1.5)
    """
    try:
        from nncourse.demos.jupyter import DemoWidget
    except ModuleNotFoundError as error:
        raise ImportError("Demos in a notebook need: pip install ipywidgets anywidget") from error
    demo = create(name)
    if values:
        demo.handle({"type": "set", "name": k, "value": v} for k, v in values.items())
    return DemoWidget(demo)
