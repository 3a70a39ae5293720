"""Multinomial regression to within 1e-6 of the least objective, on one thread"""

import math
import multiprocessing
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any
from unittest import mock

import numpy as np
from harness import report
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression
from sklearn.linear_model._linear_loss import LinearModelLoss
from solver_race import fit, timed_in_child
from threadpoolctl import threadpool_limits
from training_sets import TrainingSet, fashion

STRENGTH = 1e-4
PATIENCE = 5.5  # times certune's time
Peer = tuple[str, type]


class ArrivedError(Exception):
    """Ends a solver at its first point that is good enough."""


def objective(data: TrainingSet, weights: Any) -> float:
    weights = np.asarray(weights, float).reshape((10, -1), order="F")
    margins, places = data.rows @ weights.T, data.labels.astype(int)
    losses = logsumexp(margins, axis=1) - margins[np.arange(len(places)), places]
    return float(losses.mean() + STRENGTH / 2 * np.sum(weights**2))


def scikit(data: TrainingSet, solver: str, rows: Any, steps: int = 10**6) -> Any:
    cost = 1 / (STRENGTH * len(data.labels))
    model = LogisticRegression(C=cost, solver=solver, tol=0, fit_intercept=False, max_iter=steps)
    return model.fit(rows, data.labels).coef_


def watched(data: TrainingSet, solver: str, rows: Any, goal: float) -> float:
    """The seconds until the solver first tries weights that reach the goal."""
    start = time.perf_counter()

    def watch(method: Callable[..., Any], loss: Any, coef: Any, *rest: Any, **named: Any) -> Any:
        nonlocal start
        paused = time.perf_counter()
        found = method(loss, coef, *rest, **named)
        # Its own value may be in single precision. The check is not on its clock.
        if (found[0] if isinstance(found, tuple) else found) <= goal + 1e-6:
            checking = time.perf_counter()
            if objective(data, coef) <= goal:
                raise ArrivedError(paused - start)
            start += time.perf_counter() - checking
        return found

    def patched(name: str) -> Any:
        method = getattr(LinearModelLoss, name)
        return mock.patch.object(LinearModelLoss, name, lambda *a, **k: watch(method, *a, **k))

    try:
        with patched("loss"), patched("loss_gradient"):
            scikit(data, solver, rows)
    except ArrivedError as arrival:
        return float(arrival.args[0])
    return math.inf


def by_epochs(data: TrainingSet, solver: str, rows: Any, goal: float) -> float:
    """SAG cannot be watched, so it gets more and more epochs."""
    epochs = 8
    while True:
        start = time.perf_counter()
        weights = scikit(data, solver, rows, epochs)
        seconds = time.perf_counter() - start
        if objective(data, weights) <= goal:
            return seconds
        epochs *= 2


def seconds_of(data: TrainingSet, peer: Peer, goal: float, patience: float) -> float:
    solver, kind = peer
    rows, (ours, theirs) = data.rows.astype(kind), multiprocessing.Pipe()
    way, runs = (by_epochs, 2) if solver == "sag" else (watched, 1)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: theirs.send(way(data, solver, rows, goal))
    )
    child.start()
    seconds = ours.recv() if ours.poll(runs * patience + 3) else math.inf
    child.kill()
    child.join()
    if child.exitcode == 1:
        raise RuntimeError(f"{solver} failed")
    return float(seconds)


def run(peers: list[Peer]) -> None:
    """A peer is stopped with hindsight. certune has to prove the gap."""
    data = fashion(all_classes=True).shortened()
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        ours, _ = timed_in_child(partial(fit, data, STRENGTH), 1e-6, math.inf)
        report(f"{data.name}, 10 classes, to a proved gap: seconds", ours)
        goal = fit(data, STRENGTH, 1e-8) + 1e-6
        for peer in peers:
            ratio = seconds_of(data, peer, goal, PATIENCE * ours) / ours
            name = f"scikit-learn {peer[0]}, {peer[1].__name__} / certune"
            if math.isinf(ratio):
                name, ratio = f"{name}, more than", PATIENCE
            report(name, ratio, at_least=5)


def main() -> None:
    run([("newton-cg", np.float32), ("lbfgs", np.float32), ("newton-cg", np.float64)])
