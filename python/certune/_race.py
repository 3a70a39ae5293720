"""Racing: on a function, a command or a table of costs."""

import dataclasses
import inspect
import math
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, nullcontext
from typing import TYPE_CHECKING, Any

import numpy as np

from ._instances import as_list, is_path
from ._job import Job, Outcome, UsageError, as_csv, call, digest
from ._keywords import spelled_out
from ._native import RaceCost, RaceFunction, library
from ._options import RaceOptions
from ._workers import Workers
from .results import RaceResult
from .space import Space

if TYPE_CHECKING:
    from typing_extensions import Unpack

_INSTANCE_COLUMNS = ("instance", "problem", "dataset", "file")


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


def _count_arguments(target: Callable[..., float], searches: bool) -> int:
    """Of configuration, instance and seed. An optional third is the seed only by that name."""
    try:
        parameters = list(inspect.signature(target).parameters.values())
    except (TypeError, ValueError):
        return 2
    if any(parameter.kind == parameter.VAR_POSITIONAL for parameter in parameters):
        return 3 if searches else 2
    plain = [one for one in parameters if one.kind <= one.POSITIONAL_OR_KEYWORD]
    if len(plain) > 2 and (plain[2].default is plain[2].empty or plain[2].name == "seed"):
        return 3
    return min(len(plain), 2)


def _seconds(duration: object) -> float:
    """The job has checked it."""
    text = str(duration if duration is not None else "inf").strip().lower()
    for unit, size in {"ms": 1e-3, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}.items():
        if text.endswith(unit):
            return float(text.removesuffix(unit)) * size
    return float(text)


def _race_on_function(
    target: Callable[..., float],
    source: Space | list[tuple[object, Any]],
    instances: Sequence[Any],
    workers: int | None,
    options: dict[str, object],
) -> Outcome:
    searches = isinstance(source, Space)
    count = _count_arguments(target, searches)
    job = Job("race", None, {**options, "threads": workers or options.get("threads")})
    cutoff, end = (
        _seconds(options.get("cutoff")),
        time.monotonic() + _seconds(options.get("budget")),
    )
    apart = workers is not None or (searches and math.isfinite(cutoff))

    def run(candidate: int, values: Any, instance: int, seed: int) -> float:
        chosen = source.configuration(values) if isinstance(source, Space) else source[candidate][1]
        return float(target(*(chosen, instances[instance], seed)[:count]))

    def evaluate(_user: int, asked: Any) -> float:
        at = asked.contents
        values = at.values[: len(source.readers)] if isinstance(source, Space) else None
        arguments = (at.candidate, values, at.instance, at.seed)
        try:
            cost = pool.call(cutoff, *arguments) if apart else run(*arguments)
        except BaseException as failure:
            job.fail(failure)
            return math.nan
        at.timed_out = cost is None
        return math.nan if cost is None else cost

    if not isinstance(source, Space):
        _name_candidates(job, [name for name, _ in source])
    fingerprints = np.array([digest(instance) for instance in instances], np.uint64)
    function = RaceFunction(RaceCost(evaluate), None, len(instances), fingerprints.ctypes.data)
    function.cutoff = 0 if searches else cutoff
    function.uses_seed, function.thread_safe = count == 3, workers is not None
    library.ct_job_set_function(job.handle, function)
    with closing(Workers(run, lambda: job.stopping or time.monotonic() > end)) as pool:
        return job.run()


def _race_on_command(command: Any, listed: Any, paths: Any, options: dict[str, object]) -> Outcome:
    with nullcontext() if listed is None else as_csv(listed) as path:
        job = Job("race", None, {"command": command, "candidates": path, **options})
        for instance in as_list(paths):
            job.add_path(instance)
        return job.run()


@spelled_out(RaceOptions)
def race(
    target: Callable[..., float] | str | None = None,
    candidates: Any = None,
    instances: Any = (),
    *,
    space: Any = None,
    default: Mapping[str, Any] | None = None,
    forbidden: Sequence[str] = (),
    workers: int | None = None,
    table: Any = None,
    **keywords: "Unpack[RaceOptions]",
) -> RaceResult:
    """The best of some candidates, of which the first is the default; or the best in a `space`.

    `target(candidate, instance, seed)` returns a cost, or NaN for a failure, and may leave out its
    last arguments. `candidates` is a list, a dict by name, or a data frame with a row for each. With
    a `space`, a dict or a file, a candidate is a dict, and the search starts from `default`.
    `workers` is a number of processes to call it in, which are ended at `cutoff`.

    Or `target` is a command, and `candidates` a file. Or give a `table` of costs: a file, a data
    frame, or an array with a row an instance.
    """
    options: dict[str, Any] = {**keywords}
    if callable(target) and space is None:
        space = options.pop("parameters", None)
    if space is None and (default is not None or forbidden):
        raise UsageError("default= and forbidden= go with space=")
    if default is not None and candidates is not None:
        raise UsageError("give default= or candidates, whose first is the default")
    source: Any = None
    if space is not None:
        listed = _rows_of(candidates) if hasattr(candidates, "columns") else candidates
        source = Space(space, default or listed, forbidden)
        options |= {"parameters": source.path, "candidates": source.listed}
    if table is not None:
        outcome = _race_on_table(table, candidates, options)
    elif not callable(target):
        options["threads"] = workers or options.get("threads")
        outcome = _race_on_command(target, None if source else candidates, instances, options)
    elif source is None and candidates is None:
        raise UsageError("a function needs candidates to race, or a space to search")
    else:
        rows = [None] if source and isinstance(instances, tuple) and not instances else instances
        source = source or _by_name(candidates)
        outcome = _race_on_function(target, source, _rows_of(rows), workers, options)
    members = outcome.json()
    chosen = members["recommended"]
    if isinstance(source, Space):
        configuration = source.typed(chosen["parameters"])
    else:
        named = {str(name): candidate for name, candidate in source or ()}
        configuration = named.get(chosen["name"], chosen["parameters"])
    shown = {**members, "recommended": {**chosen, "configuration": configuration}}
    return dataclasses.replace(RaceResult.of(outcome, shown), json=members)
