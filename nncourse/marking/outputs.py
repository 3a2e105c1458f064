"""Write the results, without replacing anything unasked, and never a submission."""

import os
from pathlib import Path


def sheet_obstacle(output: Path, submissions: Path, overwrite: bool) -> str | None:
    """Why a sheet must not or cannot be written there, or None."""
    if output.suffix.lower() != ".csv" or output.is_dir():
        return f"The marks go in a .csv file, which {output} is not."
    if os.path.lexists(output):
        if output.parent.resolve().is_relative_to(submissions.resolve()):
            return (
                f"{output} is among the submissions, so it is never replaced. Choose another name."
            )
        if not overwrite:
            return f"{output} exists. Choose another name, or add --overwrite."
    return _unwritable(output.parent)


def folder_obstacle(folder: Path, submissions: Path, overwrite: bool) -> str | None:
    """Why the feedback must not or cannot be written there, or None."""
    if folder.resolve().is_relative_to(submissions.resolve()):
        return f"{folder} is among the submissions. Choose another folder."
    if folder.is_dir() and any(folder.iterdir()) and not overwrite:
        return f"{folder} is not empty. Choose another folder, or add --overwrite."
    return _unwritable(folder if os.path.lexists(folder) else folder.parent)


def write(path: Path, text: str, overwrite: bool) -> None:
    """Write a new file. Without the byte-order mark, Excel garbles names that are not ASCII."""
    path.parent.mkdir(exist_ok=True)
    if overwrite:
        path.unlink(missing_ok=True)  # rather than write through a link
    with path.open("x", encoding="utf-8-sig", newline="") as file:
        file.write(text)


def _unwritable(folder: Path) -> str | None:
    if folder.is_dir() and os.access(folder, os.W_OK):
        return None
    return f"{folder} is not a folder that you can write to."
