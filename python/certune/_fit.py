"""Linear models."""

import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from . import _frames
from ._job import FilePath, InputError, Job, Outcome, as_csv
from ._select import is_selector, picks
from .results import FitResult, Result, predictions


def _as_list(value: Any) -> list[Any]:
    if value is None:
        return []
    return list(value) if np.iterable(value) and not isinstance(value, str) else [value]


def _with_labels(frame: Any, labels: Any, options: dict[str, Any]) -> Any:
    if np.shape(labels) != (len(frame),):
        raise InputError(f"{len(frame)} rows need as many labels")
    target = "label"
    while target in _frames.names_of(frame):
        target += "_"
    options["target"] = target
    # By position, as for a matrix, and not by the labels' index.
    return frame.assign(**{target: getattr(labels, "array", labels)})


def _with_types(frame: Any, options: dict[str, Any]) -> Any:
    """Puts into the options what the frame's CSV file will not show."""
    stated = _frames.categoricals(frame) + [str(name) for name in options["categorical"]]
    target = str(options.get("target"))
    if target in _frames.categoricals(frame):
        labels = frame.iloc[:, _frames.names_of(frame).index(target)]
        if labels.cat.categories.dtype.kind in "iuf":
            stated.remove(target)  # so that its classes stay numbers
            options["loss"] = options.get("loss") or "logistic"
    options["categorical"] = stated
    return _frames.for_csv(frame, stated)


def _run_on_rows(
    command: str, rows: Any, labels: Any, options: dict[str, Any]
) -> tuple[Outcome, list[str] | None]:
    """Also gives the names of a frame that was taken as a matrix."""
    for key in ("ignore", "categorical", "classes"):
        options[key] = _as_list(options.get(key))
    if _frames.is_frame(rows):
        by_name = options["ignore"] or options["categorical"]
        if labels is not None and (by_name or _frames.is_table(rows)):
            rows, labels = _with_labels(rows, labels, options), None
        if labels is None:
            rows = _with_types(rows, options)
    job = Job(command, None, options)
    if labels is not None:
        job.set_matrix(rows, labels)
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


def fit(rows: Any, labels: Any = None, **options: Any) -> FitResult:
    """A linear model: from a file, from a data frame and `target=`, or from a matrix and labels."""
    outcome, names = _run_on_rows("fit", rows, labels, options)
    if not names:
        return FitResult.of(outcome)
    result = FitResult.of(outcome, outcome.json() | {"frame_columns": names})
    if options.get("model") and (path := Path(options["model"]).resolve()).is_file():
        _replace_file(path, result.model)
    return result


def predict(model: FilePath, rows: Any) -> Any:
    """The predictions of a model that `fit` or `select` saved, for rows like those it learnt from."""
    text = Path(model).read_text(encoding="utf-8-sig")
    return picks(text, rows) if is_selector(text) else predictions(text, rows)


def plan_fit(rows: Any, labels: Any = None, **options: object) -> Result:
    """The time and errors to expect of `fit`; the figures are in `.json`."""
    return Result.of(_run_on_rows("plan fit", rows, labels, options)[0])
