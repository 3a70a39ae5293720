"""A heuristic written in Python, as a family of the library."""

import ctypes
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import numpy as np

from . import _native
from ._choices import Chooser, RunEndedError, Tracer
from ._instances import add_arrays
from ._job import Job, UsageError, digest

Goal = Literal["maximise", "minimise", "maximize", "minimize"]
Features = Mapping[str, float | tuple[float, str]]
GOALS = {
    **dict.fromkeys(("maximise", "maximize"), _native.MAXIMISE),
    **dict.fromkeys(("minimise", "minimize"), _native.MINIMISE),
}


@dataclass(frozen=True)
class Heuristic:
    """A function that returns the objective, given an instance and a `Tracer`; or a `Chooser`, if
    it has `features`. Each feature has its default weight, or that and a line that defines it.

    `range` and `default` are those of θ. A plain function has these defaults.
    """

    run: Callable[[Any, Any], float]
    goal: Goal = "maximise"
    range: tuple[float, float] = (0, math.inf)
    default: float = 1
    _: KW_ONLY
    features: Features | None = None
    unit: str | None = None

    def __post_init__(self) -> None:
        if not callable(self.run):
            raise UsageError(
                f"a family is a name, a path or a function, not a {type(self.run).__name__}"
            )
        if self.goal not in GOALS:
            raise UsageError(f"goal= takes 'maximise' or 'minimise', not {self.goal!r}")
        if self.features is not None and not (isinstance(self.features, Mapping) and self.features):
            raise UsageError("features= takes a dict of each feature's name and default weight")


def _feature_table(features: Features) -> "ctypes.Array[_native.Feature]":
    table = (_native.Feature * (len(features) + 1))()
    for place, (name, given) in enumerate(features.items()):
        weight, definition = given if isinstance(given, tuple) else (given, "")
        try:
            table[place] = _native.Feature(str(name).encode(), float(weight), definition.encode())
        except (TypeError, ValueError):
            raise UsageError(f"the feature {name} needs a weight, not {weight!r}") from None
    return table


def _describe(heuristic: Heuristic) -> _native.Family:
    family = _native.Family(
        abi=_native.FAMILY_ABI,
        name=getattr(heuristic.run, "__name__", "heuristic").encode(),
        goal=GOALS[heuristic.goal],
        theta_low=heuristic.range[0],
        theta_high=heuristic.range[1],
        theta_default=heuristic.default,
        destroy=_native.Destroy(lambda _: None),
        unit=heuristic.unit.encode() if heuristic.unit else None,
    )
    if heuristic.features:
        family.features = _feature_table(heuristic.features)
    return family


class _Interpreted:
    """To the library, an instance is its place in the list, counted from 1."""

    threads: int | None = 1  # more would only wait for Python's lock

    def __init__(self, heuristic: Heuristic, instances: Sequence[Any]) -> None:
        self._run, self._instances = heuristic.run, instances
        self._names = list(heuristic.features or ())
        self.addresses: Sequence[int] = range(1, len(instances) + 1)

    def entry(self, in_python: Any) -> Any:
        return in_python

    def run(self, place: int, handle: int, solution: int | None) -> float:
        lent = Chooser(handle, solution, self._names) if self._names else Tracer(handle, solution)
        try:
            objective = self._run(self._instances[place], lent)
        finally:
            lent._handles = None
        if objective is None or np.ndim(objective):
            raise TypeError(f"a heuristic must return its objective, not {objective!r}")
        return float(objective)


def _prepare(heuristic: Heuristic, instances: Sequence[Any]) -> Any:
    if not instances or not type(heuristic.run).__module__.startswith("numba."):
        return _Interpreted(heuristic, instances)
    from ._compiled import Compiled  # numba is optional

    return Compiled(heuristic.run, len(heuristic.features or ()), instances)


def heuristic_job(
    command: str,
    heuristic: Heuristic,
    instances: Sequence[Any],
    test: Sequence[Any],
    options: Mapping[str, object],
) -> Job:
    both = [*instances, *test]
    family, runs = _describe(heuristic), _prepare(heuristic, both)
    place_of = runs.addresses.index

    def run(address: int, handle: int, solution: int | None) -> float:
        try:
            if not job.failure:
                return float(runs.run(place_of(address), handle, solution))
        except RunEndedError:
            pass
        except BaseException as failure:
            job.fail(failure)
        return math.nan

    def build(arrays: Any, _count: int, _options: int, instance: Any, _error: int) -> int:
        instance[0] = ctypes.c_int64.from_address(arrays[0].integers).value
        return _native.OK

    setattr(family, "run_rule" if heuristic.features else "run", runs.entry(_native.Run(run)))
    family.from_arrays = _native.Build(build)
    family.fingerprint = _native.Fingerprint(lambda address: digest(both[place_of(address)]))
    threads = options.get("threads") or runs.threads
    job = Job(command, ctypes.pointer(family), {**options, "threads": threads})
    for place, address in enumerate(runs.addresses):
        tests = place >= len(instances)
        name = f"test[{place - len(instances)}]" if tests else f"instances[{place}]"
        add_arrays(job, name, {"address": address}, tests)
    return job
