"""A second right answer to every exercise, written differently from its solution.

Where the package can do the job, the answer calls it, so the two are checked against each other.
"""

import itertools
import math

import numpy as np

import nncourse as nc
from nncourse import autodiff
from nncourse import expressivity as ex


def flatten_images(images):
    return [[pixel * 0.0625 for row in image for pixel in row] for image in images]


def fires(x, w, threshold):
    return 0 if x.dot(w) < threshold else 1


def accuracy(scores, labels):
    return sum(row[c] == max(row) for row, c in zip(scores, labels, strict=True)) / len(labels)


def bump_basis(x, centres, width):
    return [[math.exp(-0.5 * (v - c) ** 2 / width**2) for c in centres] for v in x]


def fit_coefficients(H, y):
    return np.linalg.inv(H.T @ H) @ H.T @ y


def boosting_step(H, residual):
    j = np.argmax(np.abs(residual @ H) / np.linalg.norm(H, axis=0))
    beta = np.linalg.lstsq(H[:, [j]], residual)[0][0]
    return [j, beta, list(residual - beta * H.T[j])]


def sigmoid(z):
    return ((1 + np.tanh(z / 2)) / 2).astype(np.float32)


def neuron_output(X, w, b):
    return nc.Neuron(w, b)(X)


def absorb_bias(X, w, b):
    return np.insert(X, 0, 1, axis=1), [b, *w]


def boundary_height(x1, w, b):
    return np.polyval([-w[0] / w[1], -b / w[1]], x1)


def relu(z):
    return (z * (z > 0)).tolist()


def find_knots(w, b):
    return sorted(-bias / weight for weight, bias in zip(w, b, strict=True) if weight)


def sum_of_relus(x, w, b, beta):
    return sum(beta[j] * np.clip(w[j] * x + b[j], 0, None) for j in range(len(w)))


def collapse(w, b, beta, beta_0):
    at_0, at_1 = (beta_0 + np.sum(beta * (w * x + b)) for x in (0, 1))
    return np.array([at_1 - at_0, at_0])


def pre_activations(A, W, b):
    return [W @ a + b for a in A]


def forward_pass(X, weights, biases):
    Zs, As = [], [X]
    for W, b in zip(weights, biases, strict=True):
        Zs.append(np.array(pre_activations(As[-1], W, b)))
        As.append(np.array(relu(Zs[-1])))
    return tuple(Zs), (*As[:-1], Zs[-1])


def refit_last_layer(X, y, weights, biases):
    H = nc.Network(weights, biases).features(X)
    beta = np.linalg.pinv(H - H.mean(axis=0)) @ (y - y.mean())
    return beta, y.mean() - H.mean(axis=0) @ beta


def xor_network():
    one_unit_a_corner = [[1, -1, -1], [-1, 1, -1], [-1, -1, 1], [1, 1, 1]]
    return [one_unit_a_corner, [[1, 1, 1, 1]]], [[0, 0, 0, -2], [0]]


def count_pieces(w, b, beta, low, high):
    return ex.count_pieces(nc.Network([w[:, None], [beta]], [b, [0]]), [(low, high)])


def join_the_dots(x, y):
    return np.linalg.solve(np.maximum(x[1:, None] - x[:-1], 0), y[1:] - y[0])


def width_needed(curvature, length, tolerance):
    return next(M for M in itertools.count(1) if curvature / 8 * (length / M) ** 2 <= tolerance)


def fold(x, times):
    return ex.sawtooth(times)(x).ravel() if times else x


def merge_layers(W1, b1, W2, b2):
    both = W2 @ np.column_stack([W1, b1])
    return both[:, :-1], both[:, -1] + b2


def add_knots(t, Z):
    i, j = np.nonzero(np.sign(Z[:-1]) * np.sign(Z[1:]) == -1)
    slopes = (Z[i + 1, j] - Z[i, j]) / (t[i + 1] - t[i])
    return sorted({*t, *(t[i] - Z[i, j] / slopes)})


def width_to_match(widths):
    return float(ex.upper_bound(1, widths) - 1)


def count_parameters(sizes):
    return ex.count_parameters(sizes)


def most_regions(d, width):
    return ex.zaslavsky(d, width)


def count_patterns(X, weights, biases):
    hidden = forward_pass(X, weights, biases)[1][1:-1]
    return len({tuple(a > 0 for A in hidden for a in A[i]) for i in range(len(X))})


def count_regions(start, end, weights, biases):
    t = [0.0, 1.0]
    for l, _ in enumerate(weights[1:]):
        X = np.array([(1 - s) * start + s * end for s in t])
        t = add_knots(np.array(t), forward_pass(X, weights, biases)[0][l])
    return len(t) - 1


def squared_error(predictions, y):
    return np.linalg.norm(predictions - y[:, None]) ** 2 / len(y)


def softmax(Z):
    return np.exp(Z - np.logaddexp.reduce(Z, axis=1)[:, None])


def cross_entropy(Z, labels):
    return nc.losses.cross_entropy(Z, np.eye(Z.shape[1])[labels]).mean()


def descend(gradient, theta, learning_rate, steps):
    theta = theta.copy()
    while steps:
        theta -= gradient(theta) * learning_rate
        steps -= 1
    return theta


def numerical_gradient(f, theta, h):
    gradient = []
    for i, value in enumerate(theta.tolist()):
        theta[i] = value + h
        above = f(theta)
        theta[i] = value - h
        gradient.append((above - f(theta)) / 2 / h)
        theta[i] = value
    return gradient


def neuron_gradient(x, y, w, b):
    net = nc.Network([[w]], [[b]], output="sigmoid")
    gradients = nc.backprop(net, [x], [y], loss="squared_error")
    return gradients.weights[0][0], gradients.biases[0][0]


def output_error(Z, labels):
    P = softmax(Z)
    for row, label in zip(P, labels, strict=True):
        row[label] -= 1
    return P / len(P)


def layer_gradients(delta, A):
    return np.einsum("ni,nj->ij", delta, A), sum(delta)


def backward_pass(X, labels, weights, biases):
    As = forward_pass(X, weights, biases)[1]
    delta, pairs = output_error(As[-1], labels), []
    for W, A in zip(weights[::-1], As[-2::-1], strict=True):
        pairs.insert(0, layer_gradients(delta, A))
        delta = np.where(A > 0, (W.T @ delta.T).T, 0)
    return zip(*pairs, strict=True)


def standardise(X, X_train):
    return nc.datasets.Standardizer(X_train)(X)


def initialise(sizes, rng):
    pairs = list(itertools.pairwise(sizes))
    weights = [rng.standard_normal(pair).T / (pair[0] / 2) ** 0.5 for pair in pairs]
    return weights, [[0] * n_out for _, n_out in pairs]


def minibatches(n, batch_size, rng):
    order = np.argsort(rng.random(n)).tolist()
    while order:
        yield order[:batch_size]
        del order[:batch_size]


def adam_step(theta, gradient, m, v, t, learning_rate):
    m, v = m + (gradient - m) / 10, v + (gradient * gradient - v) / 1000
    size = learning_rate / (1 - 0.9**t) / ((v / (1 - 0.999**t)) ** 0.5 + 1e-8)
    return theta - size * m, m, v


def train_epoch(X, labels, weights, biases, batches, learning_rate):
    layers = [[np.array(P, dtype=float) for P in group] for group in (weights, biases)]
    for rows in batches:
        dWs, dbs = backward_pass(X[rows], labels[rows], *layers)
        for P, dP in zip([*layers[0], *layers[1]], [*dWs, *dbs], strict=True):
            P -= learning_rate * dP
    return layers


def train_on_penguins(X, labels, rng):
    layers = initialise([4, 6, 5, 3], rng)
    for _ in range(12):
        batches = minibatches(len(X), 24, rng)
        layers = train_epoch(standardise(X, X), labels, *layers, batches, 0.2)
    return layers


def weight_decay(weights, strength):
    flat = np.concatenate([W.ravel() for W in weights])
    return 0.5 * strength * flat @ flat, (W * strength for W in weights)


def early_stopping(losses, patience):
    waited, seen = 0, []
    for loss in losses:
        waited = 0 if loss < min(seen, default=math.inf) else waited + 1
        seen.append(loss)
        if waited == patience:
            break
    return np.argmin(seen)


def smallest_fit(H, y):
    return np.linalg.pinv(H) @ y


def penguin_regions(X, labels, rng):
    weights, biases = train_on_penguins(X, labels, rng)
    averages = standardise(np.array([X[labels == c].mean(axis=0) for c in range(3)]), X)
    paths = itertools.combinations(averages, 2)
    return weights, biases, np.array([count_regions(*path, weights, biases) for path in paths])


def linear_probe(H_train, labels_train, H_test, labels_test):
    centre, Y = H_train.mean(axis=0), 1.0 * (labels_train[:, None] == np.unique(labels_train))
    scores = (H_test - centre) @ np.linalg.pinv(H_train - centre) @ Y + Y.mean(axis=0)
    return accuracy(scores, labels_test)


def convolve(image, kernel):
    return np.tensordot(np.lib.stride_tricks.sliding_window_view(image, kernel.shape), kernel)


def residual_block(A, W1, b1, W2, b2):
    return nc.Network([W1, W2], [b1, b2])(A) + A


def attention(Q, K, V):
    return [np.average(V, axis=0, weights=nc.softmax([K @ q / len(q) ** 0.5])[0]) for q in Q]


def unbroadcast(G, shape):
    size = int(np.prod(shape))
    origins = np.broadcast_to(np.arange(size).reshape(shape), G.shape)
    return np.bincount(origins.ravel(), G.ravel(), size).reshape(shape)


def add_rule(G, A, B):
    return [unbroadcast(G, np.shape(term)) for term in (A, B)]


def multiply_rule(G, A, B):
    return add_rule(B * G, A, B)[0], add_rule(A * G, A, B)[1]


def matmul_rule(G, A, B):
    return np.einsum("ik,jk->ij", G, B), np.einsum("ik,ij->jk", G, A)


def gradients(loss, parameters):
    totals = [np.zeros(parameter.value.shape) for parameter in parameters]

    def follow_every_path(tensor, G):
        if tensor in parameters:
            totals[parameters.index(tensor)] += G
        shares = tensor.rule(G, *(source.value for source in tensor.inputs))
        for source, share in zip(tensor.inputs, shares, strict=True):
            follow_every_path(source, share)

    follow_every_path(loss, np.ones(loss.value.shape))
    return totals


def both_gradients(X, labels, weights, biases):
    Ws, bs = list(map(autodiff.Tensor, weights)), list(map(autodiff.Tensor, biases))
    Z = X @ Ws[0].T + bs[0]
    for W, b in zip(Ws[1:], bs[1:], strict=True):
        Z = Z.relu() @ W.T + b
    by_hand = itertools.chain(*backward_pass(X, labels, weights, biases))
    return gradients(autodiff.cross_entropy(Z, labels), Ws + bs), list(by_hand)


def train_model(model, start, X, labels, batches, learning_rate):
    parameters = [autodiff.Tensor(value.copy()) for value in start]
    for rows in batches:
        loss = autodiff.cross_entropy(model(X[rows], parameters), labels[rows])
        for parameter, G in zip(parameters, gradients(loss, parameters), strict=True):
            parameter.value -= learning_rate * G
    return [parameter.value for parameter in parameters]


def nudged_copies(X, labels):
    framed = np.pad(X.reshape(-1, 8, 8), [(0, 0), (1, 1), (1, 1)])
    moves = [(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0)]
    copies = [np.roll(framed, move, axis=(1, 2))[:, 1:9, 1:9] for move in moves]
    return np.vstack(copies).reshape(-1, 64), list(labels) * 5


def train_on_digits(X, labels, weights, biases, epochs, learning_rate, rng):
    batches = [batch for _ in range(epochs) for batch in minibatches(5 * len(X), 32, rng)]
    return train_epoch(*nudged_copies(X, labels), weights, biases, batches, learning_rate)
