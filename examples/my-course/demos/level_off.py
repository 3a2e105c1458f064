"""A demo. Put `:::{demo} level-off` in a chapter to show it. This whole file is published."""

import numpy as np

from nncourse.demos import Demo, Frame, Slider
from nncourse.drawing import Plot, number


class LevelOff(Demo):
    title = "A ReLU that levels off"
    description = "A line that is flat, then rises, and is flat again from the top onwards."

    top = Slider("Top", 0.5, 3.0, step=0.5, value=2.0)

    def draw(self):
        z = np.array([-2, 0, self.top, 4])
        plot = Plot((-2, 4), (-0.5, 3.5), "pre-activation z", "activation")
        plot.line(z, np.clip(z, 0, self.top))
        return Frame([plot], f"The knots are at 0 and {number(self.top, 1)}.")
