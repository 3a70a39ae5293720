"""Selecting an algorithm for each instance."""

import json
import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._frames import is_frame
from ._instances import is_path
from ._job import FilePath, InputError, Job, UsageError, as_csv, standing_for
from ._keywords import spelled_out
from ._options import SelectOptions
from .results import Record, Result, Verdict

if TYPE_CHECKING:
    from typing_extensions import Unpack

_INSTANCE_COLUMN = re.compile(r"instance(id|name)?|problem|dataset|file")


class Score(Record):
    mean: float
    solved: int


class SingleBest(Score):
    name: str


class Algorithm(SingleBest):
    picked: int
    oracle_so_far: float


class Presolver(Record):
    algorithm: str
    seconds: float


class Importance(Record):
    name: str
    importance: float


class SelectResult(Result, shown="verdict instances single_best selector oracle gap_closed"):
    _main_table = "algorithms"
    verdict: Verdict
    instances: int
    goal: str
    cutoff: float | None
    folds: int
    single_best: SingleBest
    selector: Score
    oracle: Score
    without_features: Score
    features_help: bool
    feature_costs_counted: bool
    gap_closed: float | None
    presolve: list[Presolver]
    steps: list[str]
    algorithms: list[Algorithm]
    shortlist: list[str]
    features: list[Importance]
    constant_features: list[str]
    model: str
    """The selector's file, as text."""

    def predict(
        self, features: Any, feature_names: Sequence[object] | None = None
    ) -> NDArray[np.str_]:
        """The algorithm for each row of a file, a data frame or an array."""
        return picks(self.model, features, feature_names)


def _write_array(path: Path, rows: Any, names: Sequence[object] | None) -> None:
    cells = np.asarray(rows, np.float64)
    if cells.ndim != 2:
        raise InputError(f"an array needs a row for each instance, not {cells.ndim} dimensions")
    header = list(range(cells.shape[1]) if names is None else names)
    if len(header) != cells.shape[1]:
        raise InputError(f"{cells.shape[1]} columns need as many names, not {len(header)}")
    quoted = ['"' + str(name).replace('"', '""') + '"' for name in ["instance", *header]]
    with path.open("w", encoding="utf-8") as file:
        print(*quoted, sep=",", file=file)
        for index, row in enumerate(cells.tolist()):
            print(index, *row, sep=",", file=file)


def _names_instances(frame: Any) -> bool:
    return any(
        _INSTANCE_COLUMN.fullmatch(re.sub(r"[\W_]", "", str(name).lower())) for name in frame
    )


@contextmanager
def _as_file(rows: Any, names: Sequence[object] | None) -> Iterator[FilePath]:
    """Instances are named by a frame's column of them, else by its index, or by an array's rows."""
    if is_path(rows):
        yield rows
    elif is_frame(rows):
        rows = rows.reset_index() if rows.index.nlevels > 1 else rows
        index = {} if _names_instances(rows) else {"index": True, "index_label": "instance"}
        with as_csv(rows, na_rep="nan", **index) as path:
            yield path
    else:
        with tempfile.TemporaryDirectory() as folder:
            _write_array(array := Path(folder, "array.csv"), rows, names)
            with standing_for(array, "the array"):
                yield array


def is_selector(model: str) -> bool:
    try:
        return bool(json.loads(model)["format"] == "certune-selector")
    except (ValueError, KeyError, TypeError):
        return False


def picks(model: str, features: Any, names: Sequence[object] | None = None) -> NDArray[np.str_]:
    job = Job("predict", None, {})
    job.set_model(model)
    with _as_file(features, names) as path:
        job.add_path(path)
        return np.array(job.run().json()["predictions"], np.str_)


def _run(scenario: FilePath | None, options: dict[str, Any]) -> SelectResult:
    with tempfile.TemporaryDirectory() as folder:
        model = options.get("model") or os.path.join(folder, "selector.json")
        job = Job("select", None, {**options, "model": model})
        if scenario is not None:
            job.add_path(scenario)
        outcome = job.run()
        text = Path(model).read_text(encoding="utf-8")
    result = SelectResult.of(outcome, outcome.json() | {"model": text})
    del result.json["model"]
    return result


@spelled_out(SelectOptions)
def select(
    table: Any,
    features: Any = None,
    *,
    algorithms: Sequence[object] | None = None,
    feature_names: Sequence[object] | None = None,
    **options: "Unpack[SelectOptions]",
) -> SelectResult:
    """A selector, from the path of an ASlib scenario, or from a table of runs and one of features.

    Each table is a file, a data frame, or an array with a row for each instance. `algorithms` and
    `feature_names` name the columns of arrays. NaN is a failed run, or a missing feature.
    """
    if features is None:
        if not is_path(table):
            raise UsageError("a table of runs needs a table of features")
        return _run(table, {**options})
    if not any(is_path(rows) or is_frame(rows) for rows in (table, features)) and (
        len(table) != len(features)
    ):
        raise InputError(f"{len(table)} rows of runs need as many of features, not {len(features)}")
    with _as_file(table, algorithms) as runs, _as_file(features, feature_names) as described:
        return _run(None, {**options, "table": runs, "features": described})
