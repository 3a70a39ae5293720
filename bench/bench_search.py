"""The search beside irace, Optuna and SMAC, and the cost of its own work

It takes hours of CPU time. The peers' scores are kept, so a second run goes on
where the first stopped. SEEDS and SMAC_SEEDS set the numbers of seeds."""

import functools
import multiprocessing
import os
import random
import tempfile
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import search_peers
from harness import CACHE, DATA, report
from search_problems import KINDS, Configuration, Problem, synthetic
from search_programs import PROGRAMS

SEEDS = int(os.environ.get("SEEDS", "10"))
SMAC_SEEDS = int(os.environ.get("SMAC_SEEDS", "3"))
PEERS = {"irace": SEEDS, "optuna_mean": SEEDS, "optuna_pruned": SEEDS, "smac": SMAC_SEEDS}
PROGRAM_RUNS = 500
NOISE_SEEDS = 300


def search(problem: Problem, runs: int, seed: int, holdout: float | None) -> Configuration:
    import certune

    with tempfile.TemporaryDirectory() as folder:
        space, default = search_peers.write_space(problem, folder)
        found = certune.race(
            problem.cost,
            default,
            range(problem.instances),
            space=space,
            runs=runs,
            seed=seed,
            holdout=holdout,
        )
    return found.recommended.configuration


@functools.cache
def problem_of(name: str, seed: int) -> Problem:
    return PROGRAMS[name](DATA) if DATA and name in PROGRAMS else synthetic(name, seed)


def score(name: str, tuner: str, runs: int, seed: int) -> float:
    problem = problem_of(name, 0 if name in PROGRAMS else seed)
    if tuner == "certune":
        return problem.score(search(problem, runs, seed, None if name in PROGRAMS else 0))
    kept = CACHE / "search" / f"{name} {tuner} {runs} {seed}"
    if not kept.exists():
        kept.parent.mkdir(exist_ok=True)
        kept.write_text(str(problem.score(getattr(search_peers, tuner)(problem, runs, seed))))
    return float(kept.read_text())


def scores(name: str, tuner: str, runs: int) -> list[float]:
    # Fresh processes, as HiGHS clashes with the copy of it that OR-Tools may have loaded here.
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        seeds = range(PEERS.get(tuner, SEEDS))
        return list(pool.map(functools.partial(score, name, tuner, runs), seeds))


def best_peer(name: str, runs: int) -> float:
    means = {peer: float(np.mean(scores(name, peer, runs))) for peer in PEERS if PEERS[peer]}
    for peer, mean in means.items():
        report(f"{name}: {peer}, {runs} runs, {PEERS[peer]} seeds", mean)
    return min(means.values())


def compare_on_programs() -> None:
    halves = 0
    for name in PROGRAMS:
        best = best_peer(name, PROGRAM_RUNS)
        ours, half = (scores(name, "certune", runs) for runs in (PROGRAM_RUNS, PROGRAM_RUNS // 2))
        report(f"{name}: certune, {PROGRAM_RUNS} runs", float(np.mean(ours)), at_most=best)
        report(f"{name}: certune, {PROGRAM_RUNS // 2} runs", float(np.mean(half)))
        worse = float(np.mean(np.array(ours) > 1.05))
        report(f"{name}: share of seeds over 5% worse than the default", worse, at_most=0.1)
        halves += bool(np.mean(half) <= best)
    report("programs on which half the runs match the best peer", halves, at_least=2)


def count_false_proofs() -> None:
    """A configuration's luck on an instance is fixed, which flatters the search's choice most."""
    import certune

    def noise(configuration: Configuration, instance: int) -> float:
        return random.Random(f"{seed} {configuration} {instance}").lognormvariate(0, 0.3)

    proved, space = 0, {"x": (0.0, 1.0), "y": (0.0, 1.0)}
    for seed in range(NOISE_SEEDS):
        found = certune.race(noise, instances=range(120), space=space, runs=200, seed=seed)
        proved += found.verdict.status == "proved"
    report(
        f"pure noise: share of {NOISE_SEEDS} searches proved", proved / NOISE_SEEDS, at_most=0.05
    )


def main() -> None:
    count_false_proofs()
    for kind in KINDS:
        best, ours = best_peer(kind, 1000), float(np.mean(scores(kind, "certune", 500)))
        report(f"{kind}: certune, 500 runs", ours, at_most=best)
    if DATA:
        compare_on_programs()
