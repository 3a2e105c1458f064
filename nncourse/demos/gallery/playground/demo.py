"""The playground: choose data, build a network and watch it learn."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from nncourse.demos import File, Frame, Play, Pointer, button, download
from nncourse.demos.demo import Event
from nncourse.demos.gallery.playground import charts, commentary, export, links, regions
from nncourse.demos.gallery.playground.brush import brushed
from nncourse.demos.gallery.playground.diagram import diagram
from nncourse.demos.gallery.playground.editor import Editor
from nncourse.demos.gallery.playground.heatmaps import Heatmaps
from nncourse.demos.gallery.playground.own_file import Columns
from nncourse.demos.gallery.playground.picture import picture
from nncourse.demos.gallery.playground.problem import Source, make_problem
from nncourse.demos.gallery.playground.run import Run
from nncourse.demos.gallery.playground.settings import (
    MOST_PLACED,
    WEIGHT_CONTROLS,
    WIDTHS,
    Settings,
)

COLUMN_MENUS = ("target", "across", "up")


class Playground(Settings):
    title = "The playground"
    description = (
        "Data points over a map of the network's output; the network, with a small map in each "
        "unit; the training and test loss; and the number of linear regions beside its bound."
    )
    pointer_help = (
        "Press a unit to enlarge its picture, or a line to read its weight. Drag sideways from "
        "either to change that bias or weight, or type a value under Weights."
    )
    is_wide = True
    folds: ClassVar[Mapping[str, Sequence[str]]] = {
        "Data": [
            *("classes", "points", "noise", "test", "sample"),
            *("target_kind", "decimal", "header_row"),
        ],
        "Network": ["inputs", *WIDTHS, "init", "seed"],
        "Training": ["optimiser", "batch", "l1", "l2", "loss", "speed"],
        "Weights": WEIGHT_CONTROLS,
        "View": ["showing", "testpoints", "sharp"],
        "Save and share": ["save_network", "save_script", "link", "hide"],
    }

    playing = Play()

    def __init__(self) -> None:
        self.editor = Editor(self)
        self._source = self._wanted_source()
        self.run = Run(make_problem(self._source), self.design, self.training)
        self._follow_settings()

    @button("Step")
    def step(self) -> None:
        self.playing, self.message = False, ""
        self._ready().learn(**{"steps" if self.speed == "batch" else "epochs": 1})

    @button("Reset")
    def reset(self) -> None:
        self.playing, self.message = False, ""
        self._restart()

    @button("New seed")
    def reseed(self) -> None:
        self.seed, self.message = (self.seed + 1) % (Settings.seed.high + 1), ""

    @button("Count regions")
    def count(self) -> None:
        self._follow_settings()
        self.playing = False
        self._find_regions()

    @button("Clear points")
    def clear(self) -> None:
        self.placed, self.message = (), ""

    @button("Show hidden controls")
    def unhide(self) -> None:
        self.hide = []

    @download("Save network")
    def save_network(self) -> File:
        self._follow_settings()
        file, self.message = export.network_file(self.run)
        return file

    @download("Save script")
    def save_script(self) -> File:
        self._follow_settings()
        return export.script_file(self.run)

    def refuse(self, reason: str) -> None:
        self.message = reason

    def changed(self, name: str) -> None:
        self.message = ""
        if name == "link":
            values, self.message = links.read_link(self.link)
            for key, value in values.items():
                setattr(self, key, value)
            self.playing, self.showing = False, ""
            self._restart()
        elif name == "width":
            for layer in WIDTHS:
                setattr(self, layer, self.width)
        elif name == "weight":
            self._update_run()
            self.run.edit(self.editor.parameter(self.run), self.weight)
        self.editor.is_active |= name in WEIGHT_CONTROLS
        self._follow_settings()

    def advance(self) -> None:
        self._ready().play(self.speed)
        self.playing = not self.run.has_diverged

    def point(self, pointer: Pointer) -> None:
        self._follow_settings()
        if pointer.area == "network":
            self.editor.point(self.run, pointer)
        elif self.data == "hand":
            self.placed = brushed(self.placed, pointer, self.brush)
            is_full = len(self.placed) == MOST_PLACED
            self.message = f"You can place at most {MOST_PLACED} points." * is_full

    def draw(self) -> Frame:
        self._follow_settings()
        run, editor = self.run, self.editor
        if self.regions and regions.is_quick(run.design):
            self._find_regions()
        maps, unit = Heatmaps(run, self.sharp), editor.unit(run)
        panels = [
            picture(run, maps, self, unit),
            diagram(run, maps, editor.parameter(run) if editor.is_active else None, unit),
            charts.loss_chart(run),
        ]
        if self.regions:
            panels.append(charts.count_chart(run))
        notices = [self.message, run.problem.report, commentary.divergence(run)]
        return Frame(
            panels, commentary.read_out(run, self.regions), "\n".join(filter(None, notices))
        )

    def hidden(self) -> set[str]:
        names, design = super().hidden(), self.run.design
        if not self.regions or regions.is_quick(design) or regions.obstacle(design):
            names.add("count")
        if not self.hide or "hide" in self.hide:
            names.add("unhide")
        if self.run.problem.classes is None:
            names.update(["loss", "sharp"])
        if self.file is None or self.file.table is None:
            names.update(COLUMN_MENUS)
        return names

    def menus(self) -> dict[str, list[str]]:
        columns = self.file.names if self.file else []  # choosing an unfit one shows what is wrong
        return dict.fromkeys(COLUMN_MENUS, columns) | self.editor.menus(self.run)

    def restoring(self, values: Mapping[str, Any]) -> list[Event]:
        """Follow the link, then whatever else was set. The old run's weights and file are gone."""
        gone, fresh = {*WEIGHT_CONTROLS, *COLUMN_MENUS}, self.values
        moved = [k for k, v in values.items() if k not in gone and v != fresh.get(k, v)]
        return super().restoring({k: values[k] for k in sorted(moved, key=lambda k: k != "link")})

    def _follow_settings(self) -> None:
        """Bring the run in line with the settings, then update the controls that describe it."""
        self._update_run()
        self.width = max(self.layers, default=self.width)
        self.weight = self.run.value(self.editor.parameter(self.run))
        self.link = links.write_link(self)

    def _update_run(self) -> None:
        self._update_file()
        if not self.inputs:
            self.inputs = list(self.run.design.inputs)
            self.message = "A network needs at least one input."
        if self._wanted_source() != self._source or self.design != self.run.design:
            self._restart()
        elif self.training != self.run.training:
            if self.run.has_diverged:
                self._restart()
            self.run.retune(self.training)

    def _update_file(self) -> None:
        if self.file is None:
            return
        self.file = self.file.reread(self.decimal, self.header_row)
        if not {self.target, self.across, self.up} <= {*self.file.names}:
            self.target, self.across, self.up = self.file.guess()

    def _wanted_source(self) -> Source:
        made_up = (self.classes, self.points, self.noise, self.test, self.sample)
        columns = Columns(self.target, self.across, self.up, self.target_kind)
        return Source(self.data, *made_up, self.placed, self.file, columns)

    def _restart(self) -> None:
        source, problem = self._wanted_source(), self.run.problem
        if source != self._source:
            self._source, problem = source, make_problem(source)
        self.run = Run(problem, self.design, self.training)
        self.editor.is_active = False

    def _ready(self) -> Run:
        """The run to train next, which is a new one if the last diverged."""
        self._update_run()
        if self.run.has_diverged:
            self._restart()
        return self.run

    def _find_regions(self) -> None:
        run = self.run
        if run.regions is None and not regions.obstacle(run.design):
            run.regions = regions.Regions(run.net, run.design, run.problem)
