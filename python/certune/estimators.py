"""The trainer as scikit-learn estimators."""

import json
import zlib
from collections.abc import Mapping
from typing import Any, ClassVar, TypeVar

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from . import _frames
from ._fit import fit
from ._outcome import Floats
from .results import apply_model

E = TypeVar("E", bound="_Linear")
_ROWS: dict[str, Any] = {"accept_sparse": "csr", "dtype": (np.float64, np.float32)}


_SMALL_TABLE = 100


def _checked_weights(weights: Any, count: int) -> Floats | None:
    if weights is None:
        return None
    checked: Floats = np.asarray(weights, np.float64)
    checked = np.full(count, checked) if checked.ndim == 0 else checked
    if checked.shape != (count,) or not np.all(np.isfinite(checked) & (checked >= 0)):
        raise ValueError(f"sample_weight must be {count} numbers, none of them negative")
    if not checked.any():
        raise ValueError("some sample_weight must be above zero")
    return checked


def _as_copies(rows: Any, labels: Any, weights: Floats | None) -> tuple[Any, Any, Floats | None]:
    """To scikit-learn, a weight of k is k copies. The random splits of a small table would show the
    difference, so there the copies are made, and put in an order that only their content sets."""
    counts = np.ones(len(labels)) if weights is None else weights
    if counts.sum() > _SMALL_TABLE or np.any(counts % 1) or rows.shape[1] > 10**4:
        return rows, labels, weights
    dense = rows.toarray() if hasattr(rows, "toarray") else rows
    order = np.lexsort((*dense.T, labels))
    order = np.repeat(order, counts[order].astype(int))
    # One fixed shuffle would always hold out the same ranks, which is no fair sample.
    content = zlib.crc32(np.column_stack([dense[order], labels[order]]).astype(float).tobytes())
    order = np.random.default_rng(content).permutation(order)
    return rows[order], labels[order], None


class _Linear(BaseEstimator):  # type: ignore[misc]
    """`budget` is in seconds, or a text such as "500ms". `penalty` is λ; by default it is chosen.
    `l1_ratio` is the share of L1 in it: 0 for ridge, 1 for the lasso.

    After `fit`, `certificate_` holds the bounds for new rows, `result_` the whole JSON result, and
    `model_` the model's file. The held-out share of the rows is not trained on.
    """

    _losses: ClassVar[tuple[str, ...]]
    _columns: list[str] | None = None  # of the frame that was fitted
    _from_table = False

    def __init__(
        self,
        *,
        budget: float | str | None = None,
        loss: str | None = None,
        penalty: float | None = None,
        l1_ratio: float = 0,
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
        self.l1_ratio = l1_ratio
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

    def _fit(self: E, rows: Any, labels: Any, weights: Floats | None, groups: Any) -> E:
        options = self.get_params()
        options["balance"] = options.pop("class_weight", None) == "balanced"
        if groups is None and not self._from_table:
            rows, labels, weights = _as_copies(rows, labels, weights)
        options["loss"] = self.loss or self._losses[0]
        if options["loss"] not in self._losses:
            raise ValueError(f"loss must be one of {self._losses}, not {self.loss!r}")
        options["lambda"] = options.pop("penalty")
        if self.l1_ratio == 0:
            del options["l1_ratio"]
        else:
            options["penalty"] = "elastic"
        options["no_scale"] = not options.pop("scale")
        options["no_intercept"] = not options.pop("fit_intercept")
        result = fit(rows, labels, weights=weights, groups=groups, **options)
        if result.limit == "interrupt":
            raise KeyboardInterrupt  # or a grid search would go on, and score half a model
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
    """Multinomial logistic regression. `loss="logistic"` fits each class against the rest, and
    `loss="hinge"` a smoothed support vector machine.

    `class_weight` is "balanced", or a weight for each class that is not to have 1.
    """

    _losses = ("multinomial", "logistic", "hinge")

    def __init__(
        self,
        *,
        budget: float | str | None = None,
        loss: str | None = None,
        penalty: float | None = None,
        l1_ratio: float = 0,
        class_weight: Mapping[Any, float] | str | None = None,
        tolerance: float | None = None,
        holdout: float = 0.1,
        confidence: float = 0.95,
        scale: bool = True,
        fit_intercept: bool = True,
        seed: int = 1,
        threads: int | None = None,
    ) -> None:
        super().__init__(
            budget=budget,
            loss=loss,
            penalty=penalty,
            l1_ratio=l1_ratio,
            tolerance=tolerance,
            holdout=holdout,
            confidence=confidence,
            scale=scale,
            fit_intercept=fit_intercept,
            seed=seed,
            threads=threads,
        )
        self.class_weight = class_weight

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> "Classifier":
        rows, labels = self._validated(X, y)
        check_classification_targets(labels)
        classes, codes = np.unique(labels, return_inverse=True)
        weights = _checked_weights(sample_weight, len(codes))
        if self.class_weight not in (None, "balanced"):
            by_class = compute_class_weight(self.class_weight, classes=classes, y=labels)[codes]
            weights = by_class if weights is None else weights * by_class
        self._fit(rows, codes, weights, groups)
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

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> "Regressor":
        rows, labels = self._validated(X, y, y_numeric=True)
        return self._fit(rows, labels, _checked_weights(sample_weight, len(labels)), groups)

    def predict(self, X: Any) -> Floats:
        return self._apply(X)[:, 0]

    @property
    def coef_(self) -> Floats:
        return self._raw_weights()[0].ravel()

    @property
    def intercept_(self) -> float:
        return float(self._raw_weights()[1][0])
