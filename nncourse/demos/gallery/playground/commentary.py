"""The run in words: its scores, its regions, and what has gone wrong."""

from nncourse.demos.gallery.playground import regions
from nncourse.demos.gallery.playground.run import Run
from nncourse.demos.text import counted, percent
from nncourse.drawing import number

OVERSHOOT = 1.5  # a loss this many times the first is more than the noise of minibatches


def read_out(run: Run, wants_regions: bool) -> str:
    """A line for each thing worth saying."""
    lines = [_scores(run), _regions(run) if wants_regions else "", _dead_units(run), _climb(run)]
    return "\n".join(filter(None, lines))


def divergence(run: Run) -> str:
    """What happened, if training blew up."""
    if not run.has_diverged:
        return ""
    return (
        f"Training diverged in epoch {int(run.epoch) + 1:,}. Each step went too far, to a place "
        "with a steeper gradient, so the next step was even longer. The loss grew without limit. "
        "You are seeing the network from before that. Lower the learning rate from "
        f"{number(run.training.rate)} and press Play to start again."
    )


def _scores(run: Run) -> str:
    if not run.scores:
        return "There are no points to learn from yet."
    parts = []
    for part, (loss, accuracy) in run.scores.items():
        right = "" if accuracy is None else f" and accuracy {percent(accuracy)}"
        parts.append(f"{part} loss {number(loss)}{right}")
    when = f"After {counted(int(run.epoch), 'epoch')} ({counted(run.steps, 'step')})"
    return f"{when if run.steps else 'Before training'}: {'; '.join(parts)}."


def _regions(run: Run) -> str:
    parameters = counted(run.net.n_parameters, "parameter")
    if obstacle := regions.obstacle(run.design):
        return (
            f"Linear regions do not apply, because {obstacle}. They need ReLU or leaky ReLU, "
            f"and no inputs but x₁ and x₂. The network has {parameters}."
        )
    bound = f"The upper bound is {number(regions.upper_bound(run.design))}, with {parameters}."
    if run.regions is None:
        return (
            f"With over {regions.MOST_LIVE_UNITS} units, finding the regions is slow, so it "
            f"waits for you to press “Count regions”. {bound}"
        )
    if run.regions.count is None:
        return f"These weights are too extreme for the regions to be found exactly. {bound}"
    return f"The picture holds exactly {counted(run.regions.count, 'linear region')}. {bound}"


def _dead_units(run: Run) -> str:
    n_dead = sum(int(layer.sum()) for layer in run.dead)
    if not n_dead:
        return ""
    for l, layer in enumerate(run.dead, 1):
        if layer.all():
            advice = "Start again with random weights and a smaller rate, or with leaky ReLU."
            if not run.steps:
                advice = "Give a unit in that layer other weights, or a positive bias."
            return (
                f"Every unit in layer {l} is dead (×): its ReLU gives 0 at every training point. "
                "No signal passes forward and no gradient back, so the output is the same for all "
                f"of them. {advice}"
            )
    return (
        f"{n_dead} of the {sum(run.design.layers)} hidden units {'is' if n_dead == 1 else 'are'} "
        "dead (×). A dead ReLU gives 0 at every training point, so no gradient reaches its weights."
    )


def _climb(run: Run) -> str:
    if run.has_diverged or not run.curve or run.curve[-1][1] <= OVERSHOOT * run.curve[0][1]:
        return ""
    if any(target.startswith("net.") for made in run.changes.values() for target in made):
        return ""  # the reader's own edit may be the cause
    return (
        "The training loss is well above where it began. Usually that means that the steps "
        "are too long: try a smaller learning rate."
    )
