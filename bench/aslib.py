"""The little of ASlib's format that the benchmarks read themselves."""

import re
from pathlib import Path


def split_arff(path: Path) -> tuple[str, list[list[str]]]:
    """The header as text, and the rows."""
    header, body = re.split(r"(?im)(?<=^@data)\s", path.read_text())
    return header, [line.split(",") for line in body.split()]


def arff_rows(path: Path) -> list[list[str]]:
    return split_arff(path)[1]
