"""A heuristic written in Python, as a family of the library."""

import ctypes
import math
from collections.abc import Callable, Mapping, Sequence
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_double, c_int, c_size_t, c_void_p
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._instances import add_arrays
from ._job import InputError, Job, digest
from ._native import library

Form = Literal["line", "power", "negated_power"]
_FORMS = {"line": 0, "power": 1, "negated_power": 2}


class Tracer:
    """Makes a heuristic's choices. A score is `a + θ·b`, `a / b**θ` or `-a / b**θ`, by its form.

    Ties go as they would for a slightly larger θ, then to the lower index.
    """

    def __init__(self, handle: int, solution: int | None) -> None:
        self._handles: tuple[int, int | None] | None = (handle, solution)

    def _live(self) -> tuple[int, int | None]:
        if self._handles is None:
            raise RuntimeError("a tracer lasts only for the run that it was given to")
        return self._handles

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
        best: int = library.ct_best(
            self._live()[0], _FORMS[form], first.ctypes.data, second.ctypes.data, len(first)
        )
        if best == _native.NONE:
            raise _NoChoiceError("there is no score to choose from")
        return best

    def less(
        self, first: tuple[float, float], second: tuple[float, float], *, form: Form = "line"
    ) -> bool:
        """Whether the second score (a, b) is strictly greater than the first."""
        return bool(library.ct_less(self._live()[0], _FORMS[form], *first, *second))

    def record(self, item: int) -> None:
        """Add an item to the solution that `solve` reports."""
        library.ct_solution_add(self._live()[1], item)


class _NoChoiceError(InputError):
    """The tracer's own message, if it has one, says more than this."""


@dataclass(frozen=True)
class Heuristic:
    """A function of an instance and a tracer that returns the objective. As a plain function in
    `tune`, it has these defaults."""

    run: Callable[[Any, Tracer], float]
    goal: Literal["maximise", "minimise"] = "maximise"
    range: tuple[float, float] = (0, math.inf)
    default: float = 1


_Run = CFUNCTYPE(c_double, c_void_p, c_void_p, c_void_p)
_Build = CFUNCTYPE(c_int, POINTER(_native.Array), c_size_t, c_void_p, POINTER(c_void_p), c_void_p)
_Destroy = CFUNCTYPE(None, c_void_p)
_Fingerprint = CFUNCTYPE(ctypes.c_uint64, c_void_p)


class _Family(ctypes.Structure):
    _fields_ = (
        ("abi", c_int),
        ("name", c_char_p),
        ("goal", c_int),
        *((name, c_double) for name in ("theta_low", "theta_high", "theta_default")),
        ("read", c_void_p),
        ("run", _Run),
        ("destroy", _Destroy),
        *(
            (name, c_void_p)
            for name in ("summary", "group_name", "options", "formats", "configure", "from_path")
        ),
        ("from_arrays", _Build),
        *((name, c_void_p) for name in ("sweep", "scale", "size", "breakpoints")),
        ("fingerprint", _Fingerprint),
        *((name, c_void_p) for name in ("generate", "generator_options", "extension")),
    )


def heuristic_job(
    command: str, heuristic: Heuristic, instances: Sequence[Any], options: Mapping[str, object]
) -> Job:
    """To the library, an instance is its place in the list, counted from 1."""

    def run(place: int, handle: int, solution: int | None) -> float:
        tracer = Tracer(handle, solution)
        try:
            return math.nan if job.failure else float(heuristic.run(instances[place - 1], tracer))
        except _NoChoiceError as failure:
            library.ct_tracer_fail(c_void_p(handle), b"%s", str(failure).encode())
        except BaseException as failure:
            job.fail(failure)
        finally:
            tracer._handles = None
        return math.nan

    def build(arrays: Any, _count: int, _options: int, instance: Any, _error: int) -> int:
        instance[0] = ctypes.c_int64.from_address(arrays[0].integers).value
        return _native.OK

    family = _Family(
        abi=_native.FAMILY_ABI,
        name=getattr(heuristic.run, "__name__", "heuristic").encode(),
        goal=("maximise", "minimise").index(heuristic.goal),
        theta_low=heuristic.range[0],
        theta_high=heuristic.range[1],
        theta_default=heuristic.default,
        run=_Run(run),
        destroy=_Destroy(lambda _: None),
        from_arrays=_Build(build),
        fingerprint=_Fingerprint(lambda place: digest(instances[place - 1])),
    )
    # More threads would only wait for Python's lock.
    job = Job(command, ctypes.pointer(family), {"threads": 1, **options})
    for place in range(len(instances)):
        add_arrays(job, f"instances[{place}]", {"place": place + 1})
    return job
