"""The book's demos. Each is one file in `gallery`, and runs both in Jupyter and on the site."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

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
    modules = (module.name for module in iter_modules(gallery.__path__))
    return sorted(name.replace("_", "-") for name in modules if not name.startswith("_"))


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
    module = import_module(f"{gallery.__name__}.{name.replace('-', '_')}")
    (kind,) = (
        item
        for item in vars(module).values()
        if isinstance(item, type)
        and issubclass(item, Demo)
        and item.__module__.startswith(module.__name__)
    )
    return kind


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
