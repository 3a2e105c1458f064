"""The small NumPy package behind the course. Import it as ``import nncourse as nc``.

Rows of X are samples, and ``weights[l]`` has shape (n_out, n_in). The larger tools are imported
on their own: `nncourse.expressivity`, `nncourse.baselines`, `nncourse.demos` and
`nncourse.exercises`.
"""

from nncourse import activations, datasets, losses
from nncourse.activations import Activation, gelu, leaky_relu, relu, sigmoid, softmax, tanh
from nncourse.backpropagation import Gradients, backprop
from nncourse.fitting.divergence import DivergenceError
from nncourse.fitting.gradient_check import GradientCheck, check_gradients
from nncourse.fitting.metrics import accuracy, loss
from nncourse.fitting.runs import Run, train
from nncourse.fitting.trainer import History, Trainer
from nncourse.losses import Loss
from nncourse.network import ForwardPass, Network
from nncourse.neuron import Neuron
from nncourse.optimizers import SGD, Adam, Momentum, Optimizer

__version__ = "0.1.0"  # the site's wheel adds a fingerprint of its contents

__all__ = [
    "SGD",
    "Activation",
    "Adam",
    "DivergenceError",
    "ForwardPass",
    "GradientCheck",
    "Gradients",
    "History",
    "Loss",
    "Momentum",
    "Network",
    "Neuron",
    "Optimizer",
    "Run",
    "Trainer",
    "accuracy",
    "activations",
    "backprop",
    "check_gradients",
    "datasets",
    "gelu",
    "leaky_relu",
    "loss",
    "losses",
    "relu",
    "sigmoid",
    "softmax",
    "tanh",
    "train",
]
