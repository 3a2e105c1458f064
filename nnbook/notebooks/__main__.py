"""Write the notebooks into a folder, leaving alone any that is already there."""

import argparse
import json
from pathlib import Path

from nnbook.notebooks.chapter import notebook_text, sources


def write_notebooks(folder: Path, solved: bool = False) -> None:
    """Write each notebook that is missing, and say which of the others have a newer chapter."""
    folder.mkdir(parents=True, exist_ok=True)
    for source in sources():
        path, text = folder / f"{source.stem}.ipynb", notebook_text(source, solved)
        if not path.exists():
            path.write_text(text, "utf-8")
        elif json.loads(text)["metadata"]["nncourse"]["source"].encode() not in path.read_bytes():
            print(f"Kept your {path}. Its chapter has changed: rename it to get the new version.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m nnbook.notebooks", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--solved", action="store_true", help="fill in every exercise")
    write_notebooks(**vars(parser.parse_args()))
