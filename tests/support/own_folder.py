"""An instructor's folder for a test, with something to search for in every private place."""

import shutil
import struct
import sys
from contextlib import contextmanager
from functools import cache

import pytest

import nnbook.own
from nnbook.paths import ROOT
from nncourse import own
from nncourse.drills import catalogue as drills
from nncourse.exercises import catalogue

EXAMPLES = ROOT / "examples" / "my-course"
HIDDEN_INPUT = 86421.125
# As text, and as the bytes of an array or of a pickled number.
SECRETS = [b"QUOKKA", b"86421.1", *(struct.pack(f"{o}d", HIDDEN_INPUT) for o in "<>")]
PRIVATE = f'''
"""QUOKKA docstring."""
import numpy as np
from nncourse.drills import Question, drill
from nncourse.exercises import Exercise, Mistake

def flip(x):
    """Flip x."""
    QUOKKA_solution = np.abs(x)  # QUOKKA comment
    return QUOKKA_solution

def flip_twice(x):
    """Flip x, take away 1, and flip again."""
    QUOKKA_solution = flip(x) - 1
    return flip(QUOKKA_solution)

def above(x):
    """Any number above x."""
    return x + {HIDDEN_INPUT}

def later(x):
    """QUOKKA starter."""
    return x

def inputs(rng):
    everything = np.array([-2.0, 3.0, {HIDDEN_INPUT}])
    yield (everything[:2],)  # a view, which holds on to the hidden number
    yield (everything,)

FLIP = Exercise(
    "flip", 3, "Flip", flip, "Flip the aardvark.", inputs,
    hints=("QUOKKA hint",),
    mistakes=(Mistake("np.abs(x)", "np.abs(x).clip(0, 99) # QUOKKA edit", "QUOKKA mistake"),),
)
TWICE = Exercise("flip-twice", 3, "Twice", flip_twice, "Again.", inputs, uses=(FLIP,))
ABOVE = Exercise(
    "above", 3, "Above", above, "Go higher.", lambda rng: [(1.0,), (2.0,)],
    judge=lambda result, x: None if result > x else "QUOKKA judge",
)
LATER = Exercise("later", 3, "QUOKKA title", later, "QUOKKA task, not set yet.", inputs)

@drill("triple", chapter=3, title="Triple")
def triple(dice):
    x = dice.whole(100, 999)
    return Question(f"Triple ${{x}}$.", 3 * x, "QUOKKA working", {{"QUOKKA slip": 2 * x}})

@drill("unset", chapter=3, title="QUOKKA title")
def unset(dice):
    return Question("QUOKKA question", 1, "")
'''
ASSIGNMENT = (
    'title = "Flips <b>& *more*"\n[exercises]\nrelu = 1\nflip = 2\nflip-twice = 3\nabove = 4'
)
DRILLS = 'title = "Sums & \\"more\\""\n[drills]\ntriple = 2\nknot = 1'
WRONG_WHEN_HIDDEN = "import numpy as np\ndef flip(x): return np.minimum(abs(x), 99)"


def make_folder(folder):
    """The examples, "flips" with three private exercises, and "sums" with a private drill."""
    shutil.copytree(EXAMPLES, folder)
    (folder / "homework" / "flips.py").write_text(PRIVATE)
    (folder / "homework" / "flips.toml").write_text(ASSIGNMENT)
    (folder / "homework" / "sums.toml").write_text(DRILLS)
    (folder / "homework" / "_draft.toml").write_text('title = "QUOKKA"\n[exercises]\nlater = 1')
    (folder / "practice" / ".flips.py.swp").write_text(PRIVATE)
    return folder


@contextmanager
def using(folder):
    """Make this process, and those that it starts, take `folder` for the instructor's."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(own.VARIABLE, str(folder))
        patch.setattr(own, "__path__", [str(folder)])
        patch.setattr(catalogue, "_everything", cache(catalogue._everything.__wrapped__))
        patch.setattr(drills, "_everything", cache(drills._everything.__wrapped__))
        patch.setattr(nnbook.own, "published", cache(nnbook.own.published.__wrapped__))
        before = _forget_modules()
        try:
            yield
        finally:
            _forget_modules()
            sys.modules.update(before)


def _forget_modules():
    names = [name for name in sys.modules if name.startswith("nncourse.own.")]
    return {name: sys.modules.pop(name) for name in names}
