"""Answers close to the line between right and wrong, as changes to a solution.

Each row holds an exercise, a piece of its solution's code, and what stands in that piece's place.
"""

from nncourse import exercises

MERGE_CLOSE = "[k for i, k in enumerate(sorted(knots)) if not {}(k, sorted(knots)[i - 1])]"
BY_MASK = "z = z.copy()\n    z[z < {0}] = {0}\n    return {1}"
NUDGE_AND_RESTORE = """theta[i] += h
        above = f(theta)
        theta[i] -= 2 * h
        gradient[i] = (above - f(theta)) / (2 * h)
        theta[i] += h"""
BY_SIGN = """result, up = np.empty_like(z), z >= 0
    result[up] = 1 / (1 + np.exp(-z[up]))
    result[~up] = np.exp(z[~up]) / (1 + np.exp(z[~up]))
    return result"""
SIGMOID = "return 1 / (1 + np.exp(-np.maximum(z, -700)))"
DIFFERENCE = "gradient[i] = (f(theta + step) - f(theta - step)) / (2 * h)"
NORMAL = "rng.normal(0, np.sqrt(2 / n_in), size=(n_out, n_in))"
SCALED = "(X - mean) / np.where(varies, spread, 1)"

WRONG = [
    ("standardise", SCALED, "(X - mean) / spread if spread.all() else X - mean"),
    ("standardise", SCALED, "(X - mean) / (spread + 1e-8)"),
    ("standardise", SCALED, "np.where(varies, (X - mean) / spread, 0)"),
    ("standardise", "where(varies", "where(spread != 0"),
    ("adam-step", "np.sqrt(s_hat) + 1e-8", "(s_hat + 1e-8) ** 0.5"),
    ("adam-step", "np.sqrt(s_hat) + 1e-8", "np.maximum(np.sqrt(s_hat), 1e-8)"),
    ("adam-step", "1e-8", "1e-7"),
    ("boosting-step", "np.argmin(errors)", "abs(residual - (betas * H).T).sum(axis=1).argmin()"),
    ("boosting-step", "np.argmin(errors)", "abs(residual - (betas * H).T).max(axis=1).argmin()"),
    ("initialise", NORMAL, "rng.uniform(-1, 1, (n_out, n_in)) * np.sqrt(6 / n_in)"),
    ("initialise", NORMAL, "rng.choice([-1, 1], (n_out, n_in)) * np.sqrt(2 / n_in)"),
    ("initialise", "2 / n_in", "2 / (n_in + 1)"),
    ("minibatches", "rng.permutation(n)", "np.roll(np.arange(n), rng.integers(1, n))"),
    ("add-knots", "np.unique(knots)", MERGE_CLOSE.format("np.isclose")),
    ("add-knots", "np.unique(knots)", "sorted({round(p, 6) for p in knots})"),
    ("add-knots", "np.unique(knots)", "sorted({round(p, 9) for p in knots})"),
    ("add-knots", "np.unique(knots)", "np.unique(np.float32(knots))"),
    ("add-knots", "append(t[i]", "append(abs(t[i])"),
    ("sigmoid", SIGMOID, BY_MASK.format(-700, "1 / (1 + np.exp(-z))")),
    ("sigmoid", "z, -700", "z, -15"),
    ("count-patterns", "np.unique(on, axis=0)", "set(on @ 2 ** np.arange(on.shape[1]))"),
    ("softmax", "E / E.sum(axis=1, keepdims=True)", "(E / E.sum(axis=1)[:, None]).round(6)"),
    ("cross-entropy", "np.mean(log_p[", "np.mean(np.log(np.exp(log_p) + 1e-12)["),
    ("numerical-gradient", DIFFERENCE, NUDGE_AND_RESTORE.removesuffix("theta[i] += h")),
]

RIGHT = [
    ("numerical-gradient", DIFFERENCE, NUDGE_AND_RESTORE),
    ("relu", "return np.maximum(z, 0)", BY_MASK.format(0, "z")),
    ("relu", "np.maximum(z, 0)", "((z + abs(z)) / 2).tolist()"),
    ("relu", "np.maximum(z, 0)", "np.vectorize(lambda v: max(v, 0.0))(z)"),
    ("sigmoid", SIGMOID, BY_SIGN),
    ("sigmoid", SIGMOID, "return np.exp(-np.logaddexp(0, -z))"),
    ("sigmoid", "np.maximum(z, -700)", "np.clip(z, -30, 30)"),
    ("layer", "A @ W.T + b", "np.float32(A) @ np.float32(W.T) + np.float32(b)"),
    ("softmax", "return E / E.sum(axis=1, keepdims=True)", "return np.float32(E.T / E.sum(1)).T"),
    ("standardise", "where(varies", "where(spread > 1e-12"),
    ("add-knots", "np.unique(knots)", MERGE_CLOSE.format("(lambda a, b: abs(a - b) < 1e-12)")),
    ("add-knots", "left * right < 0", "left * right <= 0 and left != right"),
    ("count-regions", "    middles =", "    return len(u) - 1\n    middles ="),
    ("sawtooth", "2 * relu(a) - 4 * relu(a - 0.5)", "1 - abs(2 * a - 1)"),
    ("fit-coefficients", "np.linalg.lstsq(H, y)[0]", "np.linalg.pinv(H.T @ H) @ H.T @ y"),
    ("refit-last-layer", "np.linalg.lstsq(H, y)[0]", "np.linalg.pinv(H.T @ H) @ H.T @ y"),
    (
        "linear-probe",
        "np.linalg.lstsq(train, Y)[0]",
        "np.linalg.inv(train.T @ train) @ train.T @ Y",
    ),
    ("output-error", "softmax(Z)", "np.exp(Z - np.logaddexp.reduce(Z, axis=1)[:, None])"),
    ("neuron-gradient", "a * (1 - a)", "np.exp(-z) / (1 + np.exp(-z)) ** 2"),
    ("adam-step", "0.001 *", "(1 - 0.999) *"),
    ("width-for-accuracy", "length * math.sqrt(", "np.sqrt(length**2 * "),
    ("width-to-match-depth", "pieces - 1", "np.prod(np.array(widths) + 1) - 1"),
    ("count-parameters", "return total", "return np.dot(np.add(sizes[:-1], 1), sizes[1:])"),
    ("initialise", NORMAL, "rng.standard_normal((n_out, n_in), np.float32) * (2 / n_in) ** 0.5"),
    ("minibatches", "order[i : i + batch_size]", "np.sort(order[i : i + batch_size])"),
]


def source(name, old, new):
    return exercises.Mistake(old, new, "").apply(exercises.get(name).solution)
