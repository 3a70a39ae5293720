"""L1 logistic regression on a9a, to within 1e-6 of the least objective, on one thread"""

import math
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from harness import BUILD, CACHE, report
from liblinear import liblinearutil
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from solver_race import STRENGTHS, fastest, fit, timed_in_child
from threadpoolctl import threadpool_limits
from training_sets import TrainingSet, adult

PATIENCE = 4  # times certune's time to a proved gap
GLMNET = [BUILD / "glmnet/bin/Rscript", Path(__file__).with_name("glmnet_on_matrix.R")]


def save_for_glmnet(data: TrainingSet) -> None:
    """By columns, as glmnet wants them. That is not counted against it."""
    columns = sparse.csc_matrix(data.rows, dtype=float)
    parts = {"starts": columns.indptr, "rows": columns.indices, "values": columns.data}
    for name, array in (parts | {"labels": data.labels}).items():
        array.astype(float if array.dtype.kind == "f" else np.int32).tofile(CACHE / name)


def glmnet(
    data: TrainingSet, strength: float, excess: Callable[[Any], float], best: float
) -> float:
    """Its least time, at one λ or along a short path; or `best`, if that is less."""
    for steps in (1, 3):
        for digits in range(6, 15):
            command = [*GLMNET, CACHE, *data.rows.shape, strength, f"1e-{digits}", steps]
            try:
                printed = subprocess.check_output(
                    list(map(str, command)), text=True, timeout=best + 8
                )
            except subprocess.TimeoutExpired:
                break
            seconds, *weights = map(float, printed.split())
            if seconds >= best or excess(np.array(weights)) <= 1e-6:
                best = min(best, seconds)
                break
    return best


def compare(data: TrainingSet, problem: Any, strength: float) -> None:
    solve, cost = partial(fit, data, strength, penalty="l1"), 1 / (strength * len(data.labels))
    least = solve(1e-8)

    def excess(weights: Any) -> float:
        losses = np.logaddexp(0, -data.labels * (data.rows @ weights))
        return float(losses.mean() + strength * abs(weights).sum() - least)

    def liblinear(tolerance: float) -> Any:
        options = liblinearutil.parameter(f"-q -s 6 -c {cost} -e {tolerance}")
        model = liblinearutil.train(problem, options)
        return np.array(model.get_decfun()[0]) * model.get_labels()[0]

    def scikit(solver: str, tolerance: float) -> Any:
        model = LogisticRegression(
            C=cost, l1_ratio=1, solver=solver, tol=tolerance, fit_intercept=False, max_iter=10**6
        )
        return model.fit(data.rows, data.labels).coef_[0].astype(float)

    proved, _ = timed_in_child(solve, 1e-6, math.inf)
    ours, _, _ = fastest({"": solve}, lambda found: found - least)
    peers = {f"scikit-learn {name}": partial(scikit, name) for name in ("liblinear", "saga")}
    theirs, peer, _ = fastest({"LIBLINEAR": liblinear, **peers}, excess, PATIENCE * proved)
    if (seconds := glmnet(data, strength, excess, theirs)) < theirs:
        theirs, peer = seconds, "glmnet"
    label = f"{data.name}, λ = {strength:g}"
    report(f"{label}: seconds", ours)
    report(f"{label}: seconds to prove that gap", proved)
    report(f"{label}: {peer} / certune", theirs / ours, at_least=2)


def run(whole: TrainingSet) -> None:
    data = whole.shortened()
    save_for_glmnet(data)
    problem = liblinearutil.problem(data.labels, sparse.csr_matrix(data.rows, dtype=float))
    with threadpool_limits(1):
        for strength in STRENGTHS:
            compare(data, problem, strength)


def main() -> None:
    for data in adult():
        run(data)
