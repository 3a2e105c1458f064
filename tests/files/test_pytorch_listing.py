"""The book shows a PyTorch listing that its build never runs, so it is run here."""

import re
from pathlib import Path

import numpy as np
import pytest

import nncourse as nc

CHAPTER = Path(__file__).parents[2] / "book" / "13-what-depth-learns.md"


@pytest.mark.slow
def test_the_listing_trains_a_digit_reader():
    torch = pytest.importorskip("torch")
    (listing,) = re.findall(r"^```python\n(.*?)^```", CHAPTER.read_text("utf-8"), re.S | re.M)
    names = {}
    with torch.random.fork_rng():
        exec(listing, names)
    net, X_test = names["net"], names["X_test"]
    assert nc.accuracy(net, X_test, names["y_test"]) > 0.95
    logits = names["model"](torch.tensor(X_test, dtype=torch.float32)).detach().numpy()
    assert np.allclose(net.logits(X_test), logits, atol=1e-4)
