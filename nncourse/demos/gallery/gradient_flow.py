"""Chapter 14: gradients flow back through an expression, one backward rule at a time."""

from dataclasses import dataclass

import numpy as np

from nncourse.autodiff import Tensor, gradients
from nncourse.demos import Choice, Demo, Frame, Slider
from nncourse.drawing import FAINT, GREEN, GREY, INK, PAPER, Panel, number
from nncourse.support.arrays import Array

WIDTH, HEIGHT, ROW = 140, 54, 92  # of a box, and from one row of boxes to the next
LEFT, MIDDLE, RIGHT = 85, 180, 275


@dataclass(frozen=True)
class Node:
    """How a tensor is shown. An input has no formula."""

    name: str
    formula: str
    across: float
    row: int

    @property
    def title(self) -> str:
        return f"{self.name} = {self.formula}" if self.formula else self.name

    @property
    def top(self) -> float:
        return 30 + ROW * self.row


Graph = dict[Tensor, Node]  # in the order of computation, so the loss is last
Share = tuple[Tensor, Tensor, Array]  # who sends it, who receives it, and its value


def _used_twice(w: Tensor, x: Tensor) -> Graph:
    u = w * x
    q = u + x
    return {
        u: Node("u", "w × x", LEFT, 1),
        q: Node("q", "u + x", RIGHT, 2),
        u * q: Node("loss", "u × q", LEFT, 3),
    }


def _residual(w: Tensor, x: Tensor) -> Graph:
    z = w * x
    a = z.relu()
    return {
        z: Node("z", "w × x", LEFT, 1),
        a: Node("a", "relu(z)", LEFT, 2),
        a + x: Node("loss", "a + x", RIGHT, 3),
    }


def _array(w: Tensor, x: Tensor) -> Graph:
    z = w * x
    a = z.relu()
    return {
        z: Node("z", "w × x", MIDDLE, 1),
        a: Node("a", "relu(z)", MIDDLE, 2),
        a.sum(): Node("loss", "sum(a)", MIDDLE, 3),
    }


EXPRESSIONS = {"Values used twice": _used_twice, "A residual block": _residual, "An array": _array}


class GradientFlow(Demo):
    title = "Gradients flow back through an expression"
    description = (
        "A graph that leads from w and x, through three operations, to a loss. Each box gives a "
        "value and the gradient that it has received so far. A second panel lists the shares that "
        "each backward rule sends to its inputs."
    )

    expression = Choice("Expression", list(EXPRESSIONS))
    applied = Slider("Rules applied", 0, 3, step=1, value=2)
    w = Slider("Weight w", -3.0, 3.0, step=1.0, value=2.0)
    x = Slider("Input x", -3.0, 3.0, step=1.0, value=3.0)

    def graph(self) -> Graph:
        """The tensors of the chosen expression."""
        w = Tensor(self.w)
        x = Tensor([self.x, 1, -2] if self.expression == "An array" else self.x)
        inputs = {w: Node("w", "", LEFT, 0), x: Node("x", "", RIGHT, 0)}
        return inputs | EXPRESSIONS[self.expression](w, x)

    def draw(self) -> Frame:
        graph = self.graph()
        w, x, *_, loss = graph
        shares = shares_sent(loss, int(self.applied))
        so_far: dict[Tensor, Array] = {loss: np.ones(())}
        for _, receiver, share in shares:
            so_far[receiver] = so_far.get(receiver, 0) + share

        text = f"The loss is {_numbers(loss.value)}. "
        if self.applied == 3:
            text += f"Its gradient is {_numbers(so_far[w])} for w, and {_numbers(so_far[x])} for x."
        else:
            waiting = graph[loss.history()[-1 - int(self.applied)]]
            text += f"The next rule is that of {waiting.title}."
        return Frame([_diagram(graph, shares, so_far), _working(graph, shares, so_far)], text)


def shares_sent(loss: Tensor, n_rules: int) -> list[Share]:
    """What the first few backward rules send to their inputs, in order."""
    senders = loss.history()[::-1][:n_rules]
    shares = []
    for sender, G in zip(senders, gradients(loss, senders), strict=True):
        values = [source.value for source in sender.inputs]
        for receiver, share in zip(sender.inputs, sender.rule(G, *values), strict=True):
            shares.append((sender, receiver, share))
    return shares


def _diagram(graph: Graph, shares: list[Share], so_far: dict[Tensor, Array]) -> Panel:
    panel = Panel("The graph", height=3 * ROW + HEIGHT + 36)
    sent = {(sender, receiver): share for sender, receiver, share in shares}
    for tensor, node in graph.items():
        for source in tensor.inputs:
            above = graph[source]
            lean = 45 * np.sign(node.across - above.across)
            start, end = (above.across + lean, above.top + HEIGHT), (node.across - lean, node.top)
            if (tensor, source) in sent:
                panel.arrow(end, start, GREEN, 2, gap=2)
                beside = ((start[0] + end[0]) / 2 + 9, (start[1] + end[1]) / 2 + 3)
                panel.text(beside, _numbers(sent[tensor, source]), INK, 13, "start", True, True)
            else:
                panel.arrow(start, end, GREY, gap=2)

    for tensor, node in graph.items():
        panel.rectangle((node.across - WIDTH / 2, node.top, WIDTH, HEIGHT), GREY, PAPER)
        gradient = _numbers(so_far[tensor]) if tensor in so_far else "?"
        panel.text((node.across, node.top + 11), node.title, bold=True)
        panel.text((node.across, node.top + 27), f"value {_numbers(tensor.value)}", size=12)
        panel.text((node.across, node.top + 43), f"gradient {gradient}", size=12)
    return panel


def _working(graph: Graph, shares: list[Share], so_far: dict[Tensor, Array]) -> Panel:
    panel = Panel("The backward rules, in order", height=262)
    senders = [tensor for tensor in reversed(graph) if tensor.inputs]
    for place, tensor in enumerate(senders):
        top = 30 + 76 * place
        sent = [(receiver, share) for sender, receiver, share in shares if sender is tensor]
        panel.rectangle((20, top, 320, 68), FAINT)
        heading = f"{place + 1}. {graph[tensor].title}"
        panel.text((30, top + 15), heading, INK if sent else GREY, anchor="start", bold=True)
        lines = ["waits for its turn"]
        if sent:
            parts = [f"{_numbers(share)} to {graph[receiver].name}" for receiver, share in sent]
            lines = [f"has gradient {_numbers(so_far[tensor])}", "sends " + " and ".join(parts)]
        for row, line in enumerate(lines):
            panel.text((46, top + 35 + 18 * row), line, INK if sent else GREY, anchor="start")
    return panel


def _numbers(array: Array) -> str:
    """One number, or several in brackets."""
    text = ", ".join(number(float(entry)) for entry in np.ravel(array))
    return f"({text})" if np.ndim(array) else text
