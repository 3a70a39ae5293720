"""Selecting: speed"""

import os
import time
from pathlib import Path

import numpy as np
from aslib import arff_rows
from harness import CACHE, CERTUNE, DATA, certune, least_seconds, program, report
from sklearn.ensemble import ExtraTreesRegressor

TREES, THREADS = 200, 2
PEER_TREES = int(os.environ.get("PEER_TREES", TREES))


def made_up(count: int) -> list[object]:
    """The words of a command on 10 solvers whose times depend on 8 of 50 features."""
    runs, described = CACHE / f"select-runs-{count}.csv", CACHE / f"select-features-{count}.csv"
    weights = np.random.default_rng(1).normal(size=(8, 10))
    draw = np.random.default_rng(count)
    features = draw.normal(size=(count, 50))
    times = np.exp(5 + features[:, :8] @ weights + draw.normal(size=(count, 10)))
    for path, cells in (runs, times), (described, features):
        header = ",".join(["instance", *(f"c{k}" for k in range(cells.shape[1]))])
        rows = np.column_stack([np.arange(count), cells])
        np.savetxt(path, rows, "%.6g", ",", header=header, comments="")
    return ["select", "--table", runs, "--features", described, "--cutoff", 600]


def peer_seconds(folder: Path) -> float:
    """The same ten folds and final fit, with scikit-learn's defaults. Reading is not counted."""
    described = arff_rows(folder / "feature_values.arff")
    features = np.array([[-512 if x == "?" else x for x in row[2:]] for row in described], float)
    costs: dict[str, list[float]] = {}
    for name, _, _, seconds, status in sorted(arff_rows(folder / "algorithm_runs.arff")):
        costs.setdefault(name, []).append(float(seconds) if status == "ok" else 6000)
    targets = np.array([costs[row[0]] for row in described])
    fold_of = {row[0]: int(row[2]) for row in arff_rows(folder / "cv.arff")}
    folds = np.array([fold_of[row[0]] for row in described])
    forest = ExtraTreesRegressor(PEER_TREES, n_jobs=THREADS, random_state=1)
    start = time.perf_counter()
    for fold in set(folds):
        forest.fit(features[folds != fold], targets[folds != fold]).predict(features[folds == fold])
    forest.fit(features, targets)
    return time.perf_counter() - start


def time_picks(name: str, words: list[object], features: object) -> None:
    certune(*words, "--holdout", 0, "--model", model := CACHE / "selector.json")
    figure = program("select_pick", model, features)["microseconds"]
    report(f"One pick from C, {name}: µs", figure, at_most=100)


def main() -> None:
    if DATA:
        folder = DATA / "runs/aslib/ASP-POTASSCO"
        command = [CERTUNE, "select", folder, "--threads", THREADS]
        (own,) = least_seconds([*command, "--model", CACHE / "selector.json"], repeats=3)
        ratio = peer_seconds(folder) / own
        report(f"ASP-POTASSCO ({own:.2g} s): ExtraTreesRegressor / certune", ratio, at_least=3)
        time_picks("ASP-POTASSCO", ["select", folder], folder)
    sizes = [int(os.environ.get("INSTANCES", 200)) * 10**k for k in range(3)]
    commands = [made_up(size) for size in sizes]
    times = least_seconds(*([CERTUNE, *c, "--threads", THREADS] for c in commands), repeats=2)
    for k in range(2):
        name = f"{sizes[k + 1]} instances ({times[k + 1]:.2g} s) / {sizes[k]}: time"
        report(name, times[k + 1] / times[k], at_most=15)
    time_picks(f"{sizes[-1]} instances", commands[-1], commands[-1][4])
