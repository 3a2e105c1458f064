"""Train the network that the "layer-responses" demo looks inside: chapter 13's first deep one.

Run ``make trained`` after changing that chapter's recipe or `nncourse.datasets.glyphs`.
"""

from pathlib import Path

from recipes import recipe

import nncourse as nc

TARGET = Path(__file__).parents[1] / "nncourse/demos/gallery/data/glyph_reader.npz"


def main() -> None:
    net = recipe("13-what-depth-learns", "trained")(hidden=[64, 64, 64], seed=0)
    net.save(TARGET)
    unseen = nc.datasets.glyphs(3000, seed=99)
    print(f"Saved {TARGET.name}: {nc.accuracy(net, unseen.X, unseen.y):.1%} right.")


if __name__ == "__main__":
    main()
