"""What a heuristic in Python makes its choices through."""

from collections.abc import Mapping, Sequence
from ctypes import c_void_p
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._native import library

Form = Literal["line", "power", "negated_power"]
FORMS = {"line": _native.LINE, "power": _native.POWER, "negated_power": _native.NEGATED_POWER}


class RunEndedError(Exception):
    """Unwinds a run that has failed or should stop. The library knows why."""


def blame_empty_choice(tracer: int) -> None:
    """Any earlier message of the tracer's stays, and says more."""
    library.ct_tracer_fail(c_void_p(tracer), b"there is no score to choose from")


class _Lent:
    """The library lends its handles for one run."""

    def __init__(self, handle: int, solution: int | None) -> None:
        self._handles: tuple[int, int | None] | None = (handle, solution)

    def _live(self) -> tuple[int, int | None]:
        if self._handles is None:
            name = type(self).__name__.lower()
            raise RuntimeError(f"a {name} lasts only for the run that it was given to")
        return self._handles

    def record(self, item: int) -> None:
        """Add an item to the solution that `solve` reports."""
        library.ct_solution_add(self._live()[1], item)


class Tracer(_Lent):
    """Makes a heuristic's choices. A score is `a + θ·b`, `a / b**θ` or `-a / b**θ`, by its form.

    Ties go as they would for a slightly larger θ, then to the lower index.
    """

    def argmax(
        self, a: ArrayLike, b: ArrayLike, *, form: Form = "line", where: ArrayLike | None = None
    ) -> int:
        """The index of the greatest score, among those `where` is true."""
        first = np.ascontiguousarray(
            a if where is None else np.where(where, a, -np.inf), np.float64
        )
        second = np.ascontiguousarray(b, np.float64)
        if first.ndim != 1 or first.shape != second.shape:
            raise ValueError("a and b must be flat arrays of one length")
        handle = self._live()[0]
        best: int = library.ct_best(
            handle, _form(form), first.ctypes.data, second.ctypes.data, len(first)
        )
        if best == _native.NONE:
            blame_empty_choice(handle)
            raise RunEndedError
        return best

    def less(
        self, first: tuple[float, float], second: tuple[float, float], *, form: Form = "line"
    ) -> bool:
        """Whether the second score (a, b) is strictly greater than the first."""
        return bool(library.ct_less(self._live()[0], _form(form), *first, *second))


def _form(name: str) -> int:
    if name not in FORMS:
        raise ValueError(f"form is 'line', 'power' or 'negated_power', not {name!r}")
    return FORMS[name]


class Chooser(_Lent):
    """Makes a rule's choices: it takes the candidate with the greatest weights · features."""

    def __init__(self, handle: int, solution: int | None, names: Sequence[str]) -> None:
        super().__init__(handle, solution)
        self._names = names

    def _rows(self, features: Any) -> Any:
        if hasattr(features, "keys"):
            for name in self._names:
                if name not in features:
                    raise ValueError(f"best() was given no feature {name!r}")
            features = np.column_stack(np.broadcast_arrays(*(features[k] for k in self._names)))
        rows = np.ascontiguousarray(features, np.float64)
        if len(rows) and (rows.ndim != 2 or rows.shape[1] != len(self._names)):
            raise ValueError(
                f"best() takes a row for each candidate and a column for each of "
                f"{', '.join(self._names)}, not the shape {rows.shape}"
            )
        return rows

    def best(
        self, features: ArrayLike | Mapping[str, ArrayLike], *, where: ArrayLike | None = None
    ) -> int:
        """The index of the best candidate, among those `where` is true; the lower on a tie.

        `features` has a row for each candidate, or is a dict or a data frame of named columns.
        """
        handle, rows, places = self._live()[0], self._rows(features), None
        if where is not None:
            if np.shape(where) != (len(rows),):
                raise ValueError(f"where= needs a truth value for each of {len(rows)} candidates")
            places = np.flatnonzero(where)
            rows = rows[places]
        best: int = library.ct_chooser_best(handle, rows.ctypes.data, len(rows))
        if library.ct_chooser_stopped(handle):
            raise RunEndedError
        return best if places is None else int(places[best])
