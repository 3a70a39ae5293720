"""The commands on a family. Each converts its arguments, runs one job, and wraps the result."""

import ctypes
import dataclasses
import math
import os
from collections.abc import Callable, Mapping, Sequence
from ctypes import c_void_p
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ._heuristic import GOALS, Heuristic, heuristic_job
from ._instances import add_instances, add_test_instances, as_list, is_path
from ._job import FilePath, Job, Outcome, UsageError, call
from ._keywords import spelled_out
from ._native import library
from ._options import (
    GenerateOptions,
    LearnOptions,
    MergeOptions,
    PlanOptions,
    ShardOptions,
    SolveOptions,
    TuneOptions,
)
from .results import LearnResult, PlanResult, SolveResult, TuneResult

if TYPE_CHECKING:
    from typing_extensions import Unpack

Family = FilePath | Heuristic | Callable[[Any, Any], float]
_OF_A_FUNCTION = ("goal", "features", "default", "unit")


def _load(family: FilePath) -> c_void_p:
    handle = c_void_p()
    call(library.ct_family_load, os.fsencode(family), ctypes.byref(handle))
    return handle


def _as_heuristic(family: Any, options: dict[str, Any]) -> Heuristic:
    """Takes the keywords that describe a function out of the options."""
    given = {key: options.pop(key) for key in _OF_A_FUNCTION if options.get(key) is not None}
    for key in GOALS.keys() & options.keys():
        if (asked := options.pop(key)) is not None:
            given["goal"] = "maximise" if key.startswith("max") == bool(asked) else "minimise"
    if isinstance(family, Heuristic):
        return dataclasses.replace(family, **given)
    if isinstance(learnt := options.get("model"), LearnResult):
        given = {"goal": learnt.goal, "features": learnt.weights, **given}
    if "default" in given:
        given["range"] = (min(given["default"], 0), math.inf)
    return Heuristic(family, **given)


def _function_job(
    command: str, family: Any, instances: Any, test: Any, options: dict[str, Any], has_rule: bool
) -> Job:
    if options.get("save") is not None:
        raise UsageError("a change to a function would go unnoticed, so its curves are not saved")
    heuristic = _as_heuristic(family, options)
    if is_path(instances) or is_path(test):
        raise UsageError("a function takes a list of instances, which may be paths for it to read")
    if (has_rule or command == "learn") and not heuristic.features:
        raise UsageError("a function's rule needs features=, a dict of names and default weights")
    if isinstance(options.get("model"), LearnResult):
        del options["model"]
    return heuristic_job(command, heuristic, list(instances), list(test), options)


def _run_on(
    command: str, family: Family, instances: Any, given: Mapping[str, Any]
) -> tuple[Outcome, Mapping[str, Sequence[Any]]]:
    options, nodes = dict(given), {}
    test = options.pop("test", None) if command in ("tune", "learn") else None
    rule = None if command == "learn" else options.get("model")
    if isinstance(family, str | os.PathLike):
        if isinstance(rule, LearnResult):
            del options["model"]
        if options.get("goal") is not None:
            raise UsageError(f"goal= is for a function; {family} has its own goal")
        if isinstance(features := options.get("features"), Mapping):
            options["features"] = ",".join(f"{name}={features[name]}" for name in features)
        job = Job(command, _load(family), options)
        nodes = add_instances(job, str(family), as_list(instances))
        add_test_instances(job, str(family), () if test is None else as_list(test))
    else:
        test = () if test is None else test
        job = _function_job(command, family, instances, test, options, rule is not None)
    if isinstance(rule, LearnResult):
        job.set_model(rule.model)
    job.always_answers = command == "solve" and bool(options.get("tries") or options.get("budget"))
    return job.run(), nodes


@spelled_out(TuneOptions)
def tune(family: Family, instances: Any, **options: "Unpack[TuneOptions]") -> TuneResult:
    """The best θ over the instances, a recommended one, and a verdict on it."""
    if "shard" in options:
        raise UsageError("a shard has no answer of its own; call certune.shard")
    return TuneResult.of(_run_on("tune", family, instances, options)[0])


@spelled_out(LearnOptions)
def learn(family: Family, instances: Any, **options: "Unpack[LearnOptions]") -> LearnResult:
    """The weights of a rule's features, and a verdict on them.

    A function `family(instance, chooser)` needs `features=`, and perhaps `goal=`: see `Heuristic`.
    """
    return LearnResult.of(_run_on("learn", family, instances, options)[0])


def export(model: FilePath | LearnResult, language: Literal["c", "python"] = "c") -> str:
    """A learnt rule as source code that needs nothing else."""
    job = Job("export", None, {"language": language})
    if isinstance(model, LearnResult):
        job.set_model(model.model)
    else:
        job.add_path(model)
    return job.run().text()


@spelled_out(ShardOptions)
def shard(
    family: FilePath,
    instances: Any,
    index: int,
    count: int,
    save: FilePath,
    **options: "Unpack[ShardOptions]",
) -> FilePath:
    """Save the curves of part `index` of `count`, counted from 1, for `merge`. Returns `save`."""
    _run_on("tune", family, instances, {**options, "shard": f"{index}/{count}", "save": save})
    return save


@spelled_out(MergeOptions)
def merge(parts: Any, **options: "Unpack[MergeOptions]") -> TuneResult:
    """One answer from the files that `shard`, or `tune` with `save=`, wrote."""
    job = Job("merge", None, options)
    for part in as_list(parts):
        job.add_path(part)
    return TuneResult.of(job.run())


@spelled_out(SolveOptions)
def solve(family: Family, instances: Any, **options: "Unpack[SolveOptions]") -> SolveResult:
    """A solution for each instance, by the rule `model`, at `theta`, or at its own best θ."""
    outcome, nodes = _run_on("solve", family, instances, options)
    members = outcome.json()
    for instance in members["instances"]:
        if instance["name"] in nodes:
            instance["solution"] = [nodes[instance["name"]][v] for v in instance["solution"]]
    return SolveResult.of(outcome, members)


@spelled_out(PlanOptions)
def plan(
    family: Family | None = None, instances: Any = (), **options: "Unpack[PlanOptions]"
) -> PlanResult:
    """How many instances an accuracy needs. `instances` are a pilot."""
    if family is None:
        return PlanResult.of(Job("plan", None, options).run())
    return PlanResult.of(_run_on("plan", family, instances, options)[0])


@spelled_out(GenerateOptions)
def generate(family: FilePath, folder: FilePath, **options: "Unpack[GenerateOptions]") -> Path:
    """Write seeded example instances, and return their folder."""
    _run_on("generate", family, folder, options)
    return Path(folder)
