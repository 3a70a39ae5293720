"""Logistic regression on a9a, to within 1e-6 of the least objective, on one thread"""

import subprocess
from functools import partial
from typing import Any

import numpy as np
from harness import CACHE, CERTUNE, least_seconds, peak_megabytes, report
from liblinear import liblinearutil
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from solver_race import STRENGTHS, Solver, fastest, fit
from threadpoolctl import threadpool_limits
from training_sets import TrainingSet, adult


def peers(data: TrainingSet, problem: Any, cost: float) -> dict[str, Solver]:
    def liblinear(kind: int, tolerance: float) -> Any:
        model = liblinearutil.train(
            problem, liblinearutil.parameter(f"-q -s {kind} -c {cost} -e {tolerance}")
        )
        return np.array(model.get_decfun()[0]) * model.get_labels()[0]

    def scikit(solver: str, rows: Any, tolerance: float) -> Any:
        model = LogisticRegression(
            C=cost, solver=solver, tol=tolerance / 100, fit_intercept=False, max_iter=10**6
        )
        return model.fit(rows, data.labels).coef_[0].astype(float)

    names = ["newton-cholesky"] * (data.rows.shape[1] < 5000) + ["newton-cg", "lbfgs", "sag"]
    doubles = data.rows.astype(float)
    solvers: dict[str, Solver] = {f"scikit-learn {names[0]}": partial(scikit, names[0], doubles)}
    solvers |= {f"LIBLINEAR -s {kind}": partial(liblinear, kind) for kind in (7, 0)}
    solvers |= {f"scikit-learn {name}": partial(scikit, name, doubles) for name in names[1:]}
    return solvers | {
        f"scikit-learn {name}, singles": partial(scikit, name, data.rows) for name in names
    }


def compare(data: TrainingSet, problem: Any, penalty: float) -> None:
    least, cost = fit(data, penalty, 1e-10), 1 / (penalty * len(data.labels))

    def excess(weights: Any) -> float:
        losses = np.logaddexp(0, -data.labels * (data.rows @ weights))
        return float(losses.mean() + penalty / 2 * weights @ weights - least)

    label = f"{data.name}, λ = {penalty:g}"
    ours, _, tolerance = fastest(
        {"": lambda t: fit(data, penalty, t / 1000)}, lambda found: found - least
    )
    theirs, peer, _ = fastest(peers(data, problem, cost), excess)
    report(f"{label}, in memory: seconds", ours)
    report(
        f"{label}: {peer} / certune",
        theirs / ours,
        at_least=2 if data.name.startswith("a9a") else 5,
    )

    def from_text(kind: int, tolerance: float) -> Any:
        flags = ["-q", "-s", str(kind), "-c", str(cost), "-e", str(tolerance)]
        subprocess.run(
            ["timeout", "120", "liblinear-train", *flags, data.text(), CACHE / "model"], check=True
        )
        head, weights = (CACHE / "model").read_text().split("w\n")
        found = np.array(weights.split(), float) * (1 if "label 1" in head else -1)
        return np.pad(found, (0, data.rows.shape[1] - len(found)))

    command = [
        CERTUNE,
        "fit",
        data.text(),
        "--no-scale",
        "--no-intercept",
        "--holdout=0",
        "--threads=1",
    ]
    command += [
        f"--lambda={penalty}",
        f"--tolerance={tolerance / 1000}",
        "--model",
        CACHE / "model.json",
    ]
    theirs, _, _ = fastest({str(kind): partial(from_text, kind) for kind in (0, 7)}, excess)
    report(
        f"{label}, from text: liblinear-train / certune",
        theirs / least_seconds(command, repeats=3)[0],
        at_least=5,
    )
    if not data.name.startswith("a9a"):
        report(
            f"{label}: peak memory / data", peak_megabytes(command) / data.megabytes(), at_most=1.5
        )


def run(whole: TrainingSet) -> None:
    data = whole.shortened()
    problem = liblinearutil.problem(data.labels, sparse.csr_matrix(data.rows, dtype=float))
    with threadpool_limits(1):
        for penalty in STRENGTHS:
            compare(data, problem, penalty)


def main() -> None:
    for data in adult():
        run(data)
