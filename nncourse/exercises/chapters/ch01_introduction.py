"""Chapter 1: what a neural network is."""

import numpy as np

from nncourse.exercises.exercise import Exercise, Mistake
from nncourse.exercises.inputs import (
    Array,
    Cases,
    Generator,
    classes,
    extremes,
    floats,
)


def flatten_images(images: Array) -> Array:
    """Turn each image into one row of numbers between 0 and 1.

    >>> flatten_images(np.array([[[0.0, 4.0], [8.0, 16.0]]]))
    array([[0.  , 0.25, 0.5 , 1.  ]])
    """
    return images.reshape(len(images), -1) / 16


def _image_inputs(rng: Generator) -> Cases:
    yield floats([[[0, 4], [8, 16]]])
    yield floats([[[0, 2, 4]], [[8, 0, 2]]])
    yield floats(rng.integers(17, size=(3, 2, 4)))
    yield floats(rng.integers(17, size=(5, 8, 8)))
    yield floats([[[1e-7, 3e-8]]])


FLATTEN_IMAGES = Exercise(
    name="flatten-images",
    chapter=1,
    title="From pictures to rows",
    function=flatten_images,
    prompt=r"""
    A network never sees a picture, only a list of numbers. Throughout this book the data form
    a table `X`, with one row for each of $n$ samples and one column for each of $d$ inputs.

    Write `flatten_images(images)`. The argument has shape `(n, height, width)`, and each pixel
    holds an amount of ink from 0 to 16. Return an array of shape `(n, height * width)`. Read
    each image as you would a page, row by row, and rescale the ink so that 16 becomes 1.

    For example, one image with the rows $(0, 4)$ and $(8, 16)$ becomes a table with the single
    row $(0, 0.25, 0.5, 1)$.
    """,
    inputs=_image_inputs,
    hints=(
        "There are two steps: change the shape, then divide. Neither needs a loop.",
        "`reshape` keeps the entries in reading order. Give it -1 for a length it should work out.",
        "`images.reshape(len(images), -1)` has one row for each image. Now rescale it.",
    ),
    mistakes=(
        Mistake(" / 16", "", "The shape is right, but the ink still runs up to 16. Rescale it."),
        Mistake(
            "/ 16",
            "/ images.max()",
            "You have divided by the largest pixel, which makes a faint drawing strong. Use 16.",
        ),
        Mistake(
            "reshape(len(images), -1)",
            "ravel()",
            "All the images have run together. Each one needs a row of its own.",
        ),
        Mistake(
            "images.reshape",
            "images.swapaxes(1, 2).reshape",
            "You have read each image down its columns. Read along its rows.",
        ),
    ),
)


def fires(x: Array, w: Array, threshold: float) -> bool:
    """Whether the weighted sum of the signals x reaches the threshold.

    >>> fires(np.array([1.0, 1.0, 0.0]), np.array([2.0, -1.0, 5.0]), 1.0)
    True
    """
    evidence = np.sum(w * x)
    return bool(evidence >= threshold)


def _firing_inputs(rng: Generator) -> Cases:
    yield *floats([1, 1, 0], [2, -1, 5]), 1.0
    yield *floats([1, 1, 1], [2, -3, 1]), 1.0
    yield *floats([0, 0], [4, 4]), -1.0
    for d in [1, 2, 3, 4, 5, 6] * 3:
        yield *floats(rng.integers(4, size=d), rng.integers(-3, 4, size=d)), 1.5
    for threshold in [0.5, 1.5]:
        yield from extremes((*floats([1, 1, 0], [2, -1, 5]), threshold), [0, 2])


FIRES = Exercise(
    name="threshold-unit",
    chapter=1,
    title="A simple model of a nerve cell",
    function=fires,
    prompt=r"""
    The first artificial neurons kept just one idea from biology: a cell adds up the signals that
    reach it, and fires if the total is large enough. Later ones gave each signal a weight.

    Write `fires(x, w, threshold)`. The signals `x` and their weights `w` both have shape `(d,)`.
    Return `True` if $w_1 x_1 + \dots + w_d x_d$ is at least `threshold`, and `False` if not.

    For example, the signals $(1, 1, 0)$ with weights $(2, -1, 5)$ total $2 - 1 + 0 = 1$. That
    just reaches a threshold of 1, so the unit fires.
    """,
    inputs=_firing_inputs,
    hints=(
        "Work out the total first, then compare it with the threshold.",
        "`w * x` multiplies each signal by its own weight, and `np.sum` adds up an array.",
        '"At least" is `>=`. A comparison is already true or false, so you can return it.',
    ),
    mistakes=(
        Mistake(">=", ">", "A total that is exactly at the threshold should fire. Use >=."),
        Mistake("w * x", "x", "You have added up the signals without their weights."),
        Mistake("np.sum", "np.mean", "You have averaged the weighted signals. Add them up."),
        Mistake(
            "bool(evidence >= threshold)",
            "evidence",
            "This is the total. Compare it with the threshold, and return True or False.",
        ),
    ),
)


def accuracy(scores: Array, labels: Array) -> float:
    """The fraction of rows whose highest score is in the column given by the label.

    >>> accuracy(np.array([[0.1, 0.7, 0.2], [0.5, 0.1, 0.4]]), np.array([1, 2]))
    0.5
    """
    predictions = np.argmax(scores, axis=1)
    return float(np.mean(predictions == labels))


def _accuracy_inputs(rng: Generator) -> Cases:
    yield np.array([[0.1, 0.7, 0.2], [0.5, 0.1, 0.4]]), np.array([1, 2])
    yield np.array([[5.0, 1, 0], [6, 7, 2], [9, 8, 3]]), np.array([0, 1, 0])
    yield np.array([[-1.0, -3.0]]), np.array([1])
    for n, k in [(7, 2), (4, 4), (40, 3)]:
        yield rng.permutation(n * k).reshape(n, k) / 10 - 1, classes(rng, n, k)
    yield from extremes((np.array([[1.0, 3, 2], [2, 1, 3], [1, 2, 3]]), np.array([1, 2, 0])), [0])


ACCURACY = Exercise(
    name="accuracy",
    chapter=1,
    title="Your network, part 1: accuracy",
    function=accuracy,
    prompt=r"""
    In the exercises marked "Your network" you will build a neural network from nothing, and
    train it to read this chapter's nudged digits. Later parts call the functions that you wrote
    in earlier ones. The first job is to decide how it will be judged.

    A classifier gives each sample a score for each of $K$ classes, and predicts the class with
    the highest. Write `accuracy(scores, labels)`. Here `scores` has shape `(n, K)`, and `labels`,
    shape `(n,)`, holds the true classes, numbered from 0. Return the fraction predicted rightly.

    For example, the rows $(0.1, 0.7, 0.2)$ and $(0.5, 0.1, 0.4)$ predict classes 1 and 0. If the
    labels are 1 and 2, the accuracy is $0.5$.
    """,
    inputs=_accuracy_inputs,
    hints=(
        "First find the predicted class of each row. You want where its highest score is.",
        "`np.argmax(scores, axis=1)` gives the position of the largest entry in each row.",
        "`predictions == labels` is true where you were right. Its mean is the fraction of trues.",
    ),
    mistakes=(
        Mistake("np.mean", "np.sum", "This is the number of right answers. Divide it by n."),
        Mistake(
            "np.mean", "100 * np.mean", "This is a percentage. Return a fraction, from 0 to 1."
        ),
        Mistake("==", "!=", "This is the fraction of wrong answers."),
        Mistake(
            "axis=1",
            "axis=0",
            "You have found the best sample for each class. Look along each row, with axis=1.",
        ),
    ),
)
