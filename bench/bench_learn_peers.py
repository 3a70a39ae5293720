"""Learning beside pycma and Optuna, over the same compiled rule; and its own speed"""

import json
import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import cma
import numpy as np
import optuna
from harness import CERTUNE, DATA, certune, least_seconds, report
from shops import FOLDER, CompiledRule, best_known, learnt_rule, training_shops

GOAL = 11
SEEDS = range(1, 6)
BUDGETS = [round(256 * 2 ** (step / 2)) for step in range(13)]
SHOPS = 128
DEFAULT = np.array([1.0, -1.0, *[0.0] * 14])

# A tuner yields, for each budget in turn, its weights, and the runs and seconds that they took.
Answer = tuple[Any, int, float]
Tuner = Callable[[int], Iterator[Answer]]


def by_certune(seed: int) -> Iterator[Answer]:
    for runs in BUDGETS:
        start = time.perf_counter()
        flags = ["--runs", runs, "--seed", seed, "--holdout", 0, "--threads", 1]
        answer = certune("learn", "jobshop", training_shops(SHOPS), *flags)
        yield answer["rules"][0], answer["runs_in_all"], time.perf_counter() - start


def by_pycma(rule: CompiledRule, batch: int, sigma: float, seed: int) -> Iterator[Answer]:
    """Each generation shares a fresh batch of shops, and the answer is the distribution's mean."""
    random, runs, seconds = np.random.default_rng(seed), 0, 0.0
    strategy = cma.CMAEvolutionStrategy(DEFAULT, sigma, {"seed": seed, "verbose": -9})
    for budget in BUDGETS:
        start = time.perf_counter()
        while runs < budget:
            shops, points = random.choice(SHOPS, batch, replace=False), strategy.ask()
            strategy.tell(points, [np.log(rule(point, shops)).mean() for point in points])
            runs += batch * len(points)
        seconds += time.perf_counter() - start
        yield strategy.result.xfavorite, runs, seconds


def by_optuna(rule: CompiledRule, batch: int, seed: int) -> Iterator[Answer]:
    """All trials share one batch of shops, and the first is the default."""
    shops, seconds = np.random.default_rng(seed).choice(SHOPS, batch, replace=False), 0.0
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
    study.enqueue_trial({str(k): weight for k, weight in enumerate(DEFAULT)})

    def cost(trial: optuna.Trial) -> float:
        weights = [trial.suggest_float(str(k), -1, 1) for k in range(len(DEFAULT))]
        return float(np.log(rule(weights, shops)).mean())

    for budget in BUDGETS:
        start = time.perf_counter()
        study.optimize(cost, n_trials=budget // batch - len(study.trials))
        seconds += time.perf_counter() - start
        yield (
            [study.best_params[str(k)] for k in range(len(DEFAULT))],
            batch * len(study.trials),
            seconds,
        )


def to_reach_goal(
    name: str, tuner: Tuner, gap_of: Callable[[Any], float], most: float
) -> tuple[float, float]:
    """Mean runs and seconds at the first budget whose mean gap is GOAL; or at `most` runs."""
    for answers in zip(*(tuner(seed) for seed in SEEDS), strict=True):
        gap = np.mean([gap_of(weights) for weights, _, _ in answers])
        runs, seconds = np.mean([answer[1:] for answer in answers], axis=0)
        if gap <= GOAL or runs >= most:
            break
    report(f"{name}: gap after {runs:.0f} runs and {seconds:.2f} s", gap)
    return runs, seconds


def peers() -> None:
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    files = sorted((FOLDER / "taillard").iterdir())
    tests, rule = [CompiledRule(file) for file in files], CompiledRule(training_shops(SHOPS))
    known = np.array([best_known()[file.stem] for file in files])

    def gap_of(weights: Any) -> float:
        return float(100 * np.mean(np.concatenate([test(weights) for test in tests]) / known - 1))

    runs, seconds = to_reach_goal("certune", by_certune, gap_of, math.inf)
    settings: dict[str, dict[str, Tuner]] = {
        "pycma": {
            f"{batch} shops, sigma {sigma}": partial(by_pycma, rule, batch, sigma)
            for batch in (1, 4)
            for sigma in (0.3, 1)
        },
        "Optuna": {f"{batch} shops": partial(by_optuna, rule, batch) for batch in (8, 32)},
    }
    for (peer, tuners), factor in zip(settings.items(), (2, 5), strict=True):
        found = [
            to_reach_goal(f"{peer}, {name}", tuner, gap_of, 5 * runs)
            for name, tuner in tuners.items()
        ]
        report(
            f"{peer} at its best / certune: runs, at least", min(found)[0] / runs, at_least=factor
        )
        fastest = min(its_seconds for _, its_seconds in found)
        report(f"{peer} at its best / certune: time, at least", fastest / seconds, at_least=2)


def speed() -> None:
    rule, weights = (
        CompiledRule(training_shops()),
        json.loads(learnt_rule().read_text())["rules"][0],
    )
    passes = []
    for _ in range(5):
        start = time.perf_counter()
        rule(weights)
        passes.append(time.perf_counter() - start)
    job = [CERTUNE, "learn", "jobshop", training_shops(), "--threads"]
    one, two = least_seconds([*job, 1], [*job, 2], repeats=3)
    report("1,000 shops: seconds on one thread", one)
    report("1,000 shops: learning / its 20,000 plain runs", one / (20 * min(passes)), at_most=1.5)
    report("1,000 shops: one thread / two", one / two, at_least=1.8)


def main() -> None:
    speed()
    if DATA:
        peers()
