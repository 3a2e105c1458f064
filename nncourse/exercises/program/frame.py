"""The pieces of the program that are the same for every learner."""

from functools import cache

import numpy as np

from nncourse import datasets

OPENING = '''"""My network: it learns to read handwritten digits, even when they are nudged.

Run it with `python my_network.py`. It saves its weights in my_weights.json.
"""'''

IMPORTS = ("import json", "import numpy as np")

SETTINGS = """SIZES = [64, 64, 10]  # pixels, hidden units, digits
EPOCHS = 30
LEARNING_RATE = 0.5
SEED = 0"""

MAIN = '''def train_and_test(sizes):
    """Train a network with layers of these sizes, and report on the held-out digits."""
    X, labels = read_digits(TRAINING)
    X_test, labels_test = nudged_copies(*read_digits(HELD_OUT))
    rng = np.random.default_rng(SEED)
    weights, biases = initialise(sizes, rng)
    for done in range(0, EPOCHS, 5):
        epochs = min(5, EPOCHS - done)
        weights, biases = train_on_digits(X, labels, weights, biases, epochs, LEARNING_RATE, rng)
        Zs, _ = forward_pass(X_test, weights, biases)
        loss, score = cross_entropy(Zs[-1], labels_test), accuracy(Zs[-1], labels_test)
        print(f"  epoch {done + epochs:2}: loss {loss:.2f}, {score:.1%} right", flush=True)
    return weights, biases


def main():
    """Train logistic regression and then the network. Returns the network's weights as JSON."""
    if SIZES[0] != 64 or SIZES[-1] != 10:
        raise ValueError("SIZES must start with 64, for the pixels, and end with 10.")
    print("Logistic regression, [64, 10]:")
    train_and_test([64, 10])
    print(f"My network, {SIZES}:")
    weights, biases = train_and_test(SIZES)
    network = {"weights": [W.tolist() for W in weights], "biases": [b.tolist() for b in biases]}
    return json.dumps(network)


def read_digits(text):
    """Each line is a label and 64 pixels, whose ink runs from 0 to 9 and then from a to g."""
    table = np.array([[int(letter, 17) for letter in line] for line in text.split()])
    return table[:, 1:] / 16, table[:, 0]'''

WITH_ARRAYS = '''def with_arrays(function, inputs, result):
    """The function, with lists turned into arrays as the checker turns them.

    `inputs` and `result` say how many lists deep the arrays are, or None if there are none.
    """

    def convert(value, depth):
        if depth is None or (depth == 0 and isinstance(value, np.ndarray)):
            return value
        return [convert(item, depth - 1) for item in value] if depth else np.array(list(value))

    def converting(*arguments, **keywords):
        given = dict(zip(inputs, arguments)) | keywords
        return convert(function(*[convert(given[name], inputs[name]) for name in inputs]), result)

    return converting'''

CLOSING = """if __name__ == "__main__":
    trained = main()
    with open("my_weights.json", "w") as file:
        file.write(trained)"""


@cache
def data(in_full: bool) -> str:
    """The digits as Python source, split as in chapter 1. Unless `in_full`, only a sample."""
    images, labels = datasets.digits()
    X, X_test, y, y_test = datasets.split(images, labels, stratify=True)
    lines = [
        "# Digits by Alpaydin and Kaynak (1998), UCI Machine Learning Repository, under CC BY 4.0.",
    ]
    for name, table in [("TRAINING", np.c_[y, X]), ("HELD_OUT", np.c_[y_test, X_test])]:
        rows = ["".join("0123456789abcdefg"[n] for n in row) for row in table.astype(int).tolist()]
        if not in_full:
            rows = [rows[0], f"... and {len(rows) - 1:,} more lines in the download"]
        lines += [f'{name} = """', *rows, '"""']
    return "\n".join(lines)
