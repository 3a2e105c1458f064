"""Choosing a unit to look at or a weight to change, from menus or by pressing on the diagram."""

from nncourse.demos.demo import Pointer
from nncourse.demos.gallery.playground import layout
from nncourse.demos.gallery.playground.recipe import FEATURES
from nncourse.demos.gallery.playground.run import Parameter, Run
from nncourse.demos.gallery.playground.settings import Settings

OUTPUT, BIAS = "the output", "bias"
PIXELS_FOR_ONE = 40  # dragging this far changes a weight by 1
SLACK = 4  # pixels that a press may wander before it counts as a drag


class Editor:
    """Keeps the menus under "Weights" and "View" in step with the network and the pointer."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.is_active = False  # whether the chosen weight is written on the diagram
        self._grip: tuple[float, float] | None = None  # where a press began, and the weight then
        self._is_dragging = False

    def menus(self, run: Run) -> dict[str, list[str]]:
        """Each menu's options. A choice that is no longer among them becomes the first."""
        sizes = run.net.sizes
        layers = [*(f"hidden {l}" for l in range(1, len(sizes) - 1)), "output"]
        l = layers.index(self._settings.layer) if self._settings.layer in layers else 0
        menus = {
            "layer": layers,
            "unit": [str(j + 1) for j in range(sizes[l + 1])],
            "source": [*_unit_names(run, l), BIAS],
            "showing": [OUTPUT, *_pictures(run)],
        }
        for name, options in menus.items():
            if getattr(self._settings, name) not in options:
                setattr(self._settings, name, options[0])
        return menus

    def parameter(self, run: Run) -> Parameter:
        """The weight or bias that the menus name."""
        menus, settings = self.menus(run), self._settings
        l, j, i = (
            menus[name].index(getattr(settings, name)) for name in ("layer", "unit", "source")
        )
        return Parameter(l, j, None if settings.source == BIAS else i)

    def unit(self, run: Run) -> tuple[int, int] | None:
        """The (layer, position) of the unit in the large picture, or None for the output."""
        return _pictures(run).get(self._settings.showing)

    def point(self, run: Run, pointer: Pointer) -> None:
        """Pick what is pressed, and change it as the pointer moves sideways."""
        if pointer.phase == "down":
            self._pick(run, pointer.x, pointer.y)
            can_edit = self.is_active and "weights" not in self._settings.hide
            self._grip = (pointer.x, run.value(self.parameter(run))) if can_edit else None
            self._is_dragging = False
        elif pointer.phase == "up":
            self._grip = None
        elif self._grip:
            start, value = self._grip
            self._is_dragging |= abs(pointer.x - start) > SLACK
            if self._is_dragging:
                value += (pointer.x - start) / PIXELS_FOR_ONE
                run.edit(self.parameter(run), round(value, 3))

    def _pick(self, run: Run, x: float, y: float) -> None:
        settings, sizes = self._settings, tuple(run.net.sizes)
        unit = layout.unit_at(sizes, x, y)
        names = {place: name for name, place in _pictures(run).items() if place != self.unit(run)}
        settings.showing = names.get(unit, OUTPUT) if unit else OUTPUT
        if unit is None:
            picked = layout.edge_at(sizes, run.net.weights, x, y)
        else:
            picked = Parameter(unit[0] - 1, unit[1], None) if unit[0] else None
        self.is_active = picked is not None
        if picked is not None:
            l, j, i = picked
            settings.layer, settings.unit = self.menus(run)["layer"][l], str(j + 1)
            settings.source = BIAS if i is None else _unit_names(run, l)[i]


def _unit_names(run: Run, layer: int) -> list[str]:
    if layer == 0:
        return [FEATURES[name].label for name in run.design.inputs]
    return [f"unit {j + 1}" for j in range(run.design.layers[layer - 1])]


def _pictures(run: Run) -> dict[str, tuple[int, int]]:
    """The (layer, position) of every input and hidden unit, by name."""
    return {
        f"layer {l}, {name}" if l else f"input {name}": (l, j)
        for l in range(len(run.design.layers) + 1)
        for j, name in enumerate(_unit_names(run, l))
    }
