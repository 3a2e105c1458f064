"""Convert networks from scikit-learn, and to and from PyTorch, with the same outputs.

Neither library is imported until a function here needs it. Weights are always copied, so training
one side leaves the other as it was.
"""

from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any

from numpy.typing import ArrayLike

from nncourse.activations import Activation, ActivationLike, leaky_relu_with
from nncourse.network import Network
from nncourse.support.arrays import Array

_TORCH_LAYERS = {
    "relu": "ReLU",
    "leaky_relu": "LeakyReLU",
    "sigmoid": "Sigmoid",
    "tanh": "Tanh",
    "gelu": "GELU",
    "identity": "Identity",
    "softmax": "Softmax",
}


def from_sklearn(model: Any) -> Network:
    """The network inside a fitted scikit-learn MLP.

    Parameters
    ----------
    model
        An ``MLPClassifier`` or ``MLPRegressor``. Its classes and column names are kept.

    Returns
    -------
    Network
        Its `predict` matches the model's. For a classifier, calling it gives ``predict_proba``;
        with two classes there is a single output, the probability of the second.

    Examples
    --------
    >>> from sklearn.neural_network import MLPClassifier
    >>> model = MLPClassifier([4], solver="lbfgs", random_state=0).fit([[0], [1]], ["no", "yes"])
    >>> from_sklearn(model)
    Network(1-4-1, relu, sigmoid output, 13 parameters)
    """
    mlp = _require("sklearn.neural_network", "scikit-learn")
    if not isinstance(model, mlp.MLPClassifier | mlp.MLPRegressor):
        raise TypeError(
            f"Expected an MLPClassifier or MLPRegressor, not {type(model).__name__}. From a "
            "pipeline, pass pipeline[-1] and give the network pipeline[:-1].transform(X)."
        )
    if not hasattr(model, "coefs_"):
        raise ValueError(f"This {type(model).__name__} has no weights yet. Call its fit first.")
    hidden, output = (
        "sigmoid" if name == "logistic" else name
        for name in (model.activation, model.out_activation_)
    )
    if output not in ("identity", "sigmoid", "softmax"):
        raise ValueError(f"Cannot convert the {output!r} output that loss={model.loss!r} gives.")
    has_classes = output == "softmax" or (output == "sigmoid" and model.n_outputs_ == 1)
    return Network(
        [W.T for W in model.coefs_],  # scikit-learn stores (n_in, n_out)
        model.intercepts_,
        hidden,
        output,
        classes=model.classes_ if has_classes else None,
        feature_names=getattr(model, "feature_names_in_", None),
    )


def to_torch(net: Network) -> Any:
    """A ``torch.nn.Sequential`` that computes what the network does, in the same precision.

    A classifier ends in a ``Sigmoid`` or ``Softmax`` layer. PyTorch's losses expect logits, so
    train ``model[:-1]``, which shares its weights. Column names and classes are kept as
    attributes of the first and last ``Linear`` layers, where `from_torch` finds them again.

    Examples
    --------
    >>> to_torch(Network.random([2, 3, 1]))  # doctest: +SKIP
    Sequential(
      (0): Linear(in_features=2, out_features=3, bias=True)
      (1): ReLU()
      (2): Linear(in_features=3, out_features=1, bias=True)
    )
    """
    torch = _require("torch", "torch")
    net = net.copy()  # checks and converts weights that were assigned by hand
    nn, layers = torch.nn, []
    for l, (W, b) in enumerate(zip(net.weights, net.biases, strict=True)):
        # On the "meta" device, a new layer draws no random numbers and so disturbs no seeded run.
        linear = nn.Linear(W.shape[1], W.shape[0], device="meta")
        linear.weight, linear.bias = (nn.Parameter(torch.from_numpy(a.copy())) for a in (W, b))
        layers.append(linear)
        if l < len(net.activation_functions):
            layers.append(_torch_activation(net.activation_functions[l], nn))
    layers[0].feature_names = net.feature_names
    layers[-1].target_names = net.target_names
    layers[-1].classes = None if net.classes is None else net.classes.tolist()
    if net.output != "identity":
        layers.append(nn.Softmax(dim=-1) if net.output == "softmax" else nn.Sigmoid())
    return nn.Sequential(*layers)


def from_torch(
    model: Any,
    output: str | None = None,
    classes: ArrayLike | None = None,
    feature_names: Sequence[str] | None = None,
) -> Network:
    """The network that a ``torch.nn.Sequential`` computes in evaluation mode.

    Parameters
    ----------
    model
        ``Linear`` layers with at most one ``ReLU``, ``LeakyReLU``, ``Sigmoid``, ``Tanh`` or
        ``GELU`` between each two, and perhaps a final ``Sigmoid`` or ``Softmax``. Nested
        ``Sequential``, ``Identity``, ``Dropout`` and ``Flatten`` layers are passed through.
    output
        "sigmoid" or "softmax", to make a classifier of a model that returns logits.
    classes
        The label that each class stands for.
    feature_names
        The columns that a table of inputs must have.

    Examples
    --------
    >>> from torch import nn  # doctest: +SKIP
    >>> from_torch(nn.Sequential(nn.Linear(2, 3), nn.Tanh(), nn.Linear(3, 1)))  # doctest: +SKIP
    Network(2-3-1, tanh, identity output, 13 parameters)
    """
    nn = _require("torch", "torch").nn
    if not _is_sequential(model, nn):
        raise TypeError(
            f"Expected a torch.nn.Sequential, not {type(model).__name__}. Put its layers in one, "
            "in the order in which its forward method calls them."
        )
    linears = []
    after: list[tuple[str, ActivationLike]] = []  # what follows each Linear layer, and where
    for place, layer in _layers(model, "model", nn):
        if type(layer) is nn.Linear:
            linears.append(layer)
            after.append((place, "identity"))
            continue
        g = _our_activation(layer, place, nn)
        if not after or after[-1][1] != "identity":
            raise ValueError(f"Cannot convert {place}: an activation must follow a Linear layer.")
        after[-1] = (place, g)
    if not after:
        raise ValueError("Cannot convert a model that has no Linear layer.")

    *hidden, (last_place, last) = after
    for place, g in hidden:
        if g == "softmax":
            raise ValueError(f"Cannot convert {place}: a softmax can only come last.")
    if last not in ("identity", "sigmoid", "softmax"):
        raise ValueError(f"Cannot convert {last_place}: end with Linear, Sigmoid or Softmax.")
    if output and last not in ("identity", output):
        raise ValueError(f"The model ends with {last_place}, so its output cannot be {output!r}.")
    output = output or str(last)
    if classes is None and output != "identity":
        classes = getattr(linears[-1], "classes", None)
    if feature_names is None:
        feature_names = getattr(linears[0], "feature_names", None)
    return Network(
        [_array(layer.weight) for layer in linears],
        [_bias(layer) for layer in linears],
        [g for _, g in hidden],
        output,
        classes=classes,
        feature_names=feature_names,
        target_names=getattr(linears[-1], "target_names", None),
    )


def _require(module: str, package: str) -> Any:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise ImportError(f"This conversion needs {package}: pip install {package}") from error


def _torch_activation(g: Activation, nn: Any) -> Any:
    if not g.built_in:
        raise ValueError(f"Cannot convert your own activation {g.name!r} to a PyTorch layer.")
    layer = getattr(nn, _TORCH_LAYERS[g.name])
    return layer(g.negative_slope) if g.name == "leaky_relu" else layer()


def _our_activation(layer: Any, place: str, nn: Any) -> ActivationLike:
    # Types must match exactly, because a subclass may compute anything.
    names = {getattr(nn, theirs): ours for ours, theirs in _TORCH_LAYERS.items()}
    name = names.get(type(layer))
    if name is None:
        known = ", ".join(_TORCH_LAYERS.values())
        raise ValueError(f"Cannot convert {place}. A Network has only Linear, {known}.")
    if name == "gelu" and layer.approximate != "none":
        raise ValueError(f"Cannot convert {place}: a Network has only the exact GELU.")
    if name == "softmax" and layer.dim not in (None, 1, -1):
        raise ValueError(f"Cannot convert {place}: a Network's softmax is over the outputs, dim=1.")
    return leaky_relu_with(layer.negative_slope) if name == "leaky_relu" else name


def _is_sequential(module: Any, nn: Any) -> bool:
    return isinstance(module, nn.Sequential) and type(module).forward is nn.Sequential.forward


def _layers(module: Any, path: str, nn: Any) -> Iterator[tuple[str, Any]]:
    """The layers that change a batch of rows, each with a description of where it is."""
    place = f"{path}, {type(module).__name__}({module.extra_repr()})"
    if module._forward_hooks or module._forward_pre_hooks:
        raise ValueError(f"Cannot convert {place}: it has a hook, which may change its output.")
    keeps_rows = type(module) is nn.Flatten and (module.start_dim, module.end_dim) == (1, -1)
    if _is_sequential(module, nn):
        for i, layer in enumerate(module):
            yield from _layers(layer, f"{path}[{i}]", nn)
    elif not keeps_rows and type(module) not in (nn.Identity, nn.Dropout):
        yield place, module


def _bias(linear: Any) -> ArrayLike:
    return [0.0] * len(linear.weight) if linear.bias is None else _array(linear.bias)


def _array(parameter: Any) -> Array:
    values = parameter.detach().cpu()
    array: Array = (values.float() if values.element_size() < 4 else values).numpy()
    return array
