"""Each chapter's main line fits in one lecture. Run this file to see where the minutes go.

The main line leaves out exercises, quick checks, folds and hidden code. The minutes are a model,
not a measurement of readers: see `SECONDS_EACH`.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import pytest

from nnbook.callouts import FOLDS
from nnbook.listings import source_of
from nnbook.pages import parse_page, read_book
from nnbook.paths import BOOK

LIMIT = 50  # minutes
SECONDS_EACH = {"words": 60 / 130, "code": 20, "equations": 45, "figures": 45, "tasks": 90}
LEFT_OUT = {"exercise", "check", *FOLDS}


def words_in(text):
    """A formula inside a sentence counts as one word."""
    return len(re.sub(r"\$[^$]+\$", "x", text).split())


def lines_in(code):
    return sum(1 for line in code.splitlines() if line.strip())


def count(blocks):
    """How many there are of each thing that takes time. A task is a prediction or thing to try."""
    found = Counter()
    for block in blocks:
        if block.kind in LEFT_OUT or "remove-cell" in block.tags:
            continue
        match block.kind:
            case "code-cell":
                if not {"hide-input", "hide-cell", "remove-input"} & set(block.tags):
                    found["code"] += lines_in(block.text)
                found["figures"] += bool(block.caption)
                found["words"] += words_in(block.caption)
            case "source":
                found["code"] += lines_in(source_of(block.argument))
            case "fence" | "code" | "code-block":
                found["code"] += lines_in(block.text)
            case "math":
                found["equations"] += 1
            case "demo" | "figure":
                found["figures"] += 1
            case "predict":
                found["tasks"] += 1
            case "try":
                lists = [child for child in block.children if child.kind.endswith("_list")]
                found["tasks"] += sum(len(items.children) for items in lists) or 1
            case _ if not block.children:
                found["words"] += words_in(block.text)
        found += count(block.children)
    return found


def minutes(page):
    """The minutes spent on each kind of thing."""
    found = count(page.blocks)
    return {kind: found[kind] * seconds / 60 for kind, seconds in SECONDS_EACH.items()}


def chapters(folder=BOOK):
    return [page for page in read_book(folder) if page.number]


@pytest.mark.parametrize("page", chapters(), ids=lambda page: page.path.stem)
def test_a_chapter_fits_in_a_lecture(page):
    from support.book import OUR_NAMES  # here, because this file also runs as a script

    if page.path.stem not in OUR_NAMES:
        pytest.skip("the limit is for our own chapters")
    assert sum(minutes(page).values()) <= LIMIT, minutes(page)


SAMPLE = """
Three words, $a + b$.

$$x = 1$$

```{code-cell}
x = 1

y = 2
```

```{code-cell}
:tags: [hide-input]
z = 3
```

::::{try}
1. One.
2. Two.

:::{answer}
1. Folded.
:::
::::

::::{check}
Not counted?
::::
"""


def test_only_the_main_line_is_counted():
    page = parse_page(SAMPLE, BOOK / "99-sample.md")
    assert count(page.blocks) == {"words": 5, "equations": 1, "code": 2, "tasks": 2}


if __name__ == "__main__":
    print(f"{'minutes':30}", *(f"{kind:>9}" for kind in [*SECONDS_EACH, "total"]))
    for chapter in chapters(*map(Path, sys.argv[1:])):
        parts = list(minutes(chapter).values())
        print(f"{chapter.path.stem:30}", *(f"{part:9.1f}" for part in [*parts, sum(parts)]))
