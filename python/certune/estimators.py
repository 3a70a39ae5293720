"""The trainer as scikit-learn estimators."""

import json
from typing import Any, ClassVar, TypeVar

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from . import _frames
from ._fit import fit
from ._job import Floats
from .results import apply_model

E = TypeVar("E", bound="_Linear")
_ROWS: dict[str, Any] = {"accept_sparse": "csr", "dtype": (np.float64, np.float32)}


class _Linear(BaseEstimator):  # type: ignore[misc]
    """`budget` is in seconds, or a text such as "500ms". `penalty` is λ; by default it is chosen.

    After `fit`, `certificate_` holds the bounds for new rows, `result_` the whole JSON result, and
    `model_` the model's file. The held-out share of the rows is not trained on.
    """

    _losses: ClassVar[tuple[str, str]]
    _columns: list[str] | None = None  # of the frame that was fitted
    _from_table = False

    def __init__(
        self,
        *,
        budget: float | str | None = None,
        loss: str | None = None,
        penalty: float | None = None,
        tolerance: float | None = None,
        holdout: float = 0.1,
        confidence: float = 0.95,
        scale: bool = True,
        fit_intercept: bool = True,
        seed: int = 1,
        threads: int | None = None,
    ) -> None:
        self.budget = budget
        self.loss = loss
        self.penalty = penalty
        self.tolerance = tolerance
        self.holdout = holdout
        self.confidence = confidence
        self.scale = scale
        self.fit_intercept = fit_intercept
        self.seed = seed
        self.threads = threads

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _validated(self, rows: Any, labels: Any, **checks: bool) -> tuple[Any, Any]:
        self._columns = _frames.names_of(rows) if _frames.is_frame(rows) else None
        self._from_table = _frames.is_table(rows)
        if self._from_table:
            return validate_data(self, rows, skip_check_array=True), column_or_1d(labels, warn=True)
        rows, labels = validate_data(self, rows, labels, **checks, **_ROWS)
        return rows, labels

    def _fit(self: E, rows: Any, labels: Any) -> E:
        options = self.get_params()
        options["loss"] = self.loss or self._losses[0]
        if options["loss"] not in self._losses:
            raise ValueError(f"loss must be one of {self._losses}, not {self.loss!r}")
        options["lambda"] = options.pop("penalty")
        options["no_scale"] = not options.pop("scale")
        options["no_intercept"] = not options.pop("fit_intercept")
        result = fit(rows, labels, **options)
        self.model_, self.certificate_, self.result_ = result.model, result.certificate, result.json
        return self

    def _apply(self, rows: Any) -> Floats:
        check_is_fitted(self)
        if self._from_table:
            return apply_model(self.model_, rows)
        rows = _frames.in_order(rows, self._columns)
        return apply_model(self.model_, validate_data(self, rows, reset=False, **_ROWS))

    def _raw_weights(self) -> tuple[Floats, Floats]:
        """The weights and intercepts for columns and labels as they were given."""
        check_is_fitted(self)
        model = json.loads(self.model_)
        weights = np.array(model["weights"]) * model["label_scale"]
        slopes = weights[:, :-1] / model["scales"]
        return slopes, weights[:, -1] - slopes @ model["centres"] + model["label_centre"]


class Classifier(ClassifierMixin, _Linear):  # type: ignore[misc]
    """Logistic regression, or with `loss="hinge"` a smoothed support vector machine."""

    _losses = ("logistic", "hinge")

    def fit(self, X: Any, y: Any) -> "Classifier":
        rows, labels = self._validated(X, y)
        check_classification_targets(labels)
        classes, codes = np.unique(labels, return_inverse=True)
        self._fit(rows, codes)
        # A class that only the held-out rows had is not in the model.
        self.classes_ = classes[self.result_["classes"]]
        return self

    def predict(self, X: Any) -> Any:
        places = self._apply(X)[:, 0].astype(int)
        return self.classes_[places]

    def decision_function(self, X: Any) -> Floats:
        numbers = self._apply(X)
        return numbers[:, 1] if len(self.classes_) == 2 else numbers[:, 1 : 1 + len(self.classes_)]

    @available_if(lambda self: self.loss != "hinge")  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Any) -> Floats:
        numbers = self._apply(X)
        return numbers[:, -len(self.classes_) :]

    @property
    def coef_(self) -> Floats:
        return self._raw_weights()[0]

    @property
    def intercept_(self) -> Floats:
        return self._raw_weights()[1]


class Regressor(RegressorMixin, _Linear):  # type: ignore[misc]
    """Ridge regression, or with `loss="huber"` a robust one."""

    _losses = ("squared", "huber")

    def fit(self, X: Any, y: Any) -> "Regressor":
        return self._fit(*self._validated(X, y, y_numeric=True))

    def predict(self, X: Any) -> Floats:
        return self._apply(X)[:, 0]

    @property
    def coef_(self) -> Floats:
        return self._raw_weights()[0].ravel()

    @property
    def intercept_(self) -> float:
        return float(self._raw_weights()[1][0])
