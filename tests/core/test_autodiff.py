"""The engine of chapter 14, against HIPS autograd and against the hand-written backward pass."""

import autograd
import autograd.numpy as anp
import numpy as np
import pytest

import nncourse as nc
from nncourse.autodiff import Tensor, cross_entropy, gradients

BROADCASTS = [[(3,), (3,)], [(2, 3), (3,)], [(3, 1), (1, 4)], [(), (2, 2)], [(3, 1), (2, 3, 4)]]
M = np.arange(6.0).reshape(2, 3)

# A name, our expression, autograd's if it is written differently, and the inputs' shapes.
CASES = [
    *[("add", lambda a, b: a + b, None, shapes) for shapes in BROADCASTS],
    *[("subtract", lambda a, b: a - b, None, shapes) for shapes in BROADCASTS],
    *[("multiply", lambda a, b: a * b, None, shapes) for shapes in BROADCASTS],
    ("matmul", lambda a, b: a @ b.T, None, [(2, 3), (4, 3)]),
    ("constants on the left", lambda a: 1 + (M - M * a) @ (M.T @ -a), None, [(2, 3)]),
    ("used twice", lambda a: (a + a) * a + a, None, [(3,)]),
    ("reshape", lambda a: a.T.reshape(2, -1), None, [(3, 4)]),
    ("relu", lambda a: a.relu(), lambda a: anp.maximum(a, 0), [(3, 4)]),
    ("exp", lambda a: a.exp(), anp.exp, [(3, 4)]),
    ("log", lambda a: (a * a).log(), lambda a: anp.log(a * a), [(3, 4)]),
    *[("sum", lambda a, k=k: a.sum(k), None, [(3, 3, 3)]) for k in (None, 0, 1, -1)],
    *[("max", lambda a, k=k: a.max(k), None, [(3, 3, 3)]) for k in (0, 1, -1)],
]


@pytest.mark.parametrize(("name", "ours", "theirs", "shapes"), CASES, ids=[c[0] for c in CASES])
def test_an_operation_agrees_with_autograd(name, ours, theirs, shapes):
    rng, theirs = np.random.default_rng(0), theirs or ours
    arrays = [rng.normal(size=shape) for shape in shapes]
    tensors = [Tensor(array) for array in arrays]
    result = ours(*tensors)
    np.testing.assert_allclose(result.value, theirs(*arrays))

    G = rng.normal(size=result.value.shape)
    expected = autograd.grad(lambda inputs: anp.sum(G * theirs(*inputs)))(arrays)
    for got, wanted in zip(gradients((G * result).sum(), tensors), expected, strict=True):
        assert np.shape(got) == np.shape(wanted)
        np.testing.assert_allclose(got, wanted, rtol=1e-12)


@pytest.mark.parametrize("scale", [1, 1e4])  # the larger would overflow a plain softmax
def test_a_network_agrees_with_backpropagation(scale):
    rng = np.random.default_rng(0)
    X, y = scale * rng.normal(size=(9, 4)), np.arange(9) % 3
    net = nc.Network.random([4, 5, 3], output="softmax", seed=0)
    parameters = W1, W2, b1, b2 = [Tensor(array) for array in (*net.weights, *net.biases)]
    loss = cross_entropy((X @ W1.T + b1).relu() @ W2.T + b2, y)
    by_hand = nc.backprop(net, X, y)
    assert loss.value == pytest.approx(by_hand.loss)
    expected = [*by_hand.weights, *by_hand.biases]
    for got, wanted in zip(gradients(loss, parameters), expected, strict=True):
        np.testing.assert_allclose(got, wanted, atol=1e-12 * scale)


def test_a_long_graph_with_very_many_paths_is_swept_once():
    x = result = Tensor(1.0)
    for _ in range(2000):
        result = (result + result) * 0.5
    assert gradients(result, [x]) == [1]


def test_asking_twice_gives_the_same_and_an_unused_parameter_gets_zeros():
    x, unused = Tensor(3.0), Tensor([1.0, 2.0])
    loss = x * x
    for _ in range(2):
        assert [G.tolist() for G in gradients(loss, [x, unused])] == [6, [0, 0]]


def test_a_tie_for_the_maximum_is_counted_once():
    x = Tensor([2.0, 2.0, 1.0])
    assert gradients(x.max(0), [x])[0].tolist() == [1, 0, 0]


def test_a_vector_in_a_matrix_product_is_refused():
    with pytest.raises(ValueError, match=r"two matrices.*\(2, 3\) and \(3,\)"):
        Tensor(M) @ np.ones(3)


@pytest.mark.parametrize("labels", [[0], [0, 3], [-1, 0], [0.5, 1], [[0], [1]]])
def test_labels_that_do_not_fit_are_refused(labels):
    with pytest.raises(ValueError, match="2 class numbers, each from 0 to 2"):
        cross_entropy(Tensor(M), labels)
