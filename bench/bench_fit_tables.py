"""Default `fit` against a tuned scikit-learn pipeline, on rows that neither saw"""

import json
import os
import warnings
from collections.abc import Iterator
from typing import Any

import certune
import numpy as np
import pandas as pd
from harness import CACHE, DATA, report
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import load_svmlight_file
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegressionCV, RidgeCV
from sklearn.metrics import log_loss
from sklearn.model_selection import ShuffleSplit, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from training_sets import fashion

SEEDS = int(os.environ.get("SEEDS", "100"))


def tables() -> Iterator[tuple[str, Any, Any]]:
    if DATA is None:
        return
    for name, target in [("penguins", "species"), ("titanic", "survived"), ("tips", "tip")]:
        frame = pd.read_csv(DATA / f"csv/seaborn/{name}.csv").drop(columns="alive", errors="ignore")
        yield name, frame.drop(columns=target), frame[target]
    path = DATA / "formats/libsvm/spark-mllib/sample_multiclass_classification_data.txt"
    rows, labels = load_svmlight_file(path)
    yield "the multiclass sample", pd.DataFrame(rows.toarray()).add_prefix("x"), pd.Series(labels)


def tuned_logistic(costs: Any, folds: Any) -> Any:
    return LogisticRegressionCV(Cs=costs, cv=folds, scoring="neg_log_loss", max_iter=1000)


def pipeline(model: Any) -> Any:
    numbers = make_pipeline(SimpleImputer(add_indicator=True), StandardScaler())
    columns = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    return make_pipeline(columns, model)


def figures(model: Any, rows: Any, labels: Any) -> list[float]:
    """The error in points, and the loss."""
    if not hasattr(model, "predict_proba"):
        return [np.nan, float(np.mean((model.predict(rows) - labels) ** 2) / 2)]
    loss = log_loss(labels, model.predict_proba(rows), labels=model.classes_)
    return [100 * float(np.mean(model.predict(rows) != labels)), float(loss)]


def show(name: str, ours: Any, theirs: Any) -> None:
    (error, loss), (peer_error, peer_loss) = np.mean(ours, 0), np.mean(theirs, 0)
    report(f"{name}: scikit-learn's loss", peer_loss)
    if np.isnan(error):
        report(f"{name}: certune's loss", loss, at_most=1.01 * peer_loss)
        return
    report(f"{name}: certune's loss", loss)
    report(f"{name}: scikit-learn's error, %", peer_error)
    report(f"{name}: certune's error, %", error, at_most=peer_error + 0.5)


def compare_table(name: str, rows: Any, labels: Any) -> None:
    ours, theirs = [], []
    for seed in range(SEEDS):
        train, test, known, unknown = train_test_split(
            rows, labels, test_size=0.2, random_state=seed
        )
        if name == "tips":
            own, peer = certune.Regressor(seed=seed), RidgeCV(np.logspace(-3, 3, 13))
        else:
            own, peer = certune.Classifier(seed=seed), tuned_logistic(np.logspace(-3, 3, 13), 5)
        ours.append(figures(own.fit(train, known), test, unknown))
        theirs.append(figures(pipeline(peer).fit(train, known), test, unknown))
    show(name, ours, theirs)


def compare_fashion() -> None:
    """The peer takes minutes, so its figures are kept."""
    data, kept = fashion(all_classes=True), CACHE / "fashion-peer.json"
    if not kept.exists():
        search = tuned_logistic(
            np.logspace(-3, -1, 5), ShuffleSplit(1, test_size=0.2, random_state=0)
        )
        peer = make_pipeline(StandardScaler(), search).fit(data.rows, data.labels)
        kept.write_text(json.dumps(figures(peer, data.test_rows, data.test_labels)))
    fitted = (certune.Classifier(seed=seed).fit(data.rows, data.labels) for seed in range(3))
    ours = [figures(model, data.test_rows, data.test_labels) for model in fitted]
    show(data.name, ours, [json.loads(kept.read_text())])


def main() -> None:
    warnings.simplefilter("ignore", FutureWarning)
    for table in tables():
        compare_table(*table)
    compare_fashion()
