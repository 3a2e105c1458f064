"""Chapter 12: the last two parts of "Your network", which take it to the digits."""

from typing import Any

import numpy as np

from nncourse import datasets
from nncourse.exercises.chapters.ch11_training import initialise, minibatches, train_epoch
from nncourse.exercises.comparison import wrong_form
from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.inputs import Array, Cases, Generator, Layers, classes, extremes, normal


def nudged_copies(X: Array, labels: Array) -> tuple[Array, Array]:
    """The images as they are, then moved one pixel left, right, up and down, with their labels.

    >>> X = np.zeros((1, 64))
    >>> X[0, 9] = 1
    >>> copies, labels = nudged_copies(X, np.array([7]))
    >>> copies.argmax(axis=1).tolist(), labels.tolist()
    ([9, 8, 10, 1, 17], [7, 7, 7, 7, 7])
    """
    images = X.reshape(len(X), 8, 8)
    copies = np.zeros((5, len(X), 8, 8))
    copies[0] = images
    copies[1, :, :, :-1] = images[:, :, 1:]  # left
    copies[2, :, :, 1:] = images[:, :, :-1]  # right
    copies[3, :, :-1, :] = images[:, 1:, :]  # up
    copies[4, :, 1:, :] = images[:, :-1, :]  # down
    return copies.reshape(5 * len(X), 64), np.tile(labels, 5)


def _image_inputs(rng: Generator) -> Cases:
    yield np.eye(64)[[9]], np.array([7])
    yield normal(rng, 2, 64), np.array([3, 8])
    yield normal(rng, 5, 64), classes(rng, 5, 10)
    yield from extremes((normal(rng, 1, 64), np.array([0])), [0])


NUDGE_DIGITS = Exercise(
    name="nudge-digits",
    chapter=12,
    title="Your network, part 19: nudge the digits",
    function=nudged_copies,
    parts=("X", "labels"),
    prompt=r"""
    A digit that is moved by one pixel is still the same digit. So each image can give five
    training samples, as in chapter 1. This is data augmentation.

    Write `nudged_copies(X, labels)`. Each row of `X`, shape `(n, 64)`, is an 8 by 8 image, top row
    first. Return a new `X` of shape `(5 * n, 64)`, and its labels. It holds all the images as they
    are, then all of them moved left, then right, then up, then down. Ink that leaves the square is
    lost, and the empty row or column is filled with zeros.

    For example, one dot at position 9 is in the second row and the second column. Its five copies
    have the dot at positions 9, 8, 10, 1 and 17.
    """,
    inputs=_image_inputs,
    hints=(
        "`X.reshape(len(X), 8, 8)` has an axis for the images, the rows and the columns.",
        "Start each copy as zeros, and fill in seven of its rows or columns.",
        """To move left, set `left[:, :, :-1] = images[:, :, 1:]`. The labels are
        `np.tile(labels, 5)`.""",
    ),
    mistakes=(
        Mistake(
            "np.tile",
            "np.repeat",
            "The labels are in the wrong order. Repeat the whole list five times, with np.tile.",
        ),
        Mistake(
            "return copies.", "return copies[[0, 2, 1, 4, 3]].", "Each move goes the wrong way."
        ),
        Mistake(
            "return copies.",
            "return copies[[0, 3, 4, 1, 2]].",
            "Rows and columns are swapped. Moving left or right changes the column, the last axis.",
        ),
    ),
)


def train_on_digits(
    X: Array,
    labels: Array,
    weights: Layers,
    biases: Layers,
    epochs: int,
    learning_rate: float,
    rng: Generator,
) -> tuple[Layers, Layers]:
    """The new weights and biases after some epochs on the nudged copies of the images.

    >>> X, labels, rng = np.zeros((1, 64)), np.array([0]), np.random.default_rng(0)
    >>> weights, biases = [np.zeros((2, 64))], [np.zeros(2)]
    >>> train_on_digits(X, labels, weights, biases, 1, 0.1, rng)[1]
    [array([ 0.05, -0.05])]
    """
    X, labels = nudged_copies(X, labels)
    for _ in range(epochs):
        batches = minibatches(len(X), 32, rng)
        weights, biases = train_epoch(X, labels, weights, biases, batches, learning_rate)
    return weights, biases


def _digit_inputs(rng: Generator) -> Cases:
    """The shuffle hardly matters here: there is one batch, or else the steps are very short."""
    images, labels = datasets.digits()
    for n, sizes, epochs, rate in [
        (32, [64, 10], 1, 1e-3),
        (6, [64, 8, 10], 3, 0.2),
        (64, [64, 6, 5, 10], 2, 1e-4),
    ]:
        rows = rng.permutation(len(labels))[:n]
        X = np.asarray(images[rows]) / 16
        yield X, labels[rows], *initialise(sizes, rng), epochs, rate, *rng.spawn(1)


_UNCHANGED = "The network has not changed. Keep what train_epoch returns."
_NOT_NUDGED = "You trained on the images as they are. Train on their nudged copies."
_ONE_EPOCH = "You trained for only one epoch. Each epoch must start from the last one's weights."


def _judge_training(
    result: Any,
    X: Array,
    labels: Array,
    weights: Layers,
    biases: Layers,
    epochs: int,
    rate: float,
    rng: Generator,
) -> str | None:
    """Compare the change in the parameters with the change that the solution makes."""
    if fault := wrong_form(result, (weights, biases), ("weights", "biases")):
        return fault

    def flat(network: Any) -> Array:
        return np.concatenate([np.ravel(array) for layers in network for array in layers])

    def is_like(network: tuple[Layers, Layers]) -> bool:
        change = np.linalg.norm(flat(network) - flat((weights, biases)))
        return bool(np.linalg.norm(flat(result) - flat(network)) <= 0.05 * change)

    rng = np.random.default_rng(0)
    if is_like(train_on_digits(X, labels, weights, biases, epochs, rate, rng)):
        return None
    if is_like((weights, biases)):
        return _UNCHANGED
    if is_like(train_on_digits(X, labels, weights, biases, 1, rate, rng)):
        return _ONE_EPOCH
    if is_like(train_epoch(X, labels, weights, biases, minibatches(len(X), 32, rng), rate)):
        return _NOT_NUDGED
    return (
        "The weights have not changed as they should. Use the epochs and the learning rate that "
        "you are given, and batches of 32 that cover all the nudged copies."
    )


TRAIN_ON_DIGITS = Exercise(
    name="train-on-digits",
    chapter=12,
    title="Your network, part 20: teach it to read digits",
    function=train_on_digits,
    uses=("accuracy", "cross-entropy", "initialise", "minibatches", "train-epoch", "nudge-digits"),
    parts=("weights", "biases"),
    judge=_judge_training,
    prompt=r"""
    This is the last part. In chapter 1, logistic regression got more than a fifth of the nudged
    digits wrong. Your own network can do much better.

    Write `train_on_digits(X, labels, weights, biases, epochs, learning_rate, rng)`. `X`, shape
    `(n, 64)`, holds images with ink from 0 to 1. Make their `nudged_copies`. Starting from
    `weights` and `biases`, train on the copies for `epochs` epochs, with new `minibatches` of 32
    in each. Return the new `weights, biases`.

    For example, 32 images give 160 copies, so one epoch takes five steps.

    Then go to [Run your network](your-network.md). It joins your functions into one program,
    trains it, and lets you draw a digit for it to read.
    """,
    inputs=_digit_inputs,
    hints=(
        "Before the loop: `X, labels = nudged_copies(X, labels)`.",
        "Each epoch needs new batches, from `minibatches(len(X), 32, rng)`.",
        """Keep what each epoch returns:
        `weights, biases = train_epoch(X, labels, weights, biases, batches, learning_rate)`.""",
    ),
    mistakes=(
        Mistake("weights, biases = train_epoch", "train_epoch", _UNCHANGED),
        Mistake("X, labels = nudged_copies(X, labels)", "pass", _NOT_NUDGED),
        Mistake("range(epochs)", "range(1)", _ONE_EPOCH),
    ),
)
