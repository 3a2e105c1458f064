"""An assignment's file, as instructors write it and get it wrong."""

import pytest

from nncourse.exercises import assignment

TITLE = 'title = "Homework 2"\n'


def test_exercises_keep_their_order_and_points(tmp_path):
    path = tmp_path / "homework.toml"
    text = f"{TITLE}\n[exercises]\nsoftmax = 0.1  # a warm-up\nfind-knots = 0.2\n'relu' = 3"
    path.write_text(text, "utf-8-sig", newline="\r\n")  # as Notepad may save it
    homework = assignment.read(path)
    assert (homework.title, homework.total) == ("Homework 2", 3.3)
    assert list(homework.points.items()) == [("softmax", 0.1), ("find-knots", 0.2), ("relu", 3)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "could not be opened"),
        ("[exercises]\nrelu = 1", "start with a title"),
        ("title = “Homework”", "line 1.*straight quotation marks"),
        (TITLE, "List the exercises"),
        (TITLE + 'exercises = ["relu"]', "with their points"),
        (TITLE + "relu = 1", r"under the line \[exercises\]"),
        (TITLE + "[exercises]\nfind_knots = 1", 'Did you mean "find-knots"'),
        (TITLE + "[exercises]\nrelu = 1\nrelu = 2", "listed once"),
        *[
            (f"{TITLE}[exercises]\nrelu = {worth}", 'points for "relu"')
            for worth in ("0", "-1", "nan", "inf", "true", '"2"')
        ],
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, text, cause):
    path = tmp_path / "homework.toml"
    if text is not None:
        path.write_text(text, "utf-8")
    with pytest.raises(ValueError, match=rf"homework\.toml: .*({cause})"):
        assignment.read(path)
