"""Drills on how a network learns."""

import numpy as np

from nncourse.drills.dice import Dice
from nncourse.drills.drill import drill
from nncourse.drills.question import Question
from nncourse.drills.tex import dot, tex, times, total


@drill("cross-entropy", chapter=9, title="A cross-entropy")
def cross_entropy(dice: Dice) -> Question:
    p = np.array([dice.whole(1, 9), dice.whole(1, 9)]) / 10
    y = np.array(dice.pick([(0, 1), (1, 0), (0, 0)]))
    p_true = np.where(y == 1, p, 1 - p)
    losses = -np.log(p_true)
    return Question(
        f"""For two samples, a network gives class 1 the probabilities ${tex(p[0])}$ and
        ${tex(p[1])}$. Their true classes are ${y[0]}$ and ${y[1]}$.
        What is the mean cross-entropy?""",
        answer=losses.mean(),
        working=rf"""Class 0 has the probability $1 - p$. So the true classes get ${tex(p_true[0])}$
        and ${tex(p_true[1])}$.

        The losses are $-\log {tex(p_true[0])} \approx {losses[0]:.3f}$ and
        $-\log {tex(p_true[1])} \approx {losses[1]:.3f}$, and their mean is about
        ${losses.mean():.3f}$.""",
        slips={
            "That is the sum. The loss is the mean over the samples.": losses.sum(),
            "Where the true class is 0, its probability is $1 - p$.": -np.log(p).mean(),
            "Use the natural logarithm, not base 10.": -np.log10(p_true).mean(),
            "A loss is never negative. Take minus the logarithm.": -losses.mean(),
        },
    )


@drill("gradient-step", chapter=9, title="A gradient step")
def gradient_step(dice: Dice) -> Question:
    w, b, x, y = dice.signed(3), dice.signed(3), dice.signed(3), dice.signed(6)
    eta = dice.pick([0.1, 0.05])
    error = w * x + b - y
    theta, gradient = np.array([w, b]), 2 * error * np.array([x, 1])
    new = theta - eta * gradient
    return Question(
        rf"""The model $\hat y = wx + b$ has $w = {w}$ and $b = {b}$. Its loss is $(\hat y - y)^2$
        on the one sample $x = {x}$, $y = {y}$. Take one step of gradient descent with
        $\eta = {eta}$. What are the new $w$ and $b$?""",
        answer=new,
        working=rf"""The prediction is $\hat y = {dot([w], [x], b)} = {w * x + b}$, so
        $\hat y - y = {error}$.

        The derivative for $w$ is $2(\hat y - y)x = {gradient[0]}$, and that for $b$ is
        $2(\hat y - y) = {gradient[1]}$.

        Step against them: $w = {total(w, times(-eta, gradient[0]))} = {tex(new[0])}$ and
        $b = {total(b, times(-eta, gradient[1]))} = {tex(new[1])}$.""",
        slips={
            "You stepped uphill. Subtract the gradient.": theta + eta * gradient,
            "The derivative of a square has a factor of 2.": theta - eta * gradient / 2,
            "Multiply the gradient by the learning rate.": theta - gradient,
            "The derivative for $w$ has a factor of $x$.": theta - eta * 2 * error,
        },
    )


@drill("backward-pass", chapter=10, title="A backward pass")
def backward_pass(dice: Dice) -> Question | None:
    w1, b1, w2 = dice.array(3, 2), dice.array(3, 2), dice.array(3, 2)
    x, y = dice.pick([-3, -2, 3, 4]), dice.signed(6)
    z = w1 * x + b1
    a, slopes = np.maximum(z, 0), (z > 0).astype(int)
    error = w2 @ a - y
    if z[0] * z[1] >= 0 or abs(error) > 5:  # one unit must be on, and the other off
        return None
    delta = 2 * error * w2 * slopes
    return Question(
        rf"""A 1-2-1 network has two ReLU units, with weights ${tex(w1)}$ and biases ${tex(b1)}$.
        Its identity output has weights ${tex(w2)}$ and a bias of 0. The loss is $(\hat y - y)^2$ on
        the one sample $x = {x}$, $y = {y}$.

        What are the derivatives of the loss for the two weights in $W^{{(1)}}$?""",
        answer=delta * x,
        working=rf"""Forward: $z^{{(1)}} = {tex(z)}$, so $a^{{(1)}} = {tex(a)}$ and
        $\hat y = {dot(w2, a)} = {w2 @ a}$.

        The output's error signal is $\delta^{{(2)}} = 2(\hat y - y) = {2 * error}$.

        Go back through the output's weights, then through the ReLU's slopes:
        $\delta^{{(1)}} = {tex(2 * error * w2)} \odot {tex(slopes)} = {tex(delta)}$.

        A weight's derivative is its unit's error signal times its input, $x = {x}$. That gives
        ${tex(delta * x)}$.""",
        slips={
            "A unit that is off has slope 0, so no error signal passes it.": 2 * error * w2 * x,
            "Those are the error signals. Multiply each by the weight's input.": delta,
            "The derivative of a square has a factor of 2.": delta * x / 2,
            "Multiply by the output's weights on the way back.": 2 * error * slopes * x,
            r"The error signal starts from $\hat y - y$, not $y - \hat y$.": -delta * x,
        },
    )


@drill("momentum-step", chapter=11, title="A step with momentum")
def momentum_step(dice: Dice) -> Question:
    theta, v, G = dice.signed(5), dice.signed(6), dice.signed(6)
    eta, mu = dice.pick([0.1, 0.2, 0.5]), dice.pick([0.5, 0.8, 0.9])
    velocity = mu * v + G
    new = theta - eta * velocity
    return Question(
        rf"""A parameter is $\theta = {theta}$, with velocity $v = {v}$. Its gradient is now
        $G = {G}$. Take one step of momentum, with $\mu = {mu}$ and $\eta = {eta}$.
        What is the new $\theta$?""",
        answer=new,
        working=rf"""First update the velocity: $\mu v + G = {dot([mu], [v], G)} = {tex(velocity)}$.

        Then step against the new velocity:
        $\theta - \eta v = {total(theta, times(-eta, velocity))} = {tex(new)}$.""",
        slips={
            "That is plain gradient descent. Step against the velocity.": theta - eta * G,
            "Update the velocity before you step.": theta - eta * v,
            "You stepped along the velocity. Subtract it.": theta + eta * velocity,
            r"Only the share $\mu$ of the old velocity survives.": theta - eta * (v + G),
        },
    )
