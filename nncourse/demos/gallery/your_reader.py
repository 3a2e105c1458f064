"""The end of "Your network": the learner's own weights read a digit that they draw."""

import json

import numpy as np

import nncourse as nc
from nncourse.demos import File, Frame, upload
from nncourse.demos.gallery import draw_a_digit

MOST_HIDDEN_LAYERS, MOST_UNITS = 3, 256  # more would not fit in the picture


class YourReader(draw_a_digit.DrawADigit):
    title = "Your network reads your handwriting"

    def __init__(self) -> None:
        super().__init__()
        self.notice = "These weights are random, so the answers are guesses. Train your network."
        self._use(nc.Network.random([64, 64, 10], output="softmax"))

    @upload("Load my_weights.json", ".json", most_bytes=5_000_000)
    def load(self, file: File) -> None:
        try:
            self._use(_read(file.content))
        except ValueError as error:
            self.refuse(f"{file.name} was not loaded. {error}")
        else:
            self.notice = ""

    def refuse(self, reason: str) -> None:
        self.notice = reason

    def hidden(self) -> set[str]:
        return set() if len(self.mistakes) else {"mistake"}

    def draw(self) -> Frame:
        frame = super().draw()
        return Frame(frame.panels, frame.text, self.notice)

    def _use(self, network: nc.Network) -> None:
        self.network = network
        self.mistakes = np.flatnonzero(network(self.X_test).argmax(axis=1) != self.y_test)


def _read(content: bytes) -> nc.Network:
    """The network in a file that the learner's program saved."""
    try:
        saved = json.loads(content)
        weights, biases = ([np.array(a, float) for a in saved[k]] for k in ("weights", "biases"))
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError("It is not a file of weights from my_network.py.") from error
    if not all((np.abs(array) < 1e30).all() for array in weights + biases):
        raise ValueError("Its weights have grown without limit. Lower the learning rate.")
    network = nc.Network(weights, biases, "relu", "softmax")
    pixels, *hidden, digits = network.sizes
    if (pixels, digits) != (64, 10):
        raise ValueError(f"Its network has {pixels} inputs and {digits} outputs, not 64 and 10.")
    if len(hidden) > MOST_HIDDEN_LAYERS or max(hidden, default=0) > MOST_UNITS:
        raise ValueError(
            f"The picture has room for {MOST_HIDDEN_LAYERS} hidden layers of {MOST_UNITS} units."
        )
    return network
