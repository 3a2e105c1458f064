"""The learner's answers to "Your network", put together as one program that reads digits.

>>> from nncourse.exercises import program
>>> mine = program.assemble({"relu": "def relu(z): return z * (z > 0)"})
>>> [part.name for part in mine.parts if part.is_own]
['relu']
"""

from nncourse.exercises.program.assembly import Part, Program, assemble
from nncourse.exercises.program.files import find_answers, save
from nncourse.exercises.program.frame import SETTINGS
from nncourse.exercises.program.training import train

__all__ = ["SETTINGS", "Part", "Program", "assemble", "find_answers", "save", "train"]
