"""The two real data sets that come with the package. `data/README.md` holds their credits."""

from importlib.resources import files

import numpy as np
from numpy.typing import ArrayLike

from nncourse.datasets.dataset import Dataset
from nncourse.support.arrays import Array, Labels


def penguins() -> Dataset:
    """Four body measurements of 342 penguins, labelled "Adelie", "Chinstrap" or "Gentoo".

    Collected by Kristen Gorman and the Palmer Station Long Term Ecological Research programme, and
    published by Horst, Hill and Gorman (2020) under CC0. Two unmeasured birds are left out.

    >>> penguins()
    Dataset(342 samples of bill_length_mm, bill_depth_mm, flipper_length_mm, body_mass_g)
    """
    names, table = _read("penguins.csv", str)
    return Dataset(table[:, :-1].astype(float), table[:, -1].copy(), names)


def digits() -> Dataset:
    """1,797 handwritten digits, labelled 0 to 9. Each row is an 8 by 8 image with ink from 0 to 16.

    By Alpaydin and Kaynak (1998), from the UCI Machine Learning Repository, under CC BY 4.0.

    >>> digits().X.shape
    (1797, 64)
    """
    names, table = _read("digits.csv", int)
    return Dataset(table[:, :-1].astype(float), table[:, -1].copy(), names)


def nudged(X: ArrayLike, y: ArrayLike) -> tuple[Array, Labels]:
    """Five copies of 8 by 8 images: as they are, then moved one pixel left, right, up and down.

    `X` has shape (n, 64) and `y` has shape (n,). The results have 5 n rows, and start with all the
    unmoved images. Ink that leaves the square is lost. Split your data before you nudge it.

    >>> X, y = nudged(*digits())
    >>> X.shape, y.shape
    ((8985, 64), (8985,))
    """
    X, y = np.asarray(X, dtype=float), np.asarray(y)
    if X.shape[1:] != (64,) or y.shape != (len(X),):
        raise ValueError(f"X must have shape (n, 64) and y (n,), not {X.shape} and {y.shape}.")
    framed = np.pad(X.reshape(-1, 8, 8), [(0, 0), (1, 1), (1, 1)])
    corners = [(1, 1), (1, 2), (1, 0), (2, 1), (0, 1)]  # of each copy, within the blank frame
    copies = [framed[:, top : top + 8, left : left + 8] for top, left in corners]
    return np.concatenate(copies).reshape(-1, 64), np.tile(y, 5)


def _read(name: str, dtype: type) -> tuple[list[str], Labels]:
    """The feature names and the table, whose last column is the label."""
    header, *rows = (files(__package__) / "data" / name).read_text("utf-8").splitlines()
    return header.split(",")[:-1], np.loadtxt(rows, dtype=dtype, delimiter=",")
