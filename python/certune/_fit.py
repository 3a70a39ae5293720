"""Linear models."""

import os
import shutil
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _frames
from ._job import FilePath, InputError, Job, Outcome, UsageError, as_csv
from ._keywords import spelled_out
from ._native import library
from ._options import FitOptions, PlanFitOptions
from ._select import is_selector, picks
from .results import FitResult, PlanFitResult, predictions

if TYPE_CHECKING:
    from typing_extensions import Unpack

_NAMING_OPTIONS = ("ignore", "columns", "categorical", "weight_column", "group")


def _as_list(value: Any) -> list[Any]:
    if value is None:
        return []
    return list(value) if np.iterable(value) and not isinstance(value, str) else [value]


def _check_length(rows: Any, values: Any, what: str) -> None:
    count = np.shape(rows)[0] if np.ndim(rows) else 0
    if np.shape(values) != (count,):
        raise InputError(f"{count} rows need as many {what}")


def _with_column(frame: Any, values: Any, option: str, options: dict[str, Any]) -> Any:
    """Adds the values to the frame, under a new name that the option gets."""
    name = {"target": "label", "weight_column": "weight"}.get(option, option)
    _check_length(frame, values, f"{name}s")
    while name in _frames.names_of(frame):
        name += "_"
    options[option] = name
    # By position, as for a matrix, and not by the values' index.
    return frame.assign(**{name: getattr(values, "array", values)})


def _describe_rows(job: Job, rows: Any, weights: Any, groups: Any) -> None:
    if weights is not None:
        _check_length(rows, weights, "weights")
        weights = np.ascontiguousarray(weights, np.float64)
    if groups is not None:
        _check_length(rows, groups, "groups")
        groups = np.unique(np.asarray(groups), return_inverse=True)[1].astype(np.uint64)
    job.kept += [weights, groups]
    places = [None if array is None else array.ctypes.data for array in (weights, groups)]
    library.ct_job_describe_rows(job.handle, *places)


def _class_loss(options: dict[str, Any]) -> str:
    return "logistic" if options.get("solver") in ("gd", "sgd") else "multinomial"


def _with_types(frame: Any, options: dict[str, Any]) -> Any:
    """Puts into the options what the frame's CSV file will not show."""
    stated = _frames.categoricals(frame) + [str(name) for name in options["categorical"]]
    target = str(options.get("target"))
    if target in _frames.categoricals(frame):
        labels = frame.iloc[:, _frames.names_of(frame).index(target)]
        if labels.cat.categories.dtype.kind in "iuf":
            stated.remove(target)  # so that its classes stay numbers
            options["loss"] = options.get("loss") or _class_loss(options)
    options["categorical"] = stated
    return _frames.for_csv(frame, stated)


def _run_on_rows(
    command: str, rows: Any, labels: Any, options: dict[str, Any]
) -> tuple[Outcome, list[str] | None]:
    """Also gives the names of a frame that was taken as a matrix."""
    for key in ("ignore", "columns", "categorical", "classes"):
        options[key] = _as_list(options.get(key))
    if np.ndim(labels) == 2 and np.shape(labels)[1] > 1:
        raise InputError("several labels a row are not supported; fit a model for each label")
    weights, groups = options.pop("weights", None), options.pop("groups", None)
    if _frames.is_frame(rows):
        by_name = any(options.get(key) not in (None, []) for key in _NAMING_OPTIONS)
        if labels is not None and (by_name or _frames.is_table(rows)):
            rows, labels = _with_column(rows, labels, "target", options), None
        if labels is None:
            for option, values in (("weight_column", weights), ("group", groups)):
                rows = rows if values is None else _with_column(rows, values, option, options)
            rows = _with_types(rows, options)
    elif labels is None and not (weights is None and groups is None):
        raise UsageError("a file's weights and groups are named by weight_column= and group=")
    job = Job(command, None, options)
    if labels is not None:
        job.set_matrix(rows, labels)
        _describe_rows(job, rows, weights, groups)
        return job.run(), _frames.names_of(rows) if _frames.is_frame(rows) else None
    with as_csv(rows) as path:
        job.add_path(path)
        return job.run(), None


def _replace_file(path: Path, text: str) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        new = Path(folder, path.name)
        new.write_text(text + "\n", encoding="utf-8")
        shutil.copymode(path, new)
        os.replace(new, path)


@spelled_out(FitOptions)
def fit(rows: Any, labels: Any = None, **options: "Unpack[FitOptions]") -> FitResult:
    """A linear model: from a file, from a data frame and `target=`, or from a matrix and labels.

    `weights=` and `groups=` take a value for each row of a frame or matrix.
    """
    outcome, names = _run_on_rows("fit", rows, labels, {**options})
    if not names:
        return FitResult.of(outcome)
    members: dict[str, Any] = outcome.json() | {"frame_columns": names}
    for coefficient in members["coefficients"]:
        coefficient["name"] = names[int(coefficient["name"])]
    result = FitResult.of(outcome, members)
    if (model := options.get("model")) and (path := Path(model).resolve()).is_file():
        _replace_file(path, result.model)
    return result


def predict(model: FilePath, rows: Any) -> Any:
    """The predictions of a model that `fit` or `select` saved, for rows like those it learnt from."""
    text = Path(model).read_text(encoding="utf-8-sig")
    if '"certune-rule"' in text[:200]:
        raise UsageError(f"{model} is a rule that learn wrote; apply it with solve(model=...)")
    return picks(text, rows) if is_selector(text) else predictions(text, rows)


@spelled_out(PlanFitOptions)
def plan_fit(rows: Any, labels: Any = None, **options: "Unpack[PlanFitOptions]") -> PlanFitResult:
    """The time and errors to expect of `fit`."""
    return PlanFitResult.of(_run_on_rows("plan fit", rows, labels, {**options})[0])
