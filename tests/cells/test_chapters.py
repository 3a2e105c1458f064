"""The book's cells, as the build marks them."""

from pathlib import Path

import pytest

from nnbook.cells import cells_of
from nnbook.pages import parse_page, read_page
from support.book import OUR_CHAPTERS


@pytest.mark.parametrize("path", OUR_CHAPTERS, ids=lambda path: path.stem)
def test_every_visible_cell_can_run_in_the_browser(path):
    cells = cells_of(read_page(path))
    obstacles = "\n".join(cell.obstacle for cell in cells if cell.is_visible and cell.obstacle)
    assert not obstacles, obstacles


def cells_in(*cells):
    text = "\n\n".join(f"```{{code-cell}}\n{cell}\n```" for cell in cells)
    return cells_of(parse_page(text, Path("03-test.md")))


def test_a_cell_that_needs_matplotlib_or_removed_code_is_named_with_the_reason():
    cells = cells_in(
        "import matplotlib.pyplot as plt\nx = 1",
        "y = x",
        ":tags: [remove-cell]\nz = 2",
        "w = 3",
        "z + w",
        "%time w",
    )
    assert [cell.obstacle for cell in cells] == [
        "line 1 imports matplotlib",
        "line 6 takes `x` from line 1; line 1 imports matplotlib",
        "",
        "line 19 takes `z` from line 10; line 10 is removed from the page",
        "line 23 is skipped, or is not plain Python",
    ]
    assert [cell.needs for cell in cells] == [[], [0], [], [2], []]


def test_a_cells_name_follows_it_into_a_new_edition_and_never_passes_to_another():
    def names(*codes):
        return [cell.name for cell in cells_in(*codes)]

    a, b, first_print, c, second_print = old = names("a = 1", "b = 2", "a", "a = 3", "a")
    assert len(set(old)) == 5
    new = names("a = 1", "a", "a = 3", "a", "b = 20", "b = 2", "a")
    assert [new.index(name) for name in (a, b, first_print, c, second_print)] == [0, 5, 6, 2, 3]
    assert not {new[1], new[4]} & set(old)
