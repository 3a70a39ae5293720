"""A result of the library."""

import json
import weakref
from ctypes import byref, c_size_t, c_void_p
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import library

Floats = NDArray[np.float64]


class Outcome:
    """It is freed with this object."""

    def __init__(self, handle: c_void_p) -> None:
        self.handle = handle
        weakref.finalize(self, library.ct_result_free, handle)

    def json(self) -> dict[str, Any]:
        members: dict[str, Any] = json.loads(_native.take_text(library.ct_result_json(self.handle)))
        return members

    def text(self) -> str:
        return _native.take_text(library.ct_result_text(self.handle))

    def html(self) -> str:
        return _native.take_text(library.ct_result_html(self.handle))

    def pieces(self) -> tuple[Floats, float]:
        """A row (from, value) for each piece of the mean curve, and its end."""
        curve = library.ct_result_curve(self.handle)
        count = library.ct_curve_count(curve)
        pieces = np.ctypeslib.as_array(library.ct_curve_pieces(curve), (count, 2)).copy()
        return pieces, library.ct_curve_piece_end(curve, count - 1)

    def model(self) -> str:
        return _native.take_text(library.ct_result_model(self.handle))

    def rows(self) -> Floats:
        """The numbers of `predict`."""
        count, rows = c_size_t(), int(library.ct_result_number(self.handle, b"rows"))
        numbers = library.ct_result_numbers(self.handle, byref(count))
        if not rows:
            return np.empty((0, 1))
        return np.ctypeslib.as_array(numbers, (rows, count.value // rows)).copy()

    def __reduce__(self) -> tuple[Any, ...]:
        model = library.ct_result_model(self.handle)
        pieces = self.pieces() if library.ct_result_curve(self.handle) else None
        return _Kept, (self.text(), self.html(), model and _native.take_text(model), pieces)


class _Kept:
    """What a result still needs of its outcome after pickling."""

    def __init__(self, text: str, html: str, model: str | None, pieces: Any) -> None:
        self._text, self._html, self._model, self._pieces = text, html, model, pieces

    def text(self) -> str:
        return self._text

    def html(self) -> str:
        return self._html

    def model(self) -> str | None:
        return self._model

    def pieces(self) -> Any:
        return self._pieces
