"""What the reader takes away: the network as a file, and a script that repeats the run."""

import re

from nncourse import own, storage
from nncourse.demos.controls import File
from nncourse.demos.gallery.playground.recipe import FEATURES
from nncourse.demos.gallery.playground.run import Run

OPENING = '''"""A run from the playground of "{course}"."""

import numpy as np

import nncourse as nc
'''
TRAIN_UNTIL = """

def train_until(step):
    while trainer.steps < step:
        trainer.step()

"""


def network_file(run: Run) -> tuple[File, str]:
    """The network as `Network.load` reads it, and a note on how to use it.

    The file has no room for a `Standardizer`, so each input is named by its whole formula.
    """
    problem, net = run.problem, run.net.copy()
    coordinates = {"x1": "x1", "x2": "x2"}
    if scaling := problem.standardize:
        for k, name in enumerate(coordinates):
            shift, scale = float(scaling.mean[k]), float(scaling.scale[k])
            coordinates[name] = f"(({problem.names[k]} - {shift!r}) / {scale!r})"
    formulas = (FEATURES[name].code for name in run.design.inputs)
    net.feature_names = [re.sub("x[12]", lambda x: coordinates[x[0]], f) for f in formulas]

    note = 'Read the network with nc.Network.load("network.npz").'
    if scaling:
        note += " It takes standardised inputs: its feature_names give their formulas."
    if target := problem.standardize_target:
        note += f" Multiply its output by {target.scale[0]:.8g} and add {target.mean[0]:.8g}."
    return File("network.npz", storage.to_bytes(net)), note


def script_file(run: Run) -> File:
    """Python that ends with the run's present network in `net`, and prints its scores."""
    course = own.title().replace("\\", "\\\\").replace('"', '\\"')  # it goes inside a string
    lines = [OPENING.format(course=course)]
    if run.trainer:
        lines += [*run.problem.code, "", "", *_inputs(run), "", ""]
    lines += run.design.network_code(run.problem.classes)
    if run.trainer:
        settings = run.first_training.code() | {"seed": run.design.seed, "loss": f'"{run.loss}"'}
        arguments = ", ".join(f"{name}={value}" for name, value in settings.items())
        lines += ["trainer = nc.Trainer(", "    net, inputs(X_train), y_train,"]
        lines += [f"    {arguments},", ")", "net = trainer.network"]
    if run.steps:
        lines.append(TRAIN_UNTIL)
    for step in sorted({*run.changes, run.steps}):
        if step:
            lines.append(f"train_until({step})")
        lines += [f"{target} = {value}" for target, value in run.changes.get(step, {}).items()]
    lines += ["", "print(net)"]
    for part, score in run.scores.items():
        data = f"net, inputs(X_{part}), y_{part}"
        lines.append(f'print("{part} loss:", nc.loss({data}, "{run.loss}"))')
        if score.accuracy is not None:
            lines.append(f'print("{part} accuracy:", nc.accuracy({data}))')
    return File("playground_run.py", "\n".join([*lines, ""]).encode())


def _inputs(run: Run) -> list[str]:
    formulas = ", ".join(FEATURES[name].code for name in run.design.inputs)
    return [
        "def inputs(X):",
        f"    x1, x2 = {'standardize(X)' if run.problem.standardize else 'X'}.T",
        f"    return np.column_stack([{formulas}])",
    ]
