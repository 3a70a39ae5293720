"""The results of `fit` and `plan_fit`, and a model's predictions."""

import functools
import json
import os
from typing import Any

import numpy as np

from .. import _frames
from .._job import Job, as_csv
from .._outcome import Floats
from ._common import Result
from ._record import Record

Label = str | float


class Errors(Record):
    loss: float | None
    error: float | None
    rmse: float | None


class Baseline(Errors):
    guess: Label


class Measures(Errors):
    rows: int
    auc: float | None
    r_squared: float | None


class Losses(Measures, shown="rows loss error"):
    source: str | None
    groups: int | None
    repeats: int | None
    with_repeats: Measures | None


class FitCertificate(Record):
    confidence: float
    loss_at_most: float | None
    error_at_most: float | None
    stability: float | None
    loss_cap: float
    weight_cap: float | None
    gain_at_least: float | None
    beats_baseline: bool


class FitEstimate(Record):
    training_loss: float | None
    estimation: float | None
    approximation: float | None


class CalibrationBin(Record):
    rows: int
    predicted: float
    observed: float


class Column(Record):
    name: str
    as_: str


class StabilityCheck(Record):
    measured: float
    bound: float | None


def apply_model(model: str, rows: Any) -> Floats:
    """For each row: the answer, each output's margin, and any probabilities."""
    members = json.loads(model)
    job = Job("predict", None, {})
    job.set_model(model)
    if not members.get("features") and not isinstance(rows, str | os.PathLike):
        job.set_matrix(_frames.in_order(rows, members.get("frame_columns")))
        return job.run().rows()
    if _frames.is_frame(rows):
        kinds = zip(members.get("columns", []), members.get("column_is_text", []), strict=False)
        rows = _frames.for_csv(rows, {name for name, is_text in kinds if is_text})
    with as_csv(rows) as path:
        job.add_path(path)
        return job.run().rows()


def predictions(model: str, rows: Any) -> Any:
    answers, classes = apply_model(model, rows)[:, 0], json.loads(model)["classes"]
    if classes == ["False", "True"]:
        classes = [False, True]
    return np.array(classes)[answers.astype(int)] if classes else answers


class FitResult(Result, shown="rows lambda_ objective gap test certificate advice"):
    _main_table = "coefficients"
    rows: int
    features: int
    features_used: int
    classes: list[Label]
    columns: list[Column]
    frame_columns: list[str]
    left_out: list[str]
    predict_alone: list[str]
    intercept: list[float]
    test: Losses
    holdout: Losses
    baseline: Baseline
    confusion: list[list[int]]
    calibration: list[CalibrationBin]
    certificate: FitCertificate
    no_certificate: str | None
    no_stability: str | None
    stability_check: StabilityCheck | None
    estimate: FitEstimate
    advice: str
    loss: str
    penalty: str
    balanced: bool
    lambda_: float
    solver: str
    steps: int | None
    step_size: float | None
    row_norm: float | None
    passes: float
    objective: float | None
    gap: float | None
    tolerance: float | None
    limit: str
    available: float | None
    budget: float | None

    @property
    def coefficients(self) -> dict[str, list[float]]:
        """By feature, a weight for each output, in the column's own units."""
        return {one["name"]: one["weights"] for one in self.json["coefficients"]}

    @functools.cached_property
    def model(self) -> str:
        """The model's file, as text."""
        model, names = self._outcome.model(), self.json.get("frame_columns")
        return json.dumps(json.loads(model) | {"frame_columns": names}) if names else model

    def predict(self, rows: Any) -> Any:
        """Predictions for rows of the kind that was fitted: a file or data frame, or a matrix."""
        return predictions(self.model, rows)

    def _tables(self) -> dict[str, Any]:
        several = len(self.intercept) > 1
        outputs = [f"weight_{label}" for label in self.classes] if several else ["weight"]
        coefficients = [
            {
                "name": one["name"],
                **dict(zip(outputs, one["weights"], strict=True)),
                "effect": one["effect"],
            }
            for one in self.json["coefficients"]
        ]
        return {**super()._tables(), "coefficients": coefficients}


class Rates(Record):
    """A second."""

    rows_read: float | None
    rows_passed: float | None


class Textbook(Record):
    operations: float | None
    norm: float | None
    row_norm: float | None
    rademacher: float | None
    excess_error: float | None


class Forecast(Record):
    lambda_: float
    rows: float
    tolerance: float
    seconds: float
    fits: bool
    approximation: float | None
    estimation: float | None
    optimisation: float
    total: float | None


class PlanFitResult(Result, shown="rows features loss lambda_ condition_number"):
    _main_table = "choices"
    rows: float
    features: int
    loss: str
    budget: float | None
    rates: Rates
    lambda_: float
    tolerance: float
    condition_number: float | None
    textbook: Textbook
    choices: list[Forecast]
