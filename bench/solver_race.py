"""What the benchmarks of `fit` share: timing each solver at the loosest tolerance that is enough."""

import math
import multiprocessing
import os
import time
import warnings
from collections.abc import Callable
from typing import Any

from certune._job import Job
from training_sets import TrainingSet

RAW = {"no_scale": True, "no_intercept": True, "holdout": 0, "threads": 1}
TOLERANCES = [10 ** (-k / 2) for k in range(1, 21)]
STRENGTHS = [float(word) for word in os.environ.get("LAMBDAS", "1e-4 1e-6").split()]
Solver = Callable[[float], Any]


def fit(data: TrainingSet, strength: float, tolerance: float, **options: object) -> float:
    job = Job("fit", None, {**RAW, "lambda": strength, "tolerance": tolerance, **options})
    job.set_matrix(data.rows, data.labels)
    return float(job.run().json()["objective"])


def timed_in_child(solve: Solver, tolerance: float, patience: float) -> tuple[float, Any]:
    """The least of up to three times, and the answer; infinity if patience runs out."""
    ours, theirs = multiprocessing.Pipe()

    def work() -> None:
        warnings.simplefilter("ignore")
        times: list[float] = []
        while len(times) < 3 and sum(times) < 1:
            start = time.perf_counter()
            answer = solve(tolerance)
            times.append(time.perf_counter() - start)
        theirs.send((min(times), answer))

    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    outcome = ours.recv() if ours.poll(min(patience, 600) + 1) else (math.inf, None)
    child.kill()
    child.join()
    return outcome


def fastest(
    solvers: dict[str, Solver], excess: Callable[[Any], float], patience: float = math.inf
) -> tuple[float, str, float]:
    """Each solver gets the loosest tolerance that is enough, found in hindsight."""
    best = (patience, "out of patience, so at least", 0.0)
    for name, solve in solvers.items():
        place = 0
        while place < len(TOLERANCES):
            seconds, answer = timed_in_child(solve, TOLERANCES[place], best[0])
            if seconds >= best[0]:
                break
            if excess(answer) <= 1e-6:
                best = (seconds, name, TOLERANCES[place])
                break
            place += 2 if excess(answer) > 1e-3 else 1
    return best
