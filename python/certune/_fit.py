"""Linear models."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ._job import FilePath, Job, Outcome, as_csv
from .results import FitResult, Result, predictions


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
