"""A drill's text is paragraphs, with TeX between dollar signs. Turn it into HTML or plain text."""

import re
from html import escape

DISPLAYED = re.compile(r"\$\$(.+)\$\$", re.DOTALL)
INLINE = re.compile(r"\$([^$]+)\$")
LONGEST_UNBROKEN = 35  # characters of TeX
BRACKETS = (("{", "}"), ("(", ")"))
SYMBOLS = {
    **{"times": "×", "approx": "≈", "odot": "⊙", "partial": "∂", "top": "T", "leftarrow": "←"},
    **{"beta": "β", "delta": "δ", "Delta": "Δ", "eta": "η", "mu": "μ", "sigma": "σ", "theta": "θ"},
    **{"quad": " ", "qquad": " ", "log": "log"},
}
PLAIN = (
    (r"\\begin\{bmatrix\} (.*?) \\end\{bmatrix\}", r"[\1]"),
    (r"(?<!\n)\n(?!\n)", " "),
    (r" \\\\ ", "; "),
    (r" & ", " "),
    (r"\\(?:operatorname|mathcal|text)\{(.*?)\}", r"\1"),
    (r"\\hat (\w)", "\\1\u0302"),
    (r"([_^])\{(.*?)\}", r"\1\2"),
    (r"\\frac\{([-\w.]+)\}\{([-\w.]+)\}", r"\1/\2"),
    (r"\\frac\{(.*?)\}\{(.*?)\}", r"(\1)/(\2)"),
    (r"\\binom\{(.*?)\}\{(.*?)\}", r"(\1 choose \2)"),
    (r"\\[, ]", " "),
    (r"\$+", ""),
)


def as_html(text: str) -> str:
    r"""HTML in which the site's MathJax finds the maths.

    >>> print(as_html("Is $x < 1$?"))
    <p>Is <span class="math">\(x &lt; 1\)</span>?</p>
    """
    blocks = []
    for paragraph in filter(None, re.split(r"\n\s*\n", escape(text, quote=False))):
        if displayed := DISPLAYED.fullmatch(paragraph):
            blocks.append(rf'<div class="math">\[{displayed[1]}\]</div>')
        else:
            blocks.append(f"<p>{INLINE.sub(_inline, paragraph)}</p>")
    return "".join(blocks)


def _inline(maths: re.Match[str]) -> str:
    """MathJax never breaks a line, so a long sum goes in as its terms, which a phone can wrap."""
    pieces = [maths[1]]
    if len(maths[1]) > LONGEST_UNBROKEN and not re.search(r"\\(begin|left\b)", maths[1]):
        pieces = [""]
        for part in re.split(r"(?= [-+=] )", maths[1]):
            if pieces[-1] and all(pieces[-1].count(a) == pieces[-1].count(b) for a, b in BRACKETS):
                pieces.append("{}")  # so that the sign keeps the space before it
            pieces[-1] += part
    return "<wbr>".join(rf'<span class="math">\({piece}\)</span>' for piece in pieces)


def as_plain(text: str) -> str:
    r"""Text for where there is no MathJax. Rarer TeX commands stay as they are.

    >>> as_plain(r"So $z^{(1)} = 2 \times \frac{1}{3}$.")
    'So z^(1) = 2 × 1/3.'
    """
    for pattern, replacement in PLAIN:
        text = re.sub(pattern, replacement, text)
    return re.sub(r"\\([A-Za-z]+)", lambda command: SYMBOLS.get(command[1], command[0]), text)
