"""Mark the parts of an equation that appear at each click. `web/slides` makes them do so."""

import re
from collections.abc import Callable

TOKEN = re.compile(r"\\(?:begin|end)\{\w+\*?\}|\\[A-Za-z]+|\\\\(?:\[[^\]]*\])?|\\.|\S", re.DOTALL)
ALIGNED = re.compile(r"(\\begin\{(aligned|gathered)\})(.*)(\\end\{\2\})", re.DOTALL)


def unpunctuated(tex: str) -> str:
    """Without the commas and full stops that end its rows, since it is no longer in a sentence."""
    return re.sub(r"(?<!\\)(?<!\\right)[.,](?=\s*(\\\\|\\end\{aligned\}|$))", "", tex)


def on_one_line(tex: str) -> str:
    """Join the rows of an equation that a chapter breaks to fit a phone."""
    whole = ALIGNED.fullmatch(tex.strip())
    return re.sub(r"\\\\(\[.*?\])?|&(\s*\\q?quad)?", " ", whole[3]) if whole else tex


def at_step(tex: str, step: int) -> str:
    # Without the empty group, a sign at the start would lose the space around it.
    space = "{}" if re.match(r"\s*([-+=<>]|\\(approx|le|ge|leftarrow|times)\b)", tex) else ""
    return f"\\class{{nn-step-{step}}}{{{space}{tex}}}"


def by_pieces(tex: str, pieces: dict[int, str]) -> str:
    """Each step's piece appears at that step. Spaces do not matter, and pieces do not overlap."""
    tokens = list(TOKEN.finditer(tex))
    unused = [token[0] for token in tokens]
    spans = []
    for step, piece in sorted(pieces.items(), key=lambda item: -len(item[1])):
        wanted = TOKEN.findall(piece)
        starts = [i for i in range(len(unused)) if unused[i : i + len(wanted)] == wanted]
        if not starts:
            raise LookupError(f"The equation has no piece ${piece}$. It is ${tex}$.")
        first, last = starts[0], starts[0] + len(wanted) - 1
        unused[first : last + 1] = [""] * len(wanted)
        spans.append((tokens[first].start(), tokens[last].end(), step))
    for start, end, step in sorted(spans, reverse=True):
        tex = f"{tex[:start]}{at_step(tex[start:end], step)}{tex[end:]}"
    return tex


def by_rows(tex: str, next_step: Callable[[], int]) -> str:
    """Each row of an `aligned` after the first appears at a step of its own."""
    whole = ALIGNED.fullmatch(tex.strip())
    if not whole:
        return tex
    opening, _, body, closing = whole.groups()
    marked, start, depth, step = "", 0, 0, None
    for token in TOKEN.finditer(body + r" \\"):
        depth += token[0] == "{" or token[0].startswith(r"\begin{")
        depth -= token[0] == "}" or token[0].startswith(r"\end{")
        if depth or not token[0].startswith(("&", r"\\")):
            continue
        cell, start = body[start : token.start()], token.end()
        marked += cell if step is None or not cell.strip() else at_step(cell, step)
        if body[start:].strip():
            marked += token[0]
            step = step if token[0] == "&" else next_step()
    return opening + marked + closing
