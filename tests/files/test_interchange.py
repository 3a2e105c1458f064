"""Converted networks give the outputs of the library that they came from or went to."""

import doctest
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nncourse as nc
from nncourse import interchange
from nncourse.activations import leaky_relu_with
from nncourse.interchange import from_sklearn, from_torch, to_torch

pytestmark = pytest.mark.filterwarnings("ignore:Stochastic Optimizer")

X = np.random.default_rng(0).normal(size=(40, 3))


@pytest.fixture
def mlp():
    return pytest.importorskip("sklearn.neural_network")


@pytest.fixture
def torch():
    torch = pytest.importorskip("torch")
    torch.manual_seed(0)
    return torch


def fitted(kind, X, y, **settings):
    model = kind(hidden_layer_sizes=[5, 4], max_iter=5, learning_rate_init=0.1, random_state=0)
    return model.set_params(**settings).fit(X, y)


@pytest.mark.parametrize("activation", ["relu", "tanh", "logistic", "identity"])
@pytest.mark.parametrize(
    "y",
    [np.where(X[:, 0] > 0, "yes", "no"), 10 * X.argmax(axis=1) - 1, (X > 0).astype(int)],
    ids=["two classes", "three classes", "multilabel"],
)
def test_classifier(mlp, activation, y):
    model = fitted(mlp.MLPClassifier, X, y, activation=activation)
    net = from_sklearn(model)
    assert_allclose(net(X), model.predict_proba(X)[:, -net.sizes[-1] :], atol=1e-12)
    assert_array_equal(net.predict(X), model.predict(X))


@pytest.mark.parametrize("y", [X[:, 0], X[:, :2]])
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_regressor(mlp, y, dtype):
    model = fitted(mlp.MLPRegressor, X.astype(dtype), y)
    net = from_sklearn(model)
    assert net.dtype == dtype
    assert_allclose(net.predict(X), model.predict(X), atol=1e-5)


def test_column_names_are_kept(mlp):
    table = pytest.importorskip("pandas").DataFrame(X, columns=["a", "b", "c"])
    assert from_sklearn(fitted(mlp.MLPRegressor, table, X[:, 0])).feature_names == ["a", "b", "c"]


def test_other_scikit_learn_models_are_refused(mlp):
    from sklearn.pipeline import make_pipeline

    with pytest.raises(ValueError, match="fit first"):
        from_sklearn(mlp.MLPRegressor())
    with pytest.raises(TypeError, match="not Pipeline"):
        from_sklearn(make_pipeline(mlp.MLPRegressor()))


def test_a_poisson_regressor_is_refused(mlp):
    pytest.importorskip("sklearn", minversion="1.7")
    with pytest.raises(ValueError, match="poisson"):
        from_sklearn(fitted(mlp.MLPRegressor, X, abs(X[:, 0]), loss="poisson"))


@pytest.mark.parametrize("output", ["identity", "sigmoid", "softmax"])
@pytest.mark.parametrize(("dtype", "tolerance"), [("float32", 1e-5), ("float64", 1e-13)])
def test_to_torch_and_back(torch, output, dtype, tolerance):
    hidden = ["relu", leaky_relu_with(0.3), "gelu", "identity", "tanh", "sigmoid"]
    net = nc.Network.random([3, *[6] * 6, 2], hidden, output, dtype=dtype, bias_scale=0.5)
    model = to_torch(net)
    assert_allclose(model(torch.tensor(X.astype(dtype))).detach(), net(X), atol=tolerance)
    assert_array_equal(from_torch(model)(X), net(X), strict=True)


def test_the_copy_trains_alone_and_draws_no_random_numbers(torch):
    net = nc.Network.random([3, 4, 1])
    before, state = net(X), torch.get_rng_state()
    model = to_torch(net)
    back = from_torch(model)
    assert torch.equal(torch.get_rng_state(), state)
    model(torch.tensor(X)).sum().backward()
    for parameter in model.parameters():
        parameter.data -= parameter.grad
    assert_array_equal(net(X), before)
    assert_array_equal(back(X), before)


def test_from_torch_as_people_write_it(torch):
    nn = torch.nn
    shared = nn.LeakyReLU(0.2)
    block = nn.Sequential(nn.Linear(3, 5, bias=False), nn.Dropout(), shared)
    model = nn.Sequential(nn.Flatten(), block, nn.Linear(5, 4), shared, nn.Linear(4, 4))
    model.append(nn.Linear(4, 3))
    net = from_torch(model, output="softmax", classes=["a", "b", "c"])
    assert model.training
    expected = model.eval()(torch.tensor(X).float()).softmax(dim=1).detach()
    assert_allclose(net(X), expected, atol=1e-6)
    assert net.classes.tolist() == ["a", "b", "c"]
    assert from_torch(model.bfloat16()).dtype == "float32"


@pytest.mark.parametrize(
    ("layers", "message"),
    [
        (lambda nn, a: [a, nn.BatchNorm1d(3), a], r"model\[1\], BatchNorm1d"),
        (lambda nn, a: [nn.Sequential(a, nn.ReLU6()), a], r"model\[0\]\[1\], ReLU6"),
        (lambda nn, a: [a, nn.GELU("tanh"), a], "exact GELU"),
        (lambda nn, a: [a, nn.Softmax(0)], "dim=0"),
        (lambda nn, a: [a, nn.Softmax(1), a], "only come last"),
        (lambda nn, a: [a, nn.ReLU()], r"ReLU\(\): end with"),
        (lambda nn, a: [a, nn.ReLU(), nn.Tanh(), a], r"Tanh\(\): an activation must follow"),
        (lambda nn, a: [nn.ReLU(), a], "must follow a Linear"),
        (lambda nn, a: [nn.Flatten(0), a], "Flatten"),
        (lambda nn, a: [type("Doubled", (nn.Linear,), {})(3, 3)], "Doubled"),
        (lambda nn, a: [], "no Linear layer"),
    ],
)
def test_unsupported_layers_are_named(torch, layers, message):
    with pytest.raises(ValueError, match=message):
        from_torch(torch.nn.Sequential(*layers(torch.nn, torch.nn.Linear(3, 3))))


def test_models_that_could_compute_something_else_are_refused(torch):
    nn = torch.nn

    class Residual(nn.Sequential):
        def forward(self, x):
            return x + super().forward(x)

    with pytest.raises(TypeError, match="not Residual"):
        from_torch(Residual(nn.Linear(3, 3)))
    model = nn.Sequential(nn.Linear(3, 3), nn.Sigmoid())
    with pytest.raises(ValueError, match="cannot be 'softmax'"):
        from_torch(model, output="softmax")
    model[0].register_forward_hook(lambda layer, x, out: 2 * out)
    with pytest.raises(ValueError, match="hook"):
        from_torch(model)
    with pytest.raises(ValueError, match="your own activation 'relu'"):
        to_torch(nc.Network.random([1, 2, 1], nc.Activation(np.sin, name="relu")))


@pytest.mark.parametrize("function", [to_torch, from_torch])
def test_the_examples_that_need_torch(torch, function):
    text = function.__doc__.replace("# doctest: +SKIP", "")
    example = doctest.DocTestParser().get_doctest(text, dict(vars(interchange)), "", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted and not failed


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(ImportError, match="pip install torch"):
        to_torch(nc.Network.random([1, 1]))


def test_importing_loads_neither_library():
    code = "import sys, nncourse.interchange; assert not {'torch', 'sklearn'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_weights_and_activations_assigned_by_hand_reach_pytorch(torch):
    net = nc.Network.random([1, 2, 1], dtype="float32")
    net.weights[0], net.biases[1], net.activation_functions[0] = [[1], [-1]], np.ones(1), "tanh"
    outputs = to_torch(net)(torch.tensor([[0.5]])).detach()
    np.testing.assert_allclose(outputs, net([0.5]), rtol=1e-6)
    net.weights[1] = np.ones((1, 3))
    with pytest.raises(ValueError, match="does not follow"):
        to_torch(net)


def test_names_and_classes_survive_a_visit_to_pytorch(torch):
    names = {"feature_names": ["a"], "target_names": ["is_y", "is_n"], "classes": ["y", "n"]}
    model = to_torch(nc.Network([[[1], [2]]], [[0, 0]], output="softmax", **names))
    for net in (from_torch(model), from_torch(model[:-1], "softmax")):
        assert {name: list(getattr(net, name)) for name in names} == names
    assert from_torch(model[:-1], feature_names=["b"]).feature_names == ["b"]
