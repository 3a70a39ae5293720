"""Keywords, as the command's options."""

import datetime
import inspect
import os
import re
import typing
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np

from . import _native

F = TypeVar("F", bound=Callable[..., Any])
_FLAG = re.compile(r"(?<![\w'\"=/-])--([a-z][a-z0-9-]*)(?![\w=-])(?: (\w+(?:[,.:]\w+)*))?")


def spelled_out(options: Any) -> Callable[[F], F]:
    """Shows `help` and notebooks each keyword, where type checkers see `**options`."""

    def decorate(function: F) -> F:
        signature = inspect.signature(function)
        *named, _ = signature.parameters.values()
        named += [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
            for name, kind in typing.get_type_hints(options).items()
        ]
        # A family in a shared object has options of its own.
        others = inspect.Parameter("family_options", inspect.Parameter.VAR_KEYWORD)
        named += [others] * ("family" in signature.parameters)
        function.__dict__["__signature__"] = signature.replace(parameters=named)
        return function

    return decorate


def option_name(keyword: str) -> str:
    return keyword.rstrip("_").replace("_", "-")


def keyword_of(name: str) -> str:
    return "lambda_" if name == "lambda" else name.replace("-", "_")


def _as_text(value: object) -> bytes:
    if isinstance(value, bool | np.bool_):
        return b"true" if value else b"false"
    if isinstance(value, tuple | list):
        return b":".join(map(_as_text, value))
    if isinstance(value, datetime.timedelta):
        value = value.total_seconds()
    return os.fsencode(value if isinstance(value, os.PathLike) else str(value))


def as_texts(value: object, option: _native.Option | None) -> list[bytes]:
    """What the option is set to, once for each."""
    if isinstance(value, Mapping):
        return [f"{knob}=".encode() + _as_text(grid) for knob, grid in value.items()]
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if not isinstance(value, list | tuple | set):
        return [] if value is None else [_as_text(value)]
    items = [_as_text(item) for item in value if item is not None]
    if not option or not items or option.kind in (_native.LIST, _native.INPUTS):
        return items
    return [(b"," if b"," in (option.argument or b"") else b":").join(items)]


def in_keywords(message: str, known: Mapping[str, _native.Option], given: Iterable[bytes]) -> str:
    """The message with `max_size=` for `--max-size`, unless the user's own text has that flag."""
    users = b" ".join(given).decode(errors="replace")

    def respell(flag: re.Match[str]) -> str:
        name, word = flag[1], flag[2] or ""
        if name not in known or f"--{name}" in users:
            return flag[0]
        option, start, rest = known[name], f"{keyword_of(name)}=", f" {word}" * bool(word)
        if option.kind == _native.FLAG:
            return f"{start}True{rest}"
        if option.kind == _native.CHOICE and word in option.argument.decode().split("|"):
            return f"{start}{word!r}"
        if re.fullmatch(r"[\d.,]+", word):
            return start + (f"[{word}]" if "," in word else word)
        return start + rest

    return _FLAG.sub(respell, message)
