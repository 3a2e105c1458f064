"""Find where a classifier's prediction changes."""

import numpy as np

from nncourse.expressivity.quick.sweep import Cells
from nncourse.expressivity.rounding import Floats, Maps, blocks, evaluate


def boundary(cells: Cells, logits: Maps) -> Floats:
    """The borders at which the largest logit changes, shape (k, d, d).

    A single logit competes with zero, and a tie goes to the earlier class, as in `predict`.
    Trimming each cell to where each class wins, then looking for neighbours that disagree, also
    finds a border that runs along a cell's side, and ignores a logit that only touches zero.
    """
    z, scales = logits.coefficients, logits.scales
    if z.shape[2] == 1:
        z, scales = (np.dstack([np.zeros_like(array), array]) for array in (z, scales))
    n_classes = z.shape[2]
    favourite = evaluate(z, cells.centres()).argmax(axis=1)
    territories, winners = [], []
    for block in blocks(len(cells), 4 * n_classes):
        cell, label = block.repeat(n_classes), np.tile(np.arange(n_classes), len(block))
        parts = cells.take(cell)
        # Meeting the class that wins at the centre first removes most contenders at once.
        for turn in range(-1, n_classes):
            rival = favourite[cell] if turn < 0 else np.full(len(cell), turn)
            lead = Maps.cleaned(
                (z[:, cell, label] - z[:, cell, rival])[:, :, None],
                (scales[:, cell, label] + scales[:, cell, rival])[:, :, None],
            )
            parts, kept = parts.clip(lead, keep_zero=label <= rival)
            cell, label = cell[kept], label[kept]
        territories.append(parts)
        winners.append(label)
    first, second, borders = cells.join(territories).neighbours()
    winner = np.concatenate(winners)
    changes: Floats = borders[winner[first] != winner[second]]
    return changes
