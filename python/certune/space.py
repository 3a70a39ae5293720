"""A space of parameters, written as a dict."""

import csv
import ctypes
import re
import tempfile
import weakref
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from numbers import Integral
from pathlib import Path
from typing import Any

from ._instances import is_path
from ._job import InputError, UsageError, call
from ._native import TYPE_INTEGER, TYPE_REAL, library

Configuration = dict[str, Any]


@dataclass(frozen=True)
class Real:
    """An end may be an expression of other parameters. So is `when`, as in irace: `"depth > 3"`."""

    low: float | str
    high: float | str
    _: KW_ONLY
    log: bool = False
    when: str | None = None


class Integer(Real):
    """Both ends are included."""


@dataclass(frozen=True)
class Choice:
    """One of any objects. In an expression, a choice goes by its text: `"rule == 'first'"`."""

    options: Sequence[Any]
    _: KW_ONLY
    ordered: bool = False
    when: str | None = None


def _spelled_out(name: str, domain: Any) -> Real | Choice:
    if isinstance(domain, Real | Choice):
        return domain
    if isinstance(domain, range) and domain.step == 1:
        return Integer(domain.start, domain.stop - 1)
    if hasattr(domain, "tolist"):
        domain = domain.tolist()
    if isinstance(domain, list | range):
        return Choice(domain, ordered=isinstance(domain, range))
    numbers = isinstance(domain, tuple) and not any(isinstance(end, bool | str) for end in domain)
    if numbers and len(domain) == 2:
        return (Integer if all(isinstance(end, Integral) for end in domain) else Real)(*domain)
    raise UsageError(f"{name!r} needs (low, high), a list of choices, a Real, Integer or Choice")


def _labels(options: Sequence[Any]) -> list[str]:
    texts = [str(getattr(option, "__name__", option)) for option in options]
    return [
        text
        if re.fullmatch(r"[\w.+-]+", text) and text != "NA" and texts.count(text) == 1
        else f"choice:{place}"
        for place, text in enumerate(texts)
    ]


def _line(name: str, domain: Real | Choice) -> str:
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w.:/-]*", name):
        raise UsageError(f"{name!r} cannot name a parameter: use letters, digits and _ . : / -")
    if isinstance(domain, Choice):
        kind, values = "co"[domain.ordered], _labels(domain.options)
    else:
        kind = "ri"[isinstance(domain, Integer)] + ",log" * domain.log
        values = [f'"{domain.low}"', f'"{domain.high}"']
    if not values:
        raise UsageError(f"{name!r} has no choices")
    condition = f" | {domain.when}" if domain.when else ""
    return f'{name} "--{name}=" {kind} ({", ".join(values)}){condition}\n'


class Space:
    """A dict or a file of parameters, and the configurations to start from, as the library's."""

    def __init__(self, space: Any, listed: Any, forbidden: Sequence[str]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        weakref.finalize(self, self._folder.cleanup)
        self.choices: dict[str, dict[str, Any]] = {}
        if is_path(space) and forbidden:
            raise UsageError("a file of parameters states its own forbidden settings")
        self.path = space if is_path(space) else self._write_space(space, forbidden)
        self.handle = ctypes.c_void_p(library.ct_candidates_new())
        if not self.handle:
            raise MemoryError
        weakref.finalize(self, library.ct_candidates_free, self.handle)
        self._read(library.ct_candidates_read_space, self.path)
        self.readers: dict[str, Callable[[str], Any]] = {}
        while name := library.ct_parameter_name(self.handle, len(self.readers)):
            kind = library.ct_parameter_type_of(self.handle, len(self.readers))
            self.readers[name.decode()] = self._reader(name.decode(), kind)
        self.listed = listed if listed is None or is_path(listed) else self._write_listed(listed)
        if self.listed:
            self._read(library.ct_candidates_read, self.listed)

    def _read(self, reader: Any, path: Any) -> None:
        try:
            call(reader, self.handle, bytes(Path(path)))
        except InputError as fault:
            if Path(path).parent != Path(self._folder.name):
                raise
            # The caller has never seen this file.
            raise UsageError(re.sub(rf"^{re.escape(str(path))}[:\d]* ", "", str(fault))) from None

    def _reader(self, name: str, kind: int) -> Callable[[str], Any]:
        if name in self.choices:
            return self.choices[name].__getitem__
        if kind == TYPE_INTEGER:
            return int
        return float if kind == TYPE_REAL else str

    def _write_space(self, space: Mapping[str, Any], forbidden: Sequence[str]) -> Path:
        domains = {name: _spelled_out(name, domain) for name, domain in space.items()}
        for name, domain in domains.items():
            if isinstance(domain, Choice):
                self.choices[name] = dict(zip(_labels(domain.options), domain.options, strict=True))
        rules = "\n".join([forbidden] if isinstance(forbidden, str) else forbidden)
        path = Path(self._folder.name, "space")
        lines = "".join(map(_line, domains, domains.values()))
        path.write_text(f"{lines}[forbidden]\n{rules}\n[global]\ndigits = 6\n", encoding="utf-8")
        return path

    def _text(self, name: str, configuration: Mapping[str, Any]) -> str:
        if name not in configuration:
            return "NA"
        labels = self.choices.get(name, {}).items()
        value = configuration[name]
        return next((label for label, option in labels if option == value), str(value))

    def _write_listed(self, listed: Any) -> Path:
        rows = [listed] if isinstance(listed, Mapping) else listed
        for name in {name for row in rows for name in row} - self.readers.keys():
            raise UsageError(f"the space has no parameter {name!r}")
        path = Path(self._folder.name, "candidates")
        with path.open("w", newline="", encoding="utf-8") as file:
            table = csv.writer(file, delimiter=" ")
            table.writerow(self.readers)
            table.writerows([self._text(name, row) for name in self.readers] for row in rows)
        return path

    def typed(self, texts: Mapping[str, str]) -> Configuration:
        return {name: self.readers[name](text) for name, text in texts.items()}

    def configuration(self, values: Any) -> Configuration:
        """From the library's texts, which are None where a parameter is inactive."""
        pairs = zip(self.readers, values[: len(self.readers)], strict=True)
        return self.typed({name: text.decode() for name, text in pairs if text is not None})
