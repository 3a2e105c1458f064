"""Decks take what they show from the chapters, and follow the edition."""

import re

import pytest

from nnbook.pages import read_book
from nnbook.paths import BOOK, ROOT, WEB
from nnbook.slides import steps
from nnbook.slides.deck import Edition, deck_paths, read_deck
from nnbook.slides.markup import deck_html
from support.book import OUR_NAMES

NEURON = r"""# A neuron

$$
z = w^\top x + b.
$$ (eq-neuron)

::::{predict}
:name: bias-predict

Which way?

:::{answer}
Sideways.
:::
::::

::::{exercise} Pencil
:name: pencil

Which aardvark?

:::{solution}
The secretpencil.
:::
::::

::::{check}
:name: vote

:::{wrong} No
A secretverdict.
:::
:::{right} Yes
A secretverdict.
:::
::::

(loop)=
```python
import numpy
for row in rows:
    if row < 0:
        print(row)
done()
```

:::{demo} neuron-boundary
:::
"""
LAYERS = "# Layers\n\n$$\na = g(z)\n$$ (eq-layer)\n"
OUR_LENGTHS = dict.fromkeys(OUR_NAMES, 50) | {"one-lecture": 80}
OUR_LENGTHS |= dict.fromkeys(["module-1", "module-2", "module-3"], 50)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "lectures").mkdir()
    (tmp_path / "03-neuron.md").write_text(NEURON)
    (tmp_path / "05-layers.md").write_text(LAYERS)
    return tmp_path


def write(folder, text, name="03-neuron", solutions=True, without=()):
    path = folder / "lectures" / f"{name}.md"
    path.write_text(text)
    pages = [page for page in read_book(folder, solutions) if page.number not in without]
    edition = Edition(folder, pages, solutions)
    return deck_html(read_deck(path, edition), edition, "A course")


def take(name, body=""):
    return f"# Title\n\n## Slide\n\n:::{{take}} {name}\n{body}\n:::\n"


def titles(html):
    return re.findall("<h2>(.*?)</h2>", html)


def projected(html):
    return re.sub("<aside.*?</aside>", "", html, flags=re.DOTALL)


@pytest.mark.parametrize("path", deck_paths(BOOK), ids=lambda path: path.stem)
def test_every_deck_finds_what_it_takes_and_ours_fill_their_lectures(path):
    edition = Edition(BOOK, read_book())
    deck = read_deck(path, edition)
    assert deck_html(deck, edition, "").count("<section") == len(deck.slides)
    if path.stem in OUR_LENGTHS and all(map(edition.chapter, range(1, len(OUR_NAMES) + 1))):
        assert deck.minutes == OUR_LENGTHS[path.stem]
        assert [s.heading.line for s in deck.slides if not (s.notes and s.minutes)] == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            take("eq-nueron"),
            r'md:5: 03-neuron.md has nothing called "eq-nueron". Is it "eq-neuron"',
        ),
        (take("5/eq-neuron"), "md:5: 05-layers.md has nothing"),
        (take("eq-neuron", "- $c$ is absent"), r"md:5: The equation has no piece \$c\$"),
        (take("loop", ":from: while"), "md:5: No line of the code has `while`"),
        (take("loop", ":form: for"), "md:5: {take} has no option :form:"),
        (take("pencil", ":show: all"), "md:5: Here :show: must be question or answer"),
        (take("neuron-boundary", ":settings: nothing=1"), "md:5: .*nothing=1"),
        ("# T\n\n:::{demo} no-such\n:::", "md:3: .*no-such"),
        ("# T\n\n:::{source} nncourse.no_such\n:::", "md:3: .*no_such"),
        ("# T\n\n:::{notes} soon\n:::", "md:3: .*not a number of minutes"),
        ("# T\n\n:::{tkae} loop\n:::", "md:3: Slides cannot show the {tkae}"),
        ("Words first", "md:1: A deck starts with"),
    ],
)
def test_a_mistake_is_an_error_that_gives_its_line(folder, text, message):
    with pytest.raises(ValueError, match=message):
        write(folder, text)


def test_the_sites_styles_do_not_reach_a_slide_through_a_shared_class_name():
    sources = [*ROOT.glob("nnbook/slides/*.py"), ROOT / "nnbook" / "templates" / "slides.html"]
    ours = set(re.findall(r"nn-[\w-]+", "".join(path.read_text("utf-8") for path in sources)))
    sheets = [path for path in WEB.rglob("*.css") if path.parent.name != "slides"]
    styles = "".join(path.read_text("utf-8") for path in sheets)
    # Decks use these three on purpose.
    assert ours & set(re.findall(r"\.(nn-[\w-]+)", styles)) <= {"nn-fitted", "nn-light", "nn-dark"}


def test_an_equation_is_built_in_the_order_of_its_list(folder):
    html = write(folder, take("eq-neuron", "- $b$ shifts\n- $w^\\top  x$ weighs"))
    assert r"\[z = \class{nn-step-1}{w^\top x} + \class{nn-step-0}{b}\]" in html


def test_a_piece_is_not_found_inside_a_command_or_a_longer_piece():
    assert steps.by_pieces(r"\beta + b_0 + b", {0: "b", 1: "b_0"}) == (
        r"\beta + \class{nn-step-1}{b_0} + \class{nn-step-0}{b}"
    )


def test_rows_are_steps_but_those_of_a_matrix_are_not():
    matrix = r"\begin{pmatrix}1&2\\3&4\end{pmatrix}"
    tex = r"\begin{aligned}a&=" + matrix + r"\\[2pt]b&=c\end{aligned}"
    assert steps.by_rows(tex, lambda: 7) == tex.replace(
        "b&=c", r"\class{nn-step-7}{b}&\class{nn-step-7}{{}=c}"
    )


def test_an_equation_loses_its_punctuation_and_can_be_put_on_one_line():
    tex = r"\begin{aligned}f(a, b) &= \left[a\right.\\ &\quad + b\,\\ &= 0.5.\end{aligned}"
    joined = steps.on_one_line(steps.unpunctuated(tex))
    assert " ".join(joined.split()) == r"f(a, b) = \left[a\right. + b\, = 0.5"


def test_code_is_cut_to_the_lines_asked_for_and_stays_text(folder):
    html = write(folder, take("loop", ":from: if row\n:to: print"))
    code = re.sub("<.*?>", "", re.search("<pre>(.*)</pre>", html, re.DOTALL)[1])
    assert code == "if row &lt; 0:\n    print(row)"


def test_only_the_speaker_sees_the_answer_to_a_prediction(folder):
    html = write(folder, take("bias-predict"))
    assert "Which way?" in projected(html) and "Sideways" not in projected(html)
    assert "Sideways" in html
    assert "Sideways" in projected(write(folder, take("bias-predict", ":show: answer")))


def test_no_solution_is_in_a_deck_when_they_are_left_out(folder):
    own = "::::{notes} 1\n:::{solution}\nA secretnote.\n:::\n::::\n"
    text = take("pencil", ":show: answer") + take("vote") + own
    secrets = ["secretpencil", "secretverdict", "secretnote", "<li class"]
    assert all(secret in write(folder, text) for secret in secrets)
    html = write(folder, text, solutions=False)
    assert not any(secret in html for secret in secrets)
    assert "aardvark" in html and "<li>No</li><li>Yes</li>" in html


def test_a_cut_chapter_takes_its_deck_and_its_slides_with_it(folder):
    write(folder, "# Layers\n## Kept\n## Shared\n:::{notes} 9\n:::", "05-layers")
    text = """# Both
## Borrowed
::::{steps}
:::{take} 5/eq-layer
:::
::::
## Free
:::{notes} 1
:::
:::{reuse} 5
- Shared (2.5)
:::
## Belongs
:::{chapter} 5
:::
## Follows
## Last
:::{chapter} none
:::
"""
    whole = write(folder, text, "both")
    assert titles(whole) == ["Borrowed", "Free", "Shared", "Belongs", "Follows", "Last"]
    assert "Minutes 1 to 3.5" in whole and 'data-timing="150"' in whole
    assert titles(write(folder, text, "both", without=[5])) == ["Free", "Last"]
    (folder / "05-layers.md").unlink()
    assert [path.stem for path in deck_paths(folder)] == ["both"]
