"""The controls that a demo can declare. Each reads and writes like a plain attribute."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, NamedTuple, Self, TypeAlias, TypeVar, cast, overload

from nncourse.drawing import number

T = TypeVar("T")
Number = TypeVar("Number", bound=float)


class Control(Generic[T]):
    """A labelled value that the reader can change."""

    def __init__(self, label: str, value: T) -> None:
        self.label = label
        self.default = self.accept(value)

    def accept(self, value: Any) -> T:
        """The nearest value that this control can hold, or a ValueError if there is none."""
        raise NotImplementedError

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, demo: None, owner: type) -> Self: ...
    @overload
    def __get__(self, demo: object, owner: type) -> T: ...
    def __get__(self, demo: object, owner: type) -> Self | T:
        return self if demo is None else vars(demo).get(self.name, self.default)

    def __set__(self, demo: object, value: T) -> None:
        vars(demo)[self.name] = self.accept(value)


class Slider(Control[Number]):
    """A number from `low` to `high` in equal steps. With a whole `step` it is an int."""

    def __init__(self, label: str, low: Number, high: Number, step: Number, value: Number) -> None:
        self.low: Number = low
        self.high: Number = high
        self.step: Number = step
        self.decimals = len(f"{step:f}".rstrip("0").partition(".")[2])
        super().__init__(label, value)

    def accept(self, value: Any) -> Number:
        within = min(max(float(value), float(self.low)), float(self.high))
        steps = round((within - self.low) / self.step)
        return cast(Number, round(self.low + steps * self.step, 10))


class Field(Slider[Number]):
    """A number with too many steps for a slider, such as a seed, shown as a box to type in."""


class Choice(Control[T]):
    """One of a list of texts or numbers, shown as a menu. By default the first.

    `texts` says what to show for each option, if not the option itself.
    """

    def __init__(
        self, label: str, options: Iterable[T], value: T | None = None, texts: Iterable[str] = ()
    ) -> None:
        self.options = list(options)
        self.texts = list(texts) or [
            number(o) if isinstance(o, int | float) else str(o) for o in self.options
        ]
        super().__init__(label, self.options[0] if value is None else value)

    def accept(self, value: Any) -> T:
        if value not in self.options:
            raise ValueError(f"{self.label} must be one of {self.options}, not {value!r}.")
        return self.options[self.options.index(value)]


class Steps(Choice[T]):
    """One of an ordered list, such as learning rates or the stages of a sum, shown as a slider."""


class Menu(Control[str]):
    """One of some texts that are not known until the demo runs. Its `menus` method lists them."""

    def __init__(self, label: str) -> None:
        super().__init__(label, "")

    def accept(self, value: Any) -> str:
        return str(value)


class Checks(Control[list[str]]):
    """Any number of options, shown as checkboxes. `options` maps each to the text beside it."""

    def __init__(self, label: str, options: Mapping[str, str], value: Iterable[str] = ()) -> None:
        self.options, self.texts = list(options), list(options.values())
        super().__init__(label, list(value))

    def accept(self, value: Any) -> list[str]:
        if not set(value) <= set(self.options):
            raise ValueError(f"{self.label} must be some of {self.options}, not {value!r}.")
        return [option for option in self.options if option in value]


class Link(Control[str]):
    """The demo's set-up as text, which the site keeps in the page's address after the "#".

    The demo keeps it up to date, and reads it in `changed`. A page can have only one.
    """

    def accept(self, value: Any) -> str:
        return str(value).split("#", 1)[-1].strip()


class Toggle(Control[bool]):
    """On or off, shown as a checkbox."""

    def __init__(self, label: str, value: bool = False) -> None:
        super().__init__(label, value)

    def accept(self, value: Any) -> bool:
        return bool(value)


class Play(Toggle):
    """A play and pause button. While it is on, the demo's `advance` runs before every frame.

    Frames come at least `interval` seconds apart.
    """

    def __init__(self, label: str = "Play", interval: float = 1 / 60) -> None:
        self.interval = interval
        super().__init__(label)

    def text(self, is_playing: bool) -> str:
        """What pressing the button will do."""
        return "Pause" if is_playing else self.label


class Button:
    """A button that calls one of the demo's methods. Make it with `button`."""

    def __init__(self, label: str, method: Callable[[Any], None]) -> None:
        self.label, self.method, self.name = label, method, method.__name__

    def __get__(self, demo: object, owner: type) -> Callable[[], None]:
        return lambda: self.method(demo)


def button(label: str) -> Callable[[Callable[[Any], None]], Button]:
    """Decorate a demo's method to give it a button."""
    return lambda method: Button(label, method)


class File(NamedTuple):
    """A file on its way from the reader, or to them."""

    name: str
    content: bytes


class Upload:
    """A file chooser that passes a `File` to one of the demo's methods. Make it with `upload`."""

    def __init__(
        self, label: str, method: Callable[[Any, File], None], types: str, most_bytes: int
    ) -> None:
        self.label, self.method, self.name = label, method, method.__name__
        self.types, self.most_bytes = types, most_bytes

    def __get__(self, demo: object, owner: type) -> Callable[[File], None]:
        return lambda file: self.method(demo, file)


def upload(
    label: str, types: str, most_bytes: int
) -> Callable[[Callable[[Any, File], None]], Upload]:
    """Decorate a method to have it sent files. `types` lists their endings, as in ".csv,.txt".

    A file of more than `most_bytes` is never read: the demo's `refuse` is called instead.
    """
    return lambda method: Upload(label, method, types, most_bytes)


class Download:
    """A button that saves the `File` that one of the demo's methods returns. See `download`."""

    def __init__(self, label: str, method: Callable[[Any], File]) -> None:
        self.label, self.method, self.name = label, method, method.__name__

    def __get__(self, demo: object, owner: type) -> Callable[[], File]:
        return lambda: self.method(demo)


def download(label: str) -> Callable[[Callable[[Any], File]], Download]:
    """Decorate a method that returns a `File`, to give it a button."""
    return lambda method: Download(label, method)


AnyControl: TypeAlias = Control[Any] | Button | Upload | Download
