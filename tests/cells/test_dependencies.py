"""Cells give the results of running the page from the top, whatever the order of running."""

import io
import random
from contextlib import redirect_stdout
from dataclasses import replace
from itertools import permutations

import pytest

from nncourse.cells.graph import Cell, Graph
from nncourse.cells.session import Session

NUMPY = "import numpy as np"
RNG = f"{NUMPY}\nrng = np.random.default_rng(0)"
ARRAY = f"{NUMPY}\nx = np.zeros(2)"

# Each page, and the cells that its last one depends on.
PAGES = {
    "unrelated": (["a = 1", "b = 2", "print(a)"], [0]),
    "rebound": (["a = 1", "print(a)", "a = 2", "print(a)"], [2]),
    "rebound from itself": (["a = 1", "a = a + 1", "a += 1", "print(a)"], [0, 1, 2]),
    "defined before use": (["a = 1", "a = 2\nprint(a)"], []),
    "perhaps rebound": (["a = 1", "if False: a = 2", "print(a)"], [0, 1]),
    "deleted": (["a = 1", "del a", "try: print(a)\nexcept NameError: print('no')"], [0, 1]),
    "loop variable": (["i = 9", "for i in range(2): print(i)"], []),
    "comprehension": (["i = 9", "[i for i in range(2)]", "print(i, [i for i in (1,)])"], [0]),
    "item": ([ARRAY, "print(x)", "x[0] = 1", "print(x)"], [0, 2]),
    "in place": ([ARRAY, "y = x + 1", "x += 5", "print(x, y)"], [0, 1, 2]),
    "copy changed": ([ARRAY, "y = x.copy()\ny += 1", "print(x)"], [0]),
    "size changed": ([ARRAY, "n = x.shape[0]\nn += 1", "print(x)"], [0]),
    "view changed": ([ARRAY, "y = x[:1]", "y += 1", "print(x)"], [0, 1, 2]),
    "under a view": ([ARRAY, "y = x.reshape(2, 1)", "x += 1", "print(y)"], [0, 1, 2]),
    "in a loop": ([ARRAY, "for v, k in zip([x], [2]): v += k", "print(x)"], [0, 1]),
    "method": (["a = []", "a.append(1)", "print(a.count(1))", "print(a)"], [0, 1]),
    "module's function": ([ARRAY, "np.append(x, 1), np.sort(x)", "print(np.sum(x))"], [0]),
    "out": ([ARRAY, "np.add(x, 1, out=x)", "print(x)"], [0, 1]),
    "argument": ([ARRAY, "def f(u, v): v[0] = 1", "f(0, v=x)", "print(x)"], [0, 1, 2]),
    "argument unchanged": ([ARRAY, "def f(u, v): v[0] = 1", "f(x, [0])", "print(x)"], [0]),
    "generator": (
        [RNG, "a = rng.normal()", "print(rng.normal())", "print(a, rng.normal())"],
        [0, 1, 2],
    ),
    "drawn numbers": ([RNG + "\na = rng.normal()", "rng.normal()", "print(a)"], [0]),
    "generator in a function": (
        [RNG, "def f(): return rng.normal()", "f()", "print(f())"],
        [0, 1, 2],
    ),
    "generator in a pair": ([NUMPY, "a, g = 1, np.random.default_rng(0)", "a", "print(a)"], [0, 1]),
    "shuffled": ([RNG + "\na = [1, 2, 3, 4]", "rng.shuffle(a)", "print(a)"], [0, 1]),
    "iterator": (["def f():\n  yield 1\n  yield 2\ng = f()", "next(g)", "print(*g)"], [0, 1]),
    "late binding": (["k = 1", "def f(): return k", "k = 2", "print(f())"], [1, 2]),
    "result of a function": (["k = 1\ndef f(): return k", "y = f()", "k = 2", "print(y)"], [0, 1]),
    "local": (["k = 1", "def f(x):\n  k = x\n  return k", "print(f(2))"], [1]),
    "global": (["k = 1", "def f():\n  global k\n  k = 2", "f()", "print(k)"], [0, 1, 2]),
    "stored function": (
        ["fs = []", "k = 1\nfs.append(lambda: k)", "k = 2", "print(fs[0]())"],
        [0, 1, 2],
    ),
    "closure": (
        ["k = 1\ndef f(a): return lambda: a + k", "g = f(1)", "a = k = 5", "print(g())"],
        [0, 1, 2],
    ),
    "recursion": (
        ["def f(n): return n and f(n - 1) + f(n - 1) + k", "k = 1", "print(f(3))"],
        [0, 1],
    ),
    "class": (
        [
            "class C:\n  n = 0\n  def up(self): self.n += k\n  def get(self): return self.n",
            "k, c = 2, C()",
            "c.get()",
            "c.up()",
            "print(c.get())",
        ],
        [0, 1, 3],
    ),
    "star": (["from math import *", "print(floor(pi))"], [0]),
    "trainer": (
        [
            "import nncourse as nc\nt = nc.Trainer(nc.Network.random([1, 1]), [0, 1], [1, 3])",
            "t.step()",
            "t.steps",
            "print(t.network.weights)",
        ],
        [0, 1],
    ),
}

# Changes that the code does not show, which are caught as they happen.
HIDDEN = {
    "library": ["import heapq\na = [2]", "heapq.heappush(a, 1)", "print(a)"],
    "alias": [ARRAY, "y = np.flip(x)", "x[0] = 1", "print(y)"],
    "closure": ["def f(a=[]):\n  a.append(1)\n  return len(a)", "f()", "print(f())"],
    "exec": ["a = 1", "exec('a = 2')", "print(a)"],
}


def from_the_top(codes):
    namespace, outputs = {}, []
    for code in codes:
        with redirect_stdout(io.StringIO()) as output:
            exec(code, namespace)
        outputs.append(output.getvalue())
    return outputs


class Page:
    def __init__(self, codes):
        self.cells, self.session = (
            [Cell(code) for code in codes],
            Session(),
        )

    def run(self, target):
        """What the cell prints. `ran` lists the cells that were run for it."""
        self.ran = []
        while target not in self.ran:
            graph = Graph(self.cells)
            index = self.session.plan(graph, target)[0]
            assert self.ran.count(index) < 2, "going round in circles"
            shown, seen = self.session.run(graph, index)
            assert not shown.error
            self.cells[index] = replace(self.cells[index], seen_to_set=seen)
            self.ran.append(index)
        return shown.output


@pytest.mark.parametrize(("codes", "ancestors"), PAGES.values(), ids=PAGES)
def test_a_cell_runs_what_it_depends_on_and_any_order_gives_the_same(codes, ancestors):
    expected, last = from_the_top(codes), len(codes) - 1
    page = Page(codes)
    assert page.run(last) == expected[last]
    assert page.ran == [*ancestors, last]
    for order in random.Random(0).sample(list(permutations(range(len(codes)))), 2):
        for index in order * 2:
            output = page.run(index)
            assert output == expected[index] or "print" not in codes[index]


@pytest.mark.parametrize("codes", HIDDEN.values(), ids=HIDDEN)
def test_a_hidden_change_counts_once_it_has_happened_and_never_twice(codes):
    page, expected = Page(codes), from_the_top(codes)[-1]
    for index in range(len(codes) - 1):
        page.run(index)
    page.run(len(codes) - 2)
    assert [page.run(len(codes) - 1) for _ in range(2)] == [expected] * 2


def test_results_are_kept_until_an_edit_or_a_change_spoils_them():
    page = Page(["a = [1]", "b = [2]", "c = a + b", "b.append(3)", "print(c, b)"])
    page.run(4)
    assert (page.run(4), page.ran) == ("[1, 2] [2, 3]\n", [4])
    page.cells[0] = Cell("a = [7]")
    assert (page.run(4), page.ran) == ("[7, 2] [2, 3]\n", [0, 1, 2, 3, 4])
    page.cells[3] = Cell("unrelated = 0")
    assert (page.run(4), page.ran) == ("[7, 2] [2]\n", [1, 2, 4])


def test_random_pages_with_random_edits_agree_with_running_from_the_top():
    lines = ["{} = [1]", "{} = {}", "{} = {}[:]", "{}.append(2)", "{} += [3]", "{} = {} + {}"]
    rng = random.Random(1)

    def cell():
        return rng.choice(lines).format(*rng.choices("abc", k=3)) + f"\nprint({rng.choice('abc')})"

    for _ in range(25):
        codes = ["a, b, c = [0], [0], [0]", *(cell() for _ in range(6))]
        page = Page(codes)
        for _ in range(8):
            edited, target = rng.randint(1, 6), rng.randint(1, 6)
            codes[edited] = cell()
            page.cells[edited] = Cell(codes[edited])
            assert page.run(target) == from_the_top(codes)[target], codes


@pytest.mark.parametrize(
    ("codes", "ancestors"),
    [
        ([NUMPY, "np.random.rand()", "np.random.rand()"], [0]),
        ([NUMPY, "np.random.seed(0)", "np.random.rand()", "np.random.rand()"], [0, 1, 2]),
        ([NUMPY, "np.random.seed(0)", "np.random.default_rng(0)"], [0]),
        (["import random\nrandom.seed(0)", "from random import choice\nchoice('ab')"], [0]),
        ([NUMPY, "np.set_printoptions(precision=2)", "print(1)"], [0, 1]),
        ([NUMPY, "np.pi = 3", "print(1)"], [0, 1]),
    ],
)
def test_state_that_has_no_name_is_followed_too(codes, ancestors):
    assert Graph(map(Cell, codes)).ancestors(len(codes) - 1) == ancestors


def test_a_cell_that_cannot_be_parsed_still_stands_in_the_way():
    assert Graph([Cell("a = 1"), Cell("a = (", original="a = 2"), Cell("a")]).needs(2) == [1]
