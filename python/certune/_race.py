"""Racing: on a function, a command or a table of costs."""

import ctypes
import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from ctypes import c_double, c_size_t, c_uint32, c_void_p
from typing import Any

import numpy as np

from ._instances import as_list, is_path
from ._job import Job, Outcome, UsageError, as_csv, call, digest
from ._native import library
from .results import RaceResult

_INSTANCE_COLUMNS = ("instance", "problem", "dataset", "file")
_Target = ctypes.CFUNCTYPE(c_double, c_void_p, c_size_t, c_size_t, c_uint32)


def _rows_of(items: Any) -> list[Any]:
    """Going through a data frame would give its columns' names."""
    return list(items.to_dict("records") if hasattr(items, "columns") else items)


def _by_name(candidates: Any) -> list[tuple[object, Any]]:
    if isinstance(candidates, Mapping):
        return list(candidates.items())
    if not hasattr(candidates, "columns"):
        return [(setting, setting) for setting in candidates]
    names = candidates.get("name", candidates.index)
    return list(zip(names, _rows_of(candidates.drop(columns="name", errors="ignore")), strict=True))


def _name_candidates(job: Job, names: Any) -> None:
    for name in names:
        call(library.ct_job_add_candidate, job.handle, str(name).encode())


def _race_on_table(table: Any, names: Any, options: Mapping[str, object]) -> Outcome:
    if is_path(table) or (hasattr(table, "to_csv") and names is None):
        columns = getattr(table, "columns", ())
        named = any(str(column).lower().startswith(_INSTANCE_COLUMNS) for column in columns)
        index = {} if named else {"index": True, "index_label": "instance"}
        with as_csv(table, na_rep="nan", **index) as path:
            return Job("race", None, {**options, "table": path}).run()
    costs = np.asarray(table, np.float64)
    job = Job("race", None, options)
    job.set_matrix(costs)
    _name_candidates(job, range(costs.shape[1]) if names is None else names)
    return job.run()


def _race_on_function(
    target: Callable[[Any, Any], float],
    candidates: Any,
    instances: Sequence[Any],
    options: Mapping[str, object],
) -> Outcome:
    named = _by_name(candidates)
    job = Job("race", None, options)

    def evaluate(_user: int, candidate: int, instance: int, _seed: int) -> float:
        try:
            return float(target(named[candidate][1], instances[instance]))
        except BaseException as failure:
            job.fail(failure)
            return math.nan

    callback = _Target(evaluate)
    _name_candidates(job, [name for name, _ in named])
    fingerprints = np.array([digest(instance) for instance in instances], np.uint64)
    library.ct_job_set_fingerprints(job.handle, fingerprints.ctypes.data)
    library.ct_job_set_target(job.handle, callback, len(instances), None)
    return job.run()


def race(
    target: Callable[[Any, Any], float] | str | None = None,
    candidates: Any = None,
    instances: Any = (),
    *,
    table: Any = None,
    **options: object,
) -> RaceResult:
    """The best of some candidates, of which the first is the default.

    `target(candidate, instance)` returns a cost, or NaN for a failure; `candidates` is then a list,
    a dict by name, or a data frame with a row for each. Or `target` is a command, and `candidates`
    a file. Or give a `table` of costs: a file, a data frame, or an array with a row an instance.
    """
    if table is not None:
        return RaceResult.of(_race_on_table(table, candidates, options))
    if callable(target):
        if candidates is None:
            raise UsageError("a function needs candidates to race")
        return RaceResult.of(_race_on_function(target, candidates, _rows_of(instances), options))
    with nullcontext() if candidates is None else as_csv(candidates) as listed:
        job = Job("race", None, {"command": target, "candidates": listed, **options})
        for path in as_list(instances):
            job.add_path(path)
        return RaceResult.of(job.run())
