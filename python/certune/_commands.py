"""The commands. Each converts its arguments, runs one job, and wraps the result."""

import ctypes
import math
import os
from collections.abc import Callable, Mapping, Sequence
from ctypes import c_double, c_size_t, c_uint32, c_void_p
from pathlib import Path
from typing import Any

import numpy as np

from ._heuristic import Heuristic, Tracer, heuristic_job
from ._instances import add_instances, as_list, is_path
from ._job import Job, Outcome, UsageError, as_csv, call
from ._native import library
from .results import FitResult, PlanResult, RaceResult, Result, SolveResult, TuneResult, predictions

FilePath = str | os.PathLike[str]
Family = FilePath | Heuristic | Callable[[Any, Tracer], float]
_Target = ctypes.CFUNCTYPE(c_double, c_void_p, c_size_t, c_size_t, c_uint32)


def _load(family: FilePath) -> c_void_p:
    handle = c_void_p()
    call(library.ct_family_load, os.fsencode(family), ctypes.byref(handle))
    return handle


def _run_on(
    command: str, family: Family, instances: Any, options: Mapping[str, object]
) -> tuple[Outcome, Mapping[str, Sequence[Any]]]:
    if not isinstance(family, str | os.PathLike):
        if "save" in options:
            raise UsageError(
                "a change to a function would go unnoticed, so its curves are not saved"
            )
        heuristic = family if isinstance(family, Heuristic) else Heuristic(family)
        return heuristic_job(command, heuristic, list(instances), options).run(), {}
    job = Job(command, _load(family), options)
    nodes = add_instances(job, str(family), as_list(instances))
    return job.run(), nodes


def tune(family: Family, instances: Any, **options: object) -> TuneResult:
    """The best θ over the instances, a recommended one, and a certificate."""
    if "shard" in options:
        raise UsageError("a shard has no answer of its own; call certune.shard")
    return TuneResult.of(_run_on("tune", family, instances, options)[0])


def shard(
    family: FilePath, instances: Any, index: int, count: int, save: FilePath, **options: object
) -> FilePath:
    """Save the curves of part `index` of `count`, counted from 1, for `merge`. Returns `save`."""
    _run_on("tune", family, instances, {**options, "shard": f"{index}/{count}", "save": save})
    return save


def merge(parts: Any, **options: object) -> TuneResult:
    """One answer from the files that `shard`, or `tune` with `save=`, wrote."""
    job = Job("merge", None, options)
    for part in as_list(parts):
        job.add_path(part)
    return TuneResult.of(job.run())


def solve(family: Family, instances: Any, **options: object) -> SolveResult:
    """A solution for each instance, at its own best θ or at `theta`."""
    outcome, nodes = _run_on("solve", family, instances, options)
    members = outcome.json()
    for instance in members["instances"]:
        if instance["name"] in nodes:
            instance["solution"] = [nodes[instance["name"]][v] for v in instance["solution"]]
    return SolveResult.of(outcome, members)


def plan(family: Family | None = None, instances: Any = (), **options: object) -> PlanResult:
    """How many instances an accuracy needs. `instances` are a pilot."""
    if family is None:
        return PlanResult.of(Job("plan", None, options).run())
    return PlanResult.of(_run_on("plan", family, instances, options)[0])


def generate(family: FilePath, folder: FilePath, **options: object) -> Path:
    """Write seeded example instances, and return their folder."""
    _run_on("generate", family, folder, options)
    return Path(folder)


def _name_candidates(job: Job, names: Any) -> None:
    for name in names:
        call(library.ct_job_add_candidate, job.handle, str(name).encode())


def _race_on_table(table: Any, names: Any, options: Mapping[str, object]) -> Outcome:
    if is_path(table) or "instance" in getattr(table, "columns", ()):
        with as_csv(table) as path:
            return Job("race", None, {**options, "table": path}).run()
    costs = np.asarray(table, np.float64)
    job = Job("race", None, options)
    job.set_matrix(costs)
    _name_candidates(
        job, getattr(table, "columns", range(costs.shape[1])) if names is None else names
    )
    return job.run()


def _race_on_function(
    target: Callable[[Any, Any], float],
    candidates: Any,
    instances: Sequence[Any],
    options: Mapping[str, object],
) -> Outcome:
    settings = list(candidates.values() if isinstance(candidates, Mapping) else candidates)
    job = Job("race", None, options)

    def evaluate(_user: int, candidate: int, instance: int, _seed: int) -> float:
        try:
            return float(target(settings[candidate], instances[instance]))
        except BaseException as failure:
            job.fail(failure)
            return math.nan

    callback = _Target(evaluate)
    _name_candidates(job, candidates if isinstance(candidates, Mapping) else settings)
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
    or a dict by name. Or `target` is a command, and `candidates` a file. Or give a `table` of costs:
    a file, a data frame, or an array with a row for each instance.
    """
    if table is not None:
        return RaceResult.of(_race_on_table(table, candidates, options))
    if callable(target):
        if candidates is None:
            raise UsageError("a function needs candidates to race")
        return RaceResult.of(_race_on_function(target, candidates, list(instances), options))
    job = Job("race", None, {"command": target, "candidates": candidates, **options})
    for path in as_list(instances):
        job.add_path(path)
    return RaceResult.of(job.run())


def _run_on_rows(command: str, rows: Any, labels: Any, options: Mapping[str, object]) -> Outcome:
    job = Job(command, None, options)
    if labels is not None:
        job.set_matrix(rows, labels)
        return job.run()
    with as_csv(rows) as path:
        job.add_path(path)
        return job.run()


def fit(rows: Any, labels: Any = None, **options: object) -> FitResult:
    """A linear model: from a file, from a data frame and `target=`, or from a matrix and labels."""
    return FitResult.of(_run_on_rows("fit", rows, labels, options))


def predict(model: FilePath, rows: Any) -> Any:
    """The predictions of a model that `fit` saved, for rows of the kind that it was fitted on."""
    return predictions(Path(model).read_text(encoding="utf-8"), rows)


def plan_fit(rows: Any, labels: Any = None, **options: object) -> Result:
    """The time and errors to expect of `fit`; the figures are in `.json`."""
    return Result.of(_run_on_rows("plan fit", rows, labels, options))
