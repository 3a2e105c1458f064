"""The book shows a PyTorch listing that its build never runs, so it is run here."""

import numpy as np
import pytest

import nncourse as nc
from nnbook.pages import read_page
from nnbook.paths import BOOK
from nncourse.autodiff import Tensor, cross_entropy, gradients

CHAPTER = read_page(BOOK / "14-automatic-differentiation.md")


@pytest.mark.slow
def test_the_listing_trains_the_same_model_as_the_chapter():
    torch = pytest.importorskip("torch")
    pixels, digits = nc.datasets.digits()
    X_train, X_test, y_train, y_test = nc.datasets.split(pixels / 16, digits, 0.25)
    names = {"np": np, "X_train": X_train, "y_train": y_train}
    for cell in CHAPTER.walk("code-cell"):
        if "def patches(" in cell.text or "def convolutional(" in cell.text:
            exec(cell.text, names)
    (listing,) = CHAPTER.walk("fence")
    with torch.random.fork_rng():
        torch.manual_seed(0)
        exec(listing.text, names)

    model, slid = names["model"].double(), names["slide"](X_test, right=1)
    logits = model(torch.tensor(slid).reshape(-1, 1, 8, 8))
    assert np.mean(logits.argmax(axis=1).numpy() == y_test) > 0.93

    # With PyTorch's weights, the chapter's model gives PyTorch's logits and gradients.
    model.zero_grad()
    torch.nn.functional.cross_entropy(logits, torch.tensor(y_test)).backward()
    theirs = list(model.parameters())
    ours = [Tensor(p.detach().flatten(min(1, p.ndim - 1)).numpy()) for p in theirs]
    our_logits = names["convolutional"](slid, ours)
    np.testing.assert_allclose(our_logits.value, logits.detach(), atol=1e-10)
    for G, parameter in zip(
        gradients(cross_entropy(our_logits, y_test), ours), theirs, strict=True
    ):
        np.testing.assert_allclose(G.ravel(), parameter.grad.ravel(), atol=1e-10)
