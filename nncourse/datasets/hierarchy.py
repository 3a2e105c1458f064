"""Small images built in three levels, so that the truth at every level is known.

Two strokes make a shape, and two shapes side by side make an object.
"""

from dataclasses import dataclass

import numpy as np

from nncourse.support.arrays import Array, Labels, number_in, whole_number

STROKES = ("top", "middle", "bottom", "left", "centre", "right", "falling", "rising")

# Each shape can be drawn in several ways, which are rotations of one another.
SHAPES = {
    "cross": [("middle", "centre"), ("falling", "rising")],
    "rails": [("top", "bottom"), ("left", "right")],
    "corner": [("top", "left"), ("top", "right"), ("bottom", "left"), ("bottom", "right")],
    "tee": [("top", "centre"), ("bottom", "centre"), ("left", "middle"), ("right", "middle")],
}

# OBJECTS[i, j] is the object with shape i on the left and shape j on the right. Every row and
# column holds each object once, so one shape alone says nothing about the object.
OBJECTS = np.array([[0, 1, 2, 3], [1, 0, 3, 2], [2, 3, 0, 1], [3, 2, 1, 0]])

STROKE_LENGTH = 5
HALF = 7  # the side of the square half of an image, in which a shape may sit anywhere


@dataclass(frozen=True, eq=False)
class Glyphs:
    """Images, and what each is made of.

    Attributes
    ----------
    images : shape (n, 7, 14)
        Ink is 1 and paper 0, before noise.
    strokes : shape (n, 2, 8)
        Whether the left and the right shape use each of the `STROKES`.
    shapes : shape (n, 2)
        The left and the right shape, numbered in the order of `SHAPES`.
    y : shape (n,)
        The object, from 0 to 3.
    """

    images: Array
    strokes: Labels
    shapes: Labels
    y: Labels

    @property
    def X(self) -> Array:
        """The images with one a row, shape (n, 98)."""
        return self.images.reshape(len(self.images), -1)

    @property
    def facts(self) -> dict[str, Array]:
        """Each level's yes-or-no facts as 1s and 0s, shapes (n, 16), (n, 8) and (n, 4)."""
        n, one_hot = len(self.y), np.eye(len(SHAPES))
        return {
            "strokes": self.strokes.reshape(n, -1).astype(float),
            "shapes": one_hot[self.shapes].reshape(n, -1),
            "objects": one_hot[self.y],
        }

    def __repr__(self) -> str:
        return f"Glyphs({len(self.y)} images)"


def glyphs(n: int = 1000, noise: float = 0.1, seed: int | None = 0) -> Glyphs:
    """Draw n images of two random shapes, with Gaussian noise of standard deviation `noise`.

    >>> data = glyphs(100, noise=0, seed=14)
    >>> data.X.shape
    (100, 98)
    >>> for row in data.images[0]:
    ...     print("".join("#" if ink else "-" for ink in row))
    -#---#--------
    --#-#----#####
    ---#-------#--
    --#-#------#--
    -#---#-----#--
    -----------#--
    --------------
    >>> from nncourse.datasets.hierarchy import SHAPES
    >>> [list(SHAPES)[k] for k in data.shapes[0]], int(data.y[0])
    (['cross', 'tee'], 3)
    """
    n, noise = whole_number(n, "n"), number_in(noise, "noise")
    rng = np.random.default_rng(seed)
    shapes = rng.integers(len(SHAPES), size=(n, 2))
    strokes = _ways_to_draw()[shapes, rng.integers(4, size=(n, 2))]
    drawings = np.tensordot(strokes, _stroke_pictures(), axes=1).clip(max=1)  # (n, 2, 5, 5)

    halves = np.zeros((n, 2, HALF, HALF))
    room = HALF - STROKE_LENGTH + 1
    tops, lefts = rng.integers(room, size=(2, n, 2))
    for top, left in np.ndindex(room, room):
        here = (tops == top) & (lefts == left)
        halves[here, top : top + STROKE_LENGTH, left : left + STROKE_LENGTH] = drawings[here]

    images = np.concatenate([halves[:, 0], halves[:, 1]], axis=2)
    images += rng.normal(0, noise, images.shape)
    return Glyphs(images, strokes, shapes, OBJECTS[shapes[:, 0], shapes[:, 1]])


def _stroke_pictures() -> Array:
    """The `STROKES` in order, shape (8, 5, 5)."""
    row, column = np.indices((STROKE_LENGTH, STROKE_LENGTH))
    last = STROKE_LENGTH - 1
    straight = [axis == place for axis in (row, column) for place in (0, last // 2, last)]
    return np.array([*straight, row == column, row + column == last], dtype=float)


def _ways_to_draw() -> Labels:
    """Which strokes each way of drawing each shape uses, shape (4 shapes, 4 ways, 8)."""
    # A shape with only two ways lists them twice, which keeps them equally likely.
    return np.array(
        [[np.isin(STROKES, ways[k % len(ways)]) for k in range(4)] for ways in SHAPES.values()]
    )
