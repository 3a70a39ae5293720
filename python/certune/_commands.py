"""The commands on a family. Each converts its arguments, runs one job, and wraps the result."""

import ctypes
import os
from collections.abc import Callable, Mapping, Sequence
from ctypes import c_void_p
from pathlib import Path
from typing import Any

from ._heuristic import Heuristic, Tracer, heuristic_job
from ._instances import add_instances, as_list
from ._job import FilePath, Job, Outcome, UsageError, call
from ._native import library
from .results import PlanResult, SolveResult, TuneResult

Family = FilePath | Heuristic | Callable[[Any, Tracer], float]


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
