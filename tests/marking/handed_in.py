"""Make the files that students hand in."""

import csv
import io
import json
import zipfile

from nncourse import exercises

RELU, KNOTS, SUM = (exercises.get(name) for name in ("relu", "find-knots", "sum-of-relus"))
WRONG_KNOTS = KNOTS.mistakes[0].apply(KNOTS.solution)


def code(source, **fields):
    return {"cell_type": "code", "source": source, **fields}


def notebook(*cells, chapter=4):
    cells = [code(cell) if isinstance(cell, str) else cell for cell in cells]
    return {"cells": cells, "metadata": {"nncourse": {"chapter": chapter}}}


def exported(answers):
    return {"format": "nncourse-answers", "version": 1, "answers": answers}


def as_bytes(contents):
    if isinstance(contents, bytes):
        return contents
    return (contents if isinstance(contents, str) else json.dumps(contents)).encode()


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        for name, contents in files.items():
            file.writestr(name, as_bytes(contents))
    return archive.getvalue()


def write(path, contents):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_bytes(contents))
    return path


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
