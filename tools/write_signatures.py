"""Writes python/certune/_options.py from the library's table of options: `make signatures`."""

import inspect
import itertools
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import certune
from certune import _native
from certune._job import Job
from certune._keywords import keyword_of

TARGET = Path(__file__).resolve().parents[1] / "python/certune/_options.py"
HEAD = '''"""Each function's keywords. `make signatures` writes this file from the table of options."""

# fmt: off
# ruff: noqa: E501
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any, Literal, TypedDict

from ._heuristic import Features, Goal
from ._job import FilePath
from .results import LearnResult
'''
COMMANDS = {
    **{
        name: name
        for name in ["tune", "learn", "solve", "merge", "plan", "generate", "race", "select", "fit"]
    },
    "shard": "tune",
    "plan_fit": "plan fit",
}
KINDS = {
    _native.FLAG: "bool",
    _native.INTEGER: "int",
    _native.NUMBER: "float",
    _native.DURATION: "float | str | timedelta",
    _native.TEXT: "str",
    _native.LIST: "str | Sequence[Any]",
    _native.INPUT: "FilePath",
    _native.INPUTS: "FilePath | Sequence[FilePath]",
    _native.OUTPUT: "FilePath",
}
ARGUMENTS = {
    b"LO:HI": "tuple[float, float] | str",
    b"N,N": "int | Sequence[int] | str",
    b"COLUMN": "str | int",
    b"FILE.so": "FilePath",
    b"NAME=LO:HI:STEP": "Mapping[str, tuple[float, float, float]] | str | Sequence[str]",
}

Keywords = dict[str, tuple[str, str]]  # by name: a type and a description

# What Python takes beside the command's options, or in more forms.
OF_A_FUNCTION: Keywords = {
    "goal": ("Goal", 'Of a function; by default "maximise".'),
    "features": ("Features | str", "Of a function or a program: each one's default weight."),
    "unit": ("str", "Of a function's objective."),
}
TEST = {"test": ("Any", "Also try the answer on these instances: paths, or in memory.")}
RULE = {"model": ("FilePath | LearnResult", "A rule that `learn` found.")}
ROWS = {
    "weights": ("Any", "A weight for each row of a frame or matrix."),
    "groups": ("Any", "A group for each row of a frame or matrix."),
}
EXTRAS: dict[str, Keywords] = {
    "tune": OF_A_FUNCTION | TEST | RULE,
    "learn": OF_A_FUNCTION | TEST,
    "solve": OF_A_FUNCTION | RULE,
    "plan": OF_A_FUNCTION,
    "fit": ROWS,
}


def listed(function: Any) -> Iterator[Any]:
    return itertools.takewhile(bool, map(function, itertools.count()))


def describe(option: _native.Option) -> tuple[str, str]:
    if option.kind == _native.CHOICE:
        kind = f"Literal{option.argument.decode().split('|')}".replace("'", '"')
    else:
        kind = ARGUMENTS.get(option.argument, KINDS[option.kind])
    usual = f" Default: {option.fallback.decode()}." if option.fallback else ""
    words = option.help.decode()
    return kind, f"{words[0].upper() if words[0].isascii() else words[0]}{words[1:]}.{usual}"


def options_of(command: str) -> Keywords:
    """Those of every built-in family, too."""
    (about,) = (
        c.contents for c in listed(_native.library.ct_command_at) if c[0].name == command.encode()
    )
    families = listed(_native.library.ct_family_at) if b"FAMILY" in about.operands else [None]
    found: Keywords = {}
    for family in families:
        for option in Job(command, family, {}).options():
            name, (kind, words) = keyword_of(option.name.decode()), describe(option)
            earlier, words = found.get(name, (kind, words))
            found[name] = (" | ".join(dict.fromkeys(f"{earlier} | {kind}".split(" | "))), words)
    return found


def keywords_of(function: str) -> Keywords:
    found = options_of(COMMANDS[function]) | EXTRAS.get(function, {})
    if "maximise" in found:
        found["maximize"] = found["maximise"]
        found["minimise"] = found["minimize"] = ("bool", "A lesser number is better.")
    found["progress"] = ("bool", "Show a bar; by default in a terminal or a notebook.")
    own = inspect.getargs(getattr(certune, function).__code__).args
    return {name: found[name] for name in sorted(found) if name not in (*own, "shard")}


def source() -> str:
    lines = [HEAD]
    for function in COMMANDS:
        lines.append(f"\nclass {function.title().replace('_', '')}Options(TypedDict, total=False):")
        for name, (kind, words) in keywords_of(function).items():
            lines.append(f"    {name}: {kind}" + " | None" * (kind != "Any"))
            quoted = '"""' + words.replace("\\", "\\\\") + '"""'
            lines += textwrap.wrap(quoted, 100, initial_indent="    ", subsequent_indent="    ")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    TARGET.write_text(source(), encoding="utf-8")
