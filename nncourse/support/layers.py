"""Check that a network's weights and biases are numbers, in shapes that fit together."""

from collections.abc import Sequence

from numpy.typing import ArrayLike, DTypeLike

from nncourse.support.arrays import Array, finite_array


def finite_copies(arrays: Sequence[ArrayLike], name: str, dtype: DTypeLike) -> list[Array]:
    """A copy of each layer's array, in this precision."""
    return [finite_array(array, f"{name}[{l}]", dtype).copy() for l, array in enumerate(arrays)]


def check_shapes(weights: list[Array], biases: list[Array]) -> None:
    """Raise a `ValueError` unless each layer takes as many inputs as the one before gives."""
    if not weights or len(weights) != len(biases):
        raise ValueError(
            "A network needs one weight matrix and one bias vector for each layer, but got "
            f"{len(weights)} and {len(biases)}."
        )
    for l, (W, b) in enumerate(zip(weights, biases, strict=True)):
        if W.ndim != 2 or W.size == 0:
            raise ValueError(f"weights[{l}] has shape {W.shape}, but must be (n_out, n_in).")
        if l > 0 and W.shape[1] != len(weights[l - 1]):
            raise ValueError(
                f"weights[{l}] has shape {W.shape}, which does not follow weights[{l - 1}] of "
                f"shape {weights[l - 1].shape}. Each matrix is (n_out, n_in): is one transposed?"
            )
        if b.shape != (len(W),):
            raise ValueError(
                f"biases[{l}] has shape {b.shape}, but weights[{l}] has shape {W.shape}, which is "
                f"(n_out, n_in), so it must be ({len(W)},)."
            )
