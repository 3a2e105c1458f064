"""Data to learn from: seeded generators, two real data sets, your own files, and preparation."""

from nncourse.datasets.dataset import Dataset
from nncourse.datasets.generators import CURVES, blobs, circles, curve, moons, spirals, xor
from nncourse.datasets.hierarchy import Glyphs, glyphs
from nncourse.datasets.preparation import Standardizer, split
from nncourse.datasets.shipped import digits, nudged, penguins
from nncourse.datasets.tables import CsvDataset, Table, read_csv, read_table

__all__ = [
    "CURVES",
    "CsvDataset",
    "Dataset",
    "Glyphs",
    "Standardizer",
    "Table",
    "blobs",
    "circles",
    "curve",
    "digits",
    "glyphs",
    "moons",
    "nudged",
    "penguins",
    "read_csv",
    "read_table",
    "spirals",
    "split",
    "xor",
]
