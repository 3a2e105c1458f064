"""The {your-program} directive in a notebook: cells that assemble it, train it and try it out."""

from typing import Any

from nbformat.v4 import new_code_cell, new_markdown_cell

from nncourse.exercises.program import SETTINGS

FINDING = (
    "*In a notebook, your answers come from the chapters' notebooks in this folder, so save those "
    "first. A file of answers exported from the site works too, and so does a function that you "
    "define here. To stop training, interrupt the kernel.*"
)
ASSEMBLE = '''from nncourse import demos
from nncourse.exercises import program

settings = """
{settings}
"""
mine = program.assemble(program.find_answers(".", In), settings{options})
print("Saved as", program.save(mine))
mine'''
TRAIN = "weights = program.train(mine.text)"
READ = """reader = demos.create("{demo}")
reader.load(demos.File("my_weights.json", weights.encode()))
demos.show(reader)"""


def program_cells(demo: str, solutions: bool) -> list[Any]:
    """The cells, of which the last shows the demo with this name."""
    options = "" if solutions else ", solutions=False"
    code = [ASSEMBLE.format(settings=SETTINGS, options=options), TRAIN, READ.format(demo=demo)]
    return [new_markdown_cell(FINDING), *map(new_code_cell, code)]
