"""One job of the C library: options and inputs in, a result or an exception out."""

import ctypes
import difflib
import hashlib
import itertools
import os
import pickle
import re
import sys
import tempfile
import threading
import traceback
import warnings
import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from ctypes import byref, c_void_p
from typing import Any

import numpy as np

from . import _native
from ._keywords import as_texts, in_keywords, keyword_of, option_name
from ._native import library
from ._outcome import Outcome as Outcome
from ._progress import Bar, is_watched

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


def digest(instance: object) -> int:
    """Equal for copies of an instance."""
    try:
        return int.from_bytes(
            hashlib.blake2b(pickle.dumps(instance), digest_size=8).digest(), "big"
        )
    except (pickle.PicklingError, TypeError, AttributeError):
        return id(instance)


@contextmanager
def standing_for(path: FilePath, what: str) -> Iterator[None]:
    """Messages name what the user gave, and its rows from 0, not the file that it was written to."""

    def name(place: re.Match[str]) -> str:
        line = int(place[1] or 0)
        return f"row {line - 2} of {what}" if line > 1 else what

    try:
        yield
    except (InputError, UsageError) as failure:
        failure.args = (re.sub(re.escape(str(path)) + r"(?::(\d+))?", name, str(failure)),)
        raise


@contextmanager
def as_csv(table: Any, **format: object) -> Iterator[str | os.PathLike[str]]:
    """A path as it is, or a data frame as the CSV file that it would be saved as."""
    if isinstance(table, str | os.PathLike):
        yield table
        return
    if not hasattr(table, "to_csv"):
        raise UsageError("expected a path or a data frame; a matrix to fit needs labels")
    with tempfile.TemporaryDirectory() as folder:
        table.to_csv(path := os.path.join(folder, "table.csv"), **{"index": False, **format})
        with standing_for(path, "the data frame"):
            yield path


class Job:
    def __init__(self, command: str, family: Any, options: Mapping[str, object]) -> None:
        self.handle = c_void_p()
        self.kept: list[object] = [family]  # what the library points into
        self.failure: BaseException | None = None  # of a callback
        self.stopping = False
        self.always_answers = False  # after Ctrl-C, though its result does not say so
        call(library.ct_job_new, command.encode(), family, byref(self.handle))
        weakref.finalize(self, library.ct_job_free, self.handle)
        self._command, self._progress = command, options.get("progress")
        self._known = {option.name.decode(): option for option in self.options()}
        self._given: list[bytes] = []
        for keyword, value in options.items():
            if keyword != "progress":
                self.set(keyword, value)

    def set(self, keyword: str, value: object) -> None:
        name = option_name(keyword)
        option = self._known.get(name)
        if option and option.kind != _native.FLAG and isinstance(value, bool | np.bool_):
            raise UsageError(f"{keyword}= takes a value, such as a path or a number, not {value}")
        is_one_path = option and option.kind in (_native.INPUT, _native.OUTPUT)
        if is_one_path and not isinstance(value, str | os.PathLike | None):
            raise UsageError(f"{keyword}= takes a path, not a {type(value).__name__}")
        for text in as_texts(value, option):
            self._given.append(text)
            try:
                self._call(library.ct_job_set, name.encode(), text)
            except UsageError:
                if option:
                    raise
                near = difflib.get_close_matches(name, self._known, 1, 0.7)
                hint = f"; did you mean {keyword_of(near[0])}=?" if near else ""
                raise UsageError(f"{self._command} has no option {keyword}={hint}") from None

    def _call(self, function: Any, *arguments: Any) -> None:
        try:
            call(function, self.handle, *arguments)
        except (InputError, UsageError, OSError) as failure:
            raise type(failure)(in_keywords(str(failure), self._known, self._given)) from None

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

    def _stop(self) -> None:
        self.stopping = True
        library.ct_job_stop(self.handle)

    def fail(self, failure: BaseException) -> None:
        """Stop the job. `run` raises the failure once the library has returned."""
        self.failure = self.failure or failure
        self._stop()

    def _wait(
        self, worker: threading.Thread, done: threading.Event, bar: Bar
    ) -> KeyboardInterrupt | None:
        """The first Ctrl-C asks for the answer so far, and the second gives that up."""
        first, started = None, False
        while not done.is_set():
            try:
                if not started:  # starting waits too, so Ctrl-C may come there
                    started = True
                    worker.start()
                if not done.wait(0.05):  # an endless wait would not see every interrupt
                    bar.draw()
            except KeyboardInterrupt as interrupt:
                self.failure = self.failure or first
                first = interrupt
                self._stop()
            except BaseException as failure:
                self.fail(failure)
            if worker not in threading.enumerate() and not done.is_set():
                break  # it could not start
        bar.clear()
        return first

    def run(self) -> Outcome:
        """Work on another thread, so that this one can take Ctrl-C."""
        outcomes: list[Outcome] = []
        refusals: list[BaseException] = []
        done, bar = threading.Event(), Bar()
        if is_watched() if self._progress is None else self._progress:
            self.kept.append(report := _native.Report(bar.note))
            library.ct_job_on_progress(self.handle, report, None)

        def work() -> None:
            try:
                handle = c_void_p()
                self._call(library.ct_job_run, byref(handle))
                outcomes.append(Outcome(handle))
            except BaseException as failure:
                refusals.append(failure)
            done.set()

        interrupt = self._wait(threading.Thread(target=work), done, bar)
        if interrupt and outcomes and not self.failure and self._is_cut_short(outcomes[0]):
            warnings.warn("interrupted; this is the answer so far", RuntimeWarning, _caller_level())
        elif failure := self.failure or interrupt or next(iter(refusals), None):
            raise failure
        return outcomes[0]

    def _is_cut_short(self, outcome: Outcome) -> bool:
        """Otherwise Ctrl-C came too late for the job, and is meant for its caller."""
        return self.always_answers or outcome.json().get("limit") == "interrupt"


def _caller_level() -> int:
    """The `stacklevel` of the code that called this package."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe(1)))
    inside = itertools.takewhile(
        lambda frame: frame.f_globals["__name__"].startswith("certune."), frames
    )
    return 1 + sum(1 for _ in inside)
