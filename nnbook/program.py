"""The {your-program} directive: the learner's answers as one program. `web/program.js` runs it."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from nnbook.callouts import Block, html
from nnbook.pages import chapter_number
from nncourse.exercises import Exercise
from nncourse.exercises.program import SETTINGS
from nncourse.exercises.program.assembly import exercises_in_program

PANEL = """<div class="nn-program" data-program data-state="static" data-solutions="{solutions}">
<table class="table"><thead><tr><th>Exercise</th><th>Function</th><th>Whose</th></tr></thead>
<tbody>{rows}</tbody></table>
<pre class="nn-program-settings">{settings}</pre>
<p class="nn-actions" hidden><button type="button" name="train">Train</button>
<button type="button" name="show">Show my program</button>
<button type="button" name="download">Download</button>
<button type="button" name="stop" hidden>Stop</button></p>
<noscript><p>Turn JavaScript on to run your program here, or use this page's notebook.</p>
</noscript><div class="nn-result" role="status"></div>
<pre class="nn-output" tabindex="0" role="group" aria-label="What your program printed" hidden>
</pre><div class="nn-editor nn-program-listing" hidden></div></div>"""


class ProgramDirective(Block):
    """The body holds the demo that is given the trained weights."""

    def run(self) -> list[nodes.Node]:
        panel = PANEL.format(
            solutions=str(self.config.nncourse_solutions).lower(),
            rows="".join(map(self._row, exercises_in_program())),
            settings=escape(SETTINGS),
        )
        return [html(panel), *self.parse_content_to_nodes()]

    def _row(self, exercise: Exercise) -> str:
        title = escape(exercise.title.removeprefix("Your network, ").replace("part", "Part", 1))
        for docname in self.env.found_docs:
            if chapter_number(docname) == exercise.chapter:
                title = f'<a href="../{docname}.html#exercise-{exercise.name}">{title}</a>'
        cells = f"<td>{title}</td><td><code>{exercise.function_name}</code></td><td></td>"
        return f'<tr data-part="{exercise.name}">{cells}</tr>'


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("your-program", ProgramDirective)
    return {"parallel_read_safe": True}
