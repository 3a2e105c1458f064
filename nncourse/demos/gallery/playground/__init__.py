"""The playground, whose parts `demo` puts together.

The controls (`settings`, and as text `links`) describe a `problem` and a `recipe`, from which a
`run` trains. `export` writes that run as Python. The other files draw it or put it into words.
"""

from nncourse.demos.gallery.playground.demo import Playground

__all__ = ["Playground"]
