"""The two real data sets that come with the package. `data/README.md` holds their credits."""

from importlib.resources import files

import numpy as np

from nncourse.datasets.dataset import Dataset
from nncourse.support.arrays import Labels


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


def _read(name: str, dtype: type) -> tuple[list[str], Labels]:
    """The feature names and the table, whose last column is the label."""
    header, *rows = (files(__package__) / "data" / name).read_text("utf-8").splitlines()
    return header.split(",")[:-1], np.loadtxt(rows, dtype=dtype, delimiter=",")
