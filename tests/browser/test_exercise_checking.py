"""Checking answers in the page. The tests share one live page, which must survive them all."""

import re

import pytest
from playwright.sync_api import expect

from nncourse import exercises
from support.browser import live_demo, settled, without_maths
from support.editor import Box

SIGMOID = exercises.get("sigmoid")
FOR_EVER = "while True: pass"


@pytest.fixture(scope="module")
def page(shared_page, site):
    page = shared_page
    without_maths(page)
    page.emulate_media(reduced_motion="reduce")
    page.clock.install()
    page.goto(site + "book/03-neuron.html")
    live_demo(page, "neuron-boundary")
    (demos_worker,) = page.workers
    yield page
    assert demos_worker in page.workers


@pytest.fixture
def box(page):
    return Box(page, "sigmoid")


def test_verdicts_and_what_they_stand_on(page, box):
    markup = "<img src=x onerror=alert(1)>"
    result = box.check(
        f"print('{markup}')\ndef sigmoid(z):\n    raise OSError('<b>no</b>')", "failed"
    )
    for text in (markup, "Line 3, in sigmoid", "OSError: <b>no</b>"):
        expect(result).to_contain_text(text)
    assert result.locator("img, b").count() == 0
    mistake = SIGMOID.mistakes[0]
    expect(box.check(mistake.apply(SIGMOID.solution), "failed")).to_contain_text(mistake.message)

    neuron, solution = Box(page, "neuron"), exercises.get("neuron").solution
    link = neuron.check(solution, "passed").get_by_role("link", name=SIGMOID.title)
    expect(link).to_have_attribute("href", re.compile(r"/book/03-neuron.html#exercise-sigmoid$"))
    box.check(SIGMOID.solution, "passed")
    expect(page.locator("[data-progress]")).to_contain_text("Solved: 2 of")
    expect(neuron.check(solution, "passed")).to_contain_text("Built on your own sigmoid")
    expect(neuron.root.get_by_role("button", name="Save a backup")).to_be_visible()


def test_what_was_asked_for_last_is_on_the_screen(box):
    long_report = "print('line\\n' * 50)\ndef sigmoid(z): return z"
    box.check(long_report, "failed")
    box.root.get_by_role("button", name="Check").evaluate("b => b.scrollIntoView(false)")
    box.press("Hint")
    hint = box.root.locator(".nn-hint").first
    expect(hint).to_be_in_viewport(ratio=0.99)
    expect(box.editor).to_be_in_viewport()
    box.press("Solution")
    expect(box.root.locator(".nn-solution")).to_be_in_viewport(ratio=0.99)
    box.check(long_report, "failed")
    assert box.result.bounding_box()["y"] < hint.bounding_box()["y"]


DAMAGE = [
    "np.maximum = (0, 1); np.exp = np.ndarray = None",
    "builtins.len = builtins.isinstance = None",
    "sys.meta_path.clear(); sys.modules.clear()",
    "import nncourse.exercises as e; e.page.replace = nncourse.Network = None",
    "np.seterr(all='raise'); np.set_printoptions(precision=1); sys.setrecursionlimit(70)",
    "while True: os.open(np.__file__, os.O_RDONLY)",
    "def f(): f()\nf()",
    "np.ones(10**8 * 2)",
    "import asyncio\nasync def f():\n    while True: pass\nasyncio.ensure_future(f())",
]
IMPORTS = "import builtins, os, sys, nncourse, numpy as np\n"
PROBE = "print(np.array([1 / 3]), np.maximum(1, 2), nncourse.Network.__name__, os.listdir())\n"


def is_sound(box):
    result = box.check(IMPORTS + PROBE + SIGMOID.solution, "passed")
    expect(result).to_contain_text("[0.33333333] 2 Network []")


def test_whatever_an_answer_alters_is_undone_without_a_new_python(page, box):
    is_sound(box)
    newest = page.workers[-1]  # one that was stopped may stay in the list for a while
    for damage in DAMAGE:
        box.check(IMPORTS + damage, re.compile("failed|stopped"))
        is_sound(box)
    assert page.workers[-1] is newest

    draws = [box.check(IMPORTS + "print(np.random.rand())", "failed").inner_text() for _ in "ab"]
    assert draws[0] != draws[1]
    altered = IMPORTS + "np.exp = lambda z: 0 * z\n"
    box.check(altered + SIGMOID.solution, "failed")  # what is expected was not altered with it


@pytest.mark.parametrize(
    ("damage", "state", "words"),
    [
        (
            "kept = []\nwhile True: kept.append(np.empty(10**5))",
            "stopped",
            "used up Python’s memory",
        ),
        ("os.abort()", "stopped", "could not go on"),
        ("open('statistics.py', 'w').write('1 / 0')", "failed", "must define"),
    ],
    ids=["memory", "crash", "file"],
)
def test_what_cannot_be_undone_gets_a_new_python(box, damage, state, words):
    result = box.check(f"{IMPORTS}print('so far')\n{damage}", state)
    expect(result).to_contain_text(words)
    expect(result).to_contain_text("printed:so far")
    is_sound(box)


def test_stop_and_the_time_limit_show_what_was_printed_and_demos_carry_on(page, box):
    demo = page.locator("[data-demo=neuron-boundary]")
    box.check("while True: print('again')", "running")
    demo.get_by_label("Bias b").fill("5")
    expect(settled(demo).locator(".nn-readout")).to_contain_text("gets 12")
    box.has_printed()
    box.press("Stop")
    box.reaches("stopped")
    expect(box.result).to_contain_text("printed:again")
    expect(box.root.get_by_role("button", name="Check")).to_be_focused()

    box.write("print('only once')\n" + FOR_EVER)
    box.press("Check")  # while Python is still starting again
    box.press("Stop")
    box.reaches("stopped")

    neuron = Box(page, "neuron")
    neuron.check("print('last words')\n" + exercises.get("neuron").solution, "running")
    neuron.has_printed()
    page.clock.run_for(61_000)
    for words in ("ran for 60 seconds", f'this one uses: "{SIGMOID.title}"', "printed:last words"):
        expect(neuron.result).to_contain_text(words)
    is_sound(box)


def test_help_and_rarely_used_modules_work(page, box):
    page.context.route("**/rare.zip", lambda route: route.abort())
    expect(box.check("import doctest", "failed")).to_contain_text("Check your connection")
    page.context.unroute("**/rare.zip")

    newest = page.workers[-1]  # one that was stopped may stay in the list for a while
    code = """import doctest, pdb, random, numpy.testing, numpy as np
help(np.clip)
print(random.choice.__doc__, "é".encode("cp850"))
"""
    result = box.check(code + SIGMOID.solution, "passed")
    for words in ("Clip (limit) the values in an array", "Choose a random element", r"b'\x82'"):
        expect(result).to_contain_text(words)
    is_sound(box)
    assert page.workers[-1] is newest


def test_every_solution_passes_in_the_browsers_python(page, box):
    is_sound(box)
    # The worker is given the jobs directly, to save opening every chapter.
    failures = page.workers[-1].evaluate(
        """async (solutions) => {
          const { postMessage } = self;
          const failures = [];
          let reply;
          self.postMessage = (message) => (reply = message);
          for (const [name, source] of Object.entries(solutions)) {
            const target = "nncourse.exercises:check_source";
            const data = { job: "run", target, args: { name, source }, isFresh: true };
            await self.onmessage({ data });
            if (!reply.result?.passed || reply.isSpent) failures.push([name, reply]);
          }
          self.postMessage = postMessage;
          return failures;
        }""",
        {name: exercises.get(name).solution for name in exercises.names()},
    )
    assert failures == []
