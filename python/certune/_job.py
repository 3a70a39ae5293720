"""One job of the C library: options and inputs in, a result or an exception out."""

import ctypes
import hashlib
import itertools
import json
import os
import pickle
import tempfile
import threading
import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from ctypes import byref, c_size_t, c_void_p
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import library

Floats = NDArray[np.float64]
FilePath = str | os.PathLike[str]


class InputError(ValueError):
    """An instance, a table or a model is damaged or ambiguous."""


class UsageError(ValueError):
    """An option is unknown, or its value is not allowed."""


_EXCEPTIONS: dict[int, type[BaseException]] = {
    _native.BAD_USAGE: UsageError,
    _native.NO_MEMORY: MemoryError,
    _native.SYSTEM: OSError,
    _native.STOPPED: TimeoutError,
}


def call(function: Any, *arguments: Any) -> None:
    """Call a function whose last argument is its error, and raise that."""
    error = _native.Error()
    status = function(*arguments, byref(error))
    if status != _native.OK:
        raise _EXCEPTIONS.get(status, InputError)(error.message.decode(errors="replace"))


def _as_text(value: object) -> bytes:
    if isinstance(value, bool | np.bool_):
        return b"true" if value else b"false"
    if isinstance(value, tuple):
        return b":".join(map(_as_text, value))
    return os.fsencode(value if isinstance(value, os.PathLike) else str(value))


def digest(instance: object) -> int:
    """Equal for copies of an instance."""
    try:
        return int.from_bytes(
            hashlib.blake2b(pickle.dumps(instance), digest_size=8).digest(), "big"
        )
    except (pickle.PicklingError, TypeError, AttributeError):
        return id(instance)


@contextmanager
def as_csv(table: Any, **format: object) -> Iterator[str | os.PathLike[str]]:
    """A path as it is, or a data frame as the CSV file that it would be saved as."""
    if isinstance(table, str | os.PathLike):
        yield table
        return
    if not hasattr(table, "to_csv"):
        raise UsageError("expected a path or a data frame; a matrix to fit needs labels")
    with tempfile.TemporaryDirectory() as folder:
        table.to_csv(os.path.join(folder, "table.csv"), **{"index": False, **format})
        yield os.path.join(folder, "table.csv")


class Outcome:
    """A result of the library, which is freed with this object."""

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


class Job:
    def __init__(self, command: str, family: Any, options: Mapping[str, object]) -> None:
        self.handle = c_void_p()
        self.kept: list[object] = [family]  # what the library points into
        self.failure: BaseException | None = None  # of a callback
        call(library.ct_job_new, command.encode(), family, byref(self.handle))
        weakref.finalize(self, library.ct_job_free, self.handle)
        valued = {option.name for option in self.options() if option.kind != _native.FLAG}
        for keyword, value in options.items():
            name = keyword.rstrip("_").replace("_", "-").encode()
            if name in valued and isinstance(value, bool | np.bool_):
                raise UsageError(
                    f"{keyword}= takes a value, such as a path or a number, not {value}"
                )
            if isinstance(value, Mapping):
                value = [f"{knob}={_as_text(grid).decode()}" for knob, grid in value.items()]
            for item in value if isinstance(value, list) else [value]:
                if item is not None:
                    call(library.ct_job_set, self.handle, name, _as_text(item))

    def options(self) -> Iterator[_native.Option]:
        for index in itertools.count():
            if not (option := library.ct_job_option_at(self.handle, index)):
                return
            yield option.contents

    def add_path(self, path: str | os.PathLike[str]) -> None:
        call(library.ct_job_add_path, self.handle, os.fsencode(path))

    def set_matrix(self, rows: Any, labels: Any = None) -> None:
        """Take a NumPy array or a SciPy sparse matrix, without a copy where the types allow."""
        matrix = _native.Matrix()
        parts: dict[str, Any] = {}
        if hasattr(rows, "tocsr"):
            rows = rows.tocsr()
            if not rows.has_canonical_format:
                rows = rows.copy()
                rows.sum_duplicates()
            values = rows.data
            parts["starts"] = np.ascontiguousarray(rows.indptr, np.int64)
            parts["columns"] = np.ascontiguousarray(rows.indices, np.int32)
        else:
            values = rows = np.asarray(rows)
        if rows.ndim != 2:
            raise InputError(f"the rows must have two dimensions, not {rows.ndim}")
        matrix.rows, matrix.width = rows.shape
        kind = ("singles", np.float32) if values.dtype == np.float32 else ("doubles", np.float64)
        parts[kind[0]] = np.ascontiguousarray(values, kind[1])
        if labels is not None:
            parts["labels"] = np.ascontiguousarray(labels, np.float64)
            if parts["labels"].shape != (matrix.rows,):
                raise InputError(f"{matrix.rows} rows need as many labels")
        for name, array in parts.items():
            setattr(matrix, name, array.ctypes.data)
        self.kept += [matrix, parts]
        library.ct_job_set_matrix(self.handle, byref(matrix))

    def set_model(self, model: str) -> None:
        text = ctypes.create_string_buffer(model.encode())
        self.kept.append(text)
        library.ct_job_set_model(self.handle, text)

    def fail(self, failure: BaseException) -> None:
        """Stop the job. `run` raises the failure once the library has returned."""
        self.failure = self.failure or failure
        library.ct_job_stop(self.handle)

    def run(self) -> Outcome:
        """Work on another thread, so that this one can take Ctrl-C."""
        outcomes: list[Outcome] = []
        done = threading.Event()

        def work() -> None:
            try:
                handle = c_void_p()
                call(library.ct_job_run, self.handle, byref(handle))
                outcomes.append(Outcome(handle))
            except BaseException as failure:
                self.failure = self.failure or failure
            done.set()

        threading.Thread(target=work).start()
        while not done.is_set():
            try:
                done.wait(0.05)  # an endless wait would not see every interrupt
            except KeyboardInterrupt as interrupt:
                self.fail(interrupt)
        if self.failure:
            raise self.failure
        return outcomes[0]
