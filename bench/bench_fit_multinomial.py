"""Multinomial regression to within 1e-6 of the least objective, on one thread"""

import math
from functools import partial
from typing import Any

import numpy as np
from harness import report
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression
from solver_race import fastest, fit, timed_in_child
from threadpoolctl import threadpool_limits
from training_sets import fashion

STRENGTH = 1e-4
PATIENCE = 7  # times certune's time


def main() -> None:
    data = fashion(all_classes=True).shortened()
    doubles, places = data.rows.astype(float), data.labels.astype(int)

    def scikit(solver: str, rows: Any, tolerance: float) -> Any:
        cost = 1 / (STRENGTH * len(places))
        model = LogisticRegression(
            C=cost, solver=solver, tol=tolerance / 100, fit_intercept=False, max_iter=10**6
        )
        return model.fit(rows, places).coef_.astype(float)

    def excess(weights: Any) -> float:
        margins = doubles @ weights.T
        losses = logsumexp(margins, axis=1) - margins[np.arange(len(places)), places]
        return float(losses.mean() + STRENGTH / 2 * np.sum(weights**2) - least)

    solvers = {
        f"{name}, singles": partial(scikit, name, data.rows)
        for name in ("newton-cg", "lbfgs", "sag", "newton-cholesky")
    }
    solvers["newton-cg"] = partial(scikit, "newton-cg", doubles)
    with threadpool_limits(1):
        least = fit(data, STRENGTH, 1e-9)
        ours, _ = timed_in_child(partial(fit, data, STRENGTH), 1e-6, math.inf)
        theirs, peer, _ = fastest(solvers, excess, PATIENCE * ours)
    report(f"{data.name}, 10 classes, to a proved gap: seconds", ours)
    report(f"{data.name}: scikit-learn ({peer}) / certune", theirs / ours, at_least=5)
