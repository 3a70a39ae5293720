"""Python's objects as the named arrays that the library's families take."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from . import _native
from ._job import InputError, Job, call
from ._native import library

# The parts of an instance that is given as a tuple, or as the columns of an array.
_PARTS = {
    "mwis": ("adjacency", "weights"),
    "mwis-adaptive": ("adjacency", "weights"),
    "knapsack": ("values", "sizes", "capacity"),
    "setcover": ("incidence", "costs"),
    "tardiness": ("durations", "weights", "dues"),
    "savings": ("x", "y", "demands", "capacity"),
    "jobshop": ("machines", "durations"),
    "binpacking": ("sizes", "capacity"),
}


def is_path(item: object) -> bool:
    return isinstance(item, str | os.PathLike)


def as_list(instances: Any) -> list[Any]:
    """One instance, or many. A tuple is the parts of one, unless it holds paths."""
    parts = isinstance(instances, tuple) and not all(map(is_path, instances))
    whole = getattr(instances, "ndim", 3) < 3 or hasattr(instances, "adj")
    single = is_path(instances) or isinstance(instances, Mapping) or parts or whole
    return [instances] if single else list(instances)


def _from_networkx(graph: Any) -> dict[str, Any]:
    places = {node: place for place, node in enumerate(graph)}
    return {
        "weights": [weight for _, weight in graph.nodes(data="weight", default=1)],
        "edges": [places[node] for edge in graph.edges() for node in edge],
    }


def _named_arrays(family: str, instance: Any) -> dict[str, Any]:
    if hasattr(instance, "adj"):
        return _from_networkx(instance)
    if hasattr(instance, "keys") and not hasattr(instance, "tocsr"):
        arrays = {str(name): instance[name] for name in instance}
    elif family not in _PARTS:
        raise InputError("an instance of this family must be a path, or a dict of named arrays")
    elif isinstance(instance, tuple):
        arrays = dict(zip(_PARTS[family], instance, strict=False))
    else:
        whole = _PARTS[family][0] in ("adjacency", "sizes")
        parts = [instance] if whole else np.asarray(instance).T
        arrays = dict(zip(_PARTS[family], parts, strict=False))
    if family == "jobshop" and "jobs" not in arrays and np.ndim(arrays.get("durations", 0)) == 2:
        arrays["jobs"] = np.indices(np.shape(arrays["durations"]))[0]
    if (matrix := arrays.pop("adjacency", None)) is not None:
        rows, columns = np.shape(matrix)
        if rows != columns:
            raise InputError(f"an adjacency matrix must be square, not {rows} by {columns}")
        if "weights" not in arrays:
            arrays["weights"] = np.ones(rows)
        if hasattr(matrix, "tocsr"):
            matrix = matrix.tocsr()
            arrays |= {"starts": matrix.indptr, "neighbours": matrix.indices}
        else:
            arrays["edges"] = np.argwhere(matrix)
    if (matrix := arrays.pop("incidence", None)) is not None:
        arrays["members"] = np.column_stack(
            (matrix if hasattr(matrix, "tocsr") else np.asarray(matrix)).nonzero()
        )
        arrays["elements"] = np.shape(matrix)[0]
    return arrays


def add_arrays(job: Job, name: str, arrays: Mapping[str, Any], tests: bool = False) -> None:
    table = (_native.Array * len(arrays))()
    for entry, (key, given) in zip(table, arrays.items(), strict=True):
        array = np.asarray(given)
        whole = array.dtype.kind == "i"
        array = np.ascontiguousarray(array, np.int64 if whole else np.float64)
        entry.name, entry.length = key.encode(), array.size
        setattr(entry, "integers" if whole else "reals", array.ctypes.data)
        job.kept.append(array)
    label = name.encode()
    job.kept += [table, label]
    add = library.ct_job_add_test_arrays if tests else library.ct_job_add_arrays
    call(add, job.handle, label, table, len(arrays))


def add_instances(job: Job, family: str, instances: Iterable[Any]) -> dict[str, Sequence[Any]]:
    """Returns the nodes of each NetworkX graph, under the name that the instance is given."""
    nodes: dict[str, Sequence[Any]] = {}
    for place, instance in enumerate(instances):
        if is_path(instance):
            job.add_path(instance)
            continue
        add_arrays(job, f"instances[{place}]", _named_arrays(family, instance))
        if hasattr(instance, "adj"):
            nodes[f"instances[{place}]"] = list(instance)
    return nodes


def add_test_instances(job: Job, family: str, instances: Iterable[Any]) -> None:
    for place, instance in enumerate(instances):
        if is_path(instance):
            job.set("test", instance)
        else:
            add_arrays(job, f"test[{place}]", _named_arrays(family, instance), tests=True)
