"""The playground's settings. Those that a link can hold are named as they are in the link."""

from collections.abc import Sequence
from typing import TypeAlias

from nncourse.demos import (
    Checks,
    Choice,
    Demo,
    Field,
    File,
    Link,
    Menu,
    Slider,
    Steps,
    Toggle,
    upload,
)
from nncourse.demos.gallery.playground.own_file import MOST_BYTES, OwnFile
from nncourse.demos.gallery.playground.recipe import FEATURES, OPTIMISERS, Design, Training

Placed: TypeAlias = tuple[float, float, int]  # a hand-placed point: x1, x2 and its class

MOST_LAYERS, MOST_UNITS, MOST_CLASSES, MOST_PLACED = 8, 32, 5, 300
WIDTHS = [f"width_{l + 1}" for l in range(MOST_LAYERS)]

DATA = {
    "circles": "Circles",
    "xor": "XOR",
    "blobs": "Blobs",
    "moons": "Moons",
    "spirals": "Spirals",
    "penguins": "Penguins",
    "plane": "Plane (regression)",
    "bowl": "Bowl (regression)",
    "hills": "Hills (regression)",
    "hand": "Place points by hand",
    "file": "Your CSV file",
}
ACTIVATIONS = {
    "relu": "ReLU",
    "leaky_relu": "Leaky ReLU",
    "tanh": "tanh",
    "sigmoid": "Sigmoid",
    "gelu": "GELU",
    "identity": "None (identity)",
}
RATES = [0.00001, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]
PENALTIES = [0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]

FILE_CONTROLS = ["choose_file", "target", "across", "up", "target_kind", "decimal", "header_row"]
WEIGHT_CONTROLS = ["layer", "unit", "source", "weight"]

# What an instructor can hide: the word for it in a link, its checkbox's text, and its controls.
HIDEABLE = {
    "data": ("Data set", ["data"]),
    "classes": ("Classes", ["classes"]),
    "points": ("Points", ["points"]),
    "noise": ("Noise", ["noise"]),
    "test": ("Test points", ["test"]),
    "sample": ("Data seed", ["sample"]),
    "inputs": ("Inputs", ["inputs"]),
    "layers": ("Layers", ["depth", "width", *WIDTHS]),
    "activation": ("Activation", ["activation"]),
    "init": ("Starting weights", ["init"]),
    "seed": ("Seed", ["seed", "reseed"]),
    "optimiser": ("Optimiser", ["optimiser"]),
    "rate": ("Learning rate", ["rate"]),
    "batch": ("Batch size", ["batch"]),
    "l1": ("L1", ["l1"]),
    "l2": ("L2", ["l2"]),
    "loss": ("Loss", ["loss"]),
    "speed": ("Speed", ["speed"]),
    "regions": ("Regions", ["regions"]),
    "view": ("View", ["showing", "testpoints", "sharp"]),
    "weights": ("Weight editing", WEIGHT_CONTROLS),
    "play": ("Play", ["playing"]),
    "step": ("Step", ["step"]),
    "reset": ("Reset", ["reset"]),
    "export": ("Export", ["save_network", "save_script"]),
    "link": ("Link", ["link"]),
    "hide": ("This list", ["hide"]),
}


def _menu(label: str, texts: dict[str, str]) -> Choice[str]:
    return Choice(label, texts, texts=texts.values())


def _width(label: str, value: int = 6) -> Slider[int]:
    return Slider(label, 1, MOST_UNITS, step=1, value=value)


class Settings(Demo):
    """Links leave out whatever is at its default, so changing a default would change old links."""

    placed: tuple[Placed, ...] = ()
    file: OwnFile | None = None
    message = ""  # about the reader's last action

    data = _menu("Data set", DATA)

    @upload("Choose a CSV file", ".csv,.tsv,.txt", MOST_BYTES)
    def choose_file(self, file: File) -> None:
        self.data, self.target_kind, self.decimal, self.header_row = "file", "auto", "auto", 0
        self.file, self.message = OwnFile(file, self.decimal, self.header_row), ""
        self.target, self.across, self.up = self.file.guess()

    target = Menu("Predict")
    across = Menu("Input x₁")
    up = Menu("Input x₂")
    brush = Choice("Class to place", [*(f"class {k}" for k in range(MOST_CLASSES)), "eraser"])
    depth = Slider("Layers", 0, MOST_LAYERS, step=1, value=2)
    width = _width("Units")
    activation = _menu("Activation", ACTIVATIONS)
    rate = Steps("Learning rate", RATES, 0.03)
    regions = Toggle("Linear regions", True)

    classes = Slider("Classes", 2, MOST_CLASSES, step=1, value=2)
    points = Slider("Points", 20, 1000, step=10, value=500)
    noise = Slider("Noise", 0.0, 0.5, step=0.01, value=0.05)
    test = Slider("Test points, %", 10, 90, step=10, value=50)
    sample = Field("Data seed", 0, 9999, step=1, value=0)
    target_kind = _menu(
        "Kind of target", {"auto": "Automatic", "classes": "Classes", "numbers": "Numbers"}
    )
    decimal = _menu("Decimal mark", {"auto": "Automatic", ".": "Point", ",": "Comma"})
    header_row = Field("Header row (0: automatic)", 0, 9999, step=1, value=0)

    inputs = Checks("Inputs", {name: f.label for name, f in FEATURES.items()}, ["x1", "x2"])
    width_1, width_2 = _width("Layer 1"), _width("Layer 2", 4)
    width_3, width_4, width_5, width_6, width_7, width_8 = (
        _width(f"Layer {l}") for l in range(3, MOST_LAYERS + 1)
    )
    init = _menu("Starting weights", {"random": "Random", "equal": "All equal", "zero": "All zero"})
    seed = Field("Seed", 0, 9999, step=1, value=0)

    optimiser = _menu("Optimiser", {name: kind.__name__ for name, kind in OPTIMISERS.items()})
    batch = Steps[int | str]("Batch size", [1, 2, 5, 10, 20, 30, 50, 100, "all"], 10)
    l1 = Steps("L1 penalty", PENALTIES)
    l2 = Steps("L2 penalty", PENALTIES)
    loss = _menu("Loss", {"cross_entropy": "Cross-entropy", "squared_error": "Squared error"})
    speed = _menu("Speed", {"full": "Full", "epoch": "Epoch by epoch", "batch": "Batch by batch"})

    layer = Menu("Layer")
    unit = Menu("Into unit")
    source = Menu("From")
    weight = Field("Value", -1000.0, 1000.0, step=0.001, value=0.0)

    showing = Menu("Large picture")
    testpoints = Toggle("Show test points")
    sharp = Toggle("Shade by class only")

    link = Link("Link to this set-up", "data=circles")
    hide = Checks("Hide from whoever opens it", {k: text for k, (text, _) in HIDEABLE.items()})

    @property
    def layers(self) -> list[int]:
        """The width of each hidden layer."""
        return [getattr(self, name) for name in WIDTHS[: self.depth]]

    @layers.setter
    def layers(self, widths: Sequence[int]) -> None:
        self.depth, self.width = len(widths), max(widths, default=Settings.width.default)
        for l, name in enumerate(WIDTHS):
            setattr(self, name, widths[l] if l < len(widths) else self.width)

    @property
    def design(self) -> Design:
        """The settings that take a new network."""
        inputs, layers = tuple(self.inputs), tuple(self.layers)
        return Design(inputs, layers, self.activation, self.init, self.seed, self.loss)

    @property
    def training(self) -> Training:
        """The settings that can change in the middle of a run."""
        batch = self.batch if isinstance(self.batch, int) else None
        return Training(self.optimiser, self.rate, batch, self.l1, self.l2)

    def hidden(self) -> set[str]:
        """What the instructor hid, and what does nothing for this data or this network."""
        names = {name for key in self.hide for name in HIDEABLE[key][1]} | {*WIDTHS[self.depth :]}
        for is_idle, controls in [
            (self.data != "file", FILE_CONTROLS),
            (self.data != "hand", ["brush", "clear"]),
            (self.data == "hand", ["test", "sample", "testpoints"]),
            (self.data not in ("blobs", "spirals"), ["classes"]),
            (self.data in ("penguins", "hand", "file"), ["points", "noise"]),
            (self.depth == 0, ["width", "activation"]),
        ]:
            if is_idle:
                names.update(controls)
        return names
