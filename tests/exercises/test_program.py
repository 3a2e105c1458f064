"""The learner's answers, assembled as one program that reads digits."""

import json
import subprocess
import sys

import nbformat
import numpy as np
import pytest

import nncourse as nc
from demos.test_draw_a_digit import PATHS, draw
from exercises.test_your_network import OTHERS, SOLUTIONS
from nnbook.notebooks.chapter import notebook_text
from nnbook.paths import BOOK
from nncourse import demos, exercises
from nncourse.exercises import program
from nncourse.exercises.program.training import train_in_page

BRIEF = "SIZES = [64, 16, 10]\nEPOCHS = 2\nLEARNING_RATE = 0.3\nSEED = 0"
RELU = "def relu(z):\n    return z * (z > 0)  # mine"
WITHOUT_PACKAGE = (
    "import runpy, sys; sys.modules['nncourse'] = None\n"
    "runpy.run_path('my_network.py', run_name='__main__')"
)


def held_out_score(weights):
    """Measured by the package, on chapter 1's split."""
    images, labels = nc.datasets.digits()
    _, X, _, y = nc.datasets.split(images / 16, labels, stratify=True)
    network = nc.Network(**json.loads(weights), output="softmax")
    return nc.accuracy(network, *nc.datasets.nudged(X, y))


def own(mine):
    return [part.name for part in mine.parts if part.is_own]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """What the saved program prints and writes, in a Python that cannot import the package."""
    folder = tmp_path_factory.mktemp("program")
    program.save(program.assemble(SOLUTIONS), folder)
    printed = subprocess.check_output(
        [sys.executable, "-c", WITHOUT_PACKAGE], cwd=folder, text=True
    )
    return printed, (folder / "my_weights.json").read_bytes()


def test_the_hidden_layer_wins_and_the_printed_score_is_true(finished):
    printed, weights = finished
    linear, network = (line for line in printed.splitlines() if "epoch 30" in line)
    assert f"{held_out_score(weights):.1%}" in network
    assert held_out_score(weights) > 0.96
    assert 75 < float(linear.split()[-2].rstrip("%")) < 81


def test_the_demo_reads_drawings_with_the_saved_weights(finished):
    demo = demos.create("your-reader")

    def share_right():
        answers = [draw(demo, np.array(strokes, object) / 100) for strokes in drawings]
        return np.mean([f"says {d}," in text for d, text in zip(digits, answers, strict=True)])

    digits, drawings = zip(*((d, s) for d, s in PATHS if len(s) == 1), strict=True)
    assert share_right() < 0.4 and demo.draw().notice
    demo.load(demos.File("my_weights.json", finished[1]))
    assert share_right() > 0.7 and not demo.draw().notice


def weights_file(sizes, scale=1.0):
    net = nc.Network.random(sizes)
    weights, biases = [(W * scale).tolist() for W in net.weights], [b.tolist() for b in net.biases]
    return json.dumps({"weights": weights, "biases": biases}).encode()


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"\xff\x00", "not a file of weights"),
        (b"[1]", "not a file of weights"),
        (weights_file([4, 3]), "4 inputs and 3 outputs"),
        (weights_file([64, 10], np.nan), "learning rate"),
        (weights_file([64, 2, 2, 2, 2, 10]), "room for 3"),
    ],
    ids=range(5),
)
def test_the_demo_refuses_other_files_and_keeps_its_network(content, reason):
    demo = demos.create("your-reader")
    before = demo.network
    demo.load(demos.File("other.json", content))
    assert reason in demo.draw().notice and demo.network is before


@pytest.mark.parametrize("sizes", [[64, 10], [64, 256, 5, 5, 10]])
def test_the_demo_draws_any_depth_that_it_accepts(sizes):
    demo = demos.create("your-reader")
    demo.load(demos.File("my_weights.json", weights_file(sizes)))
    assert list(demo.network.sizes) == sizes and "The network says" in demo.handle()["text"]


def test_the_course_stands_in_marked_for_what_does_not_pass():
    starter = exercises.get("softmax").starter
    mine = program.assemble({"relu": RELU, "layer": "def pre_activations(:", "softmax": starter})
    whose = {part.name: part.whose for part in mine.parts}
    assert own(mine) == ["relu"] and f"# Yours.\n{RELU}" in mine.text
    assert "passes" in whose["layer"] and "write your own" in whose["softmax"]
    assert mine.text.count("# This is the course's") == len(mine.parts) - 1


def test_differently_written_answers_are_all_used_and_learn():
    mine = program.assemble(OTHERS, BRIEF)
    assert len(own(mine)) == len(mine.parts)
    assert held_out_score(program.train(mine.text)) > 0.7


def test_answers_keep_their_helpers_and_lose_their_trials():
    answers = {
        "relu": "import numpy as np\nlow = []\nlow.append(0)\n"
        "def helper(z): return np.maximum(z, low[0])\n"
        "def relu(z): return helper(z).tolist()\nz = 'a trial'; print(z)",
        "layer": "def helper(A, W): return A @ W.T\r\n"
        "def pre_activations(A, W, b): return helper(A, W) + b",
        "softmax": "import numpy as np\nfrom numpy import *\n"
        "def softmax(Z):\n    E = np.exp(Z - max(Z, 1, keepdims=True))\n"
        "    return E / sum(E, 1, keepdims=True) + 0 * sigmoid([0])",
    }
    mine = program.assemble(answers, BRIEF)
    assert own(mine) == list(answers) and "a trial" not in mine.text
    expected = program.train(program.assemble({}, BRIEF).text)
    assert held_out_score(program.train(mine.text)) == pytest.approx(held_out_score(expected), 0.01)


def test_without_solutions_the_program_shows_none_and_still_runs():
    mine = program.assemble({"relu": RELU}, BRIEF, solutions=False)
    assert "A @ W.T" not in mine.text and RELU in mine.text
    assert held_out_score(program.train(mine.text)) > 0.7


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [(BRIEF.replace("64", "46"), "must start with 64"), ("SIZES = [", "could not read")],
)
def test_bad_settings_are_put_into_words(settings, complaint):
    assert complaint in train_in_page(program.assemble({}, settings).text).error


def test_answers_are_found_in_notebooks_exports_and_cells(tmp_path, capsys):
    untouched = notebook_text(BOOK / "04-activations.md")
    (tmp_path / "04-activations.ipynb").write_text(untouched, "utf-8")
    assert program.find_answers(tmp_path) == {}

    notebook = nbformat.reads(untouched, 4)
    (cell,) = (c for c in notebook.cells if c.metadata.get("nncourse") == {"exercise": "relu"})
    cell.source = "%time 1\ndef relu(z):\n    return np.maximum(z, FLOOR)"
    notebook.cells.append(nbformat.v4.new_code_cell("FLOOR = 0"))
    nbformat.write(notebook, tmp_path / "04-activations.ipynb")
    export = {"answers": {"layer": {"code": SOLUTIONS["layer"]}}}
    (tmp_path / "nncourse-answers (1).json").write_text(json.dumps(export))
    (tmp_path / "broken.ipynb").write_text("{")

    answers = program.find_answers(tmp_path, ["def softmax(Z): return Z", SOLUTIONS["softmax"]])
    assert own(program.assemble(answers)) == ["relu", "layer", "softmax"]
    assert "broken.ipynb" in capsys.readouterr().out


def test_saving_never_replaces_another_file(tmp_path):
    mine = program.assemble({})
    first = program.save(mine, tmp_path)
    assert program.save(mine, tmp_path) == first
    first.write_text("my changes")
    assert program.save(mine, tmp_path).name == "my_network_2.py"
    assert first.read_text() == "my changes"


def test_the_learners_nudge_is_the_packages():
    images, labels = nc.datasets.digits()
    ours = exercises.get("nudge-digits").function(np.asarray(images), labels)
    for got, expected in zip(ours, nc.datasets.nudged(images, labels), strict=True):
        np.testing.assert_array_equal(got, expected)
