"""Real programs on public instances. Costs are counts, so that no figure depends on the clock.
Every second instance is kept from the tuners, and scores their choice."""

import math
import re
import subprocess
import tarfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from harness import CACHE
from search_problems import Configuration, Knob, Problem

SWITCH = ("on", "off")


def _problem(
    knobs: list[Knob],
    instances: list[Any],
    run: Callable[[Configuration, Any, int], float],
    crash_cost: float,
    seeds: int,
) -> Problem:
    training, test = instances[::2], instances[1::2]
    usual: list[float] = []

    def mean(chosen: Configuration) -> float:
        costs = [run(chosen, one, 1 + k) for k, one in enumerate(test * seeds)]
        return float(np.nan_to_num(costs, nan=crash_cost).mean())

    def score(chosen: Configuration) -> float:
        usual[:] = usual or [mean(problem.default())]
        return 1 if chosen == problem.default() else mean(chosen) / usual[0]

    def cost(chosen: Configuration, instance: int, seed: int) -> float:
        return run(chosen, training[instance], seed)

    problem = Problem(knobs, len(training), cost, score, crash_cost)
    return problem


def _unpacked(archive: Path, pattern: str) -> list[Path]:
    folder = CACHE / archive.name.split(".")[0]
    if not folder.exists():
        with tarfile.open(archive) as packed:
            packed.extractall(folder)
    return sorted(folder.rglob(pattern))


def minisat(data: Path) -> Problem:
    """Propagations on SATLIB's flat200."""
    knobs = [
        Knob("luby", "on", SWITCH),
        Knob("rnd_init", "off", SWITCH),
        Knob("elim", "on", SWITCH),
        Knob("phase_saving", "2", ("0", "1", "2")),
        Knob("ccmin_mode", "2", ("0", "1", "2")),
        Knob("var_decay", 0.95, low=0.75, high=0.999),
        Knob("cla_decay", 0.999, low=0.9, high=0.9999),
        Knob("rnd_freq", 0, low=0, high=0.1),
        Knob("rinc", 2, low=1.1, high=4),
        Knob("rfirst", 100, low=10, high=1000, whole=True, log=True),
    ]

    def word(name: str, value: Any) -> str:
        name = name.replace("_", "-")
        if value in SWITCH:
            return f"-{name}" if value == "on" else f"-no-{name}"
        return f"-{name}={float(value):g}"

    def run(chosen: Configuration, path: Path, seed: int) -> float:
        words = ["minisat", f"-rnd-seed={seed + 1}", *map(word, chosen, chosen.values()), str(path)]
        said = subprocess.run(words, capture_output=True, text=True).stdout
        found = re.search(r"propagations\s*: (\d+)", said)
        return float(found[1]) if found else math.nan

    return _problem(knobs, _unpacked(data / "cnf/flat200-479.tar.xz", "*.cnf"), run, 1e9, 8)


def highs(data: Path) -> Problem:
    """Simplex iterations and nodes of HiGHS on kplib's strongly correlated knapsacks."""
    import highspy

    knobs = [
        Knob("presolve", "on", SWITCH),
        Knob("mip_allow_restart", "true", ("true", "false")),
        Knob("mip_heuristic_run_rins", "true", ("true", "false")),
        Knob("mip_heuristic_run_rens", "true", ("true", "false")),
        Knob("mip_heuristic_run_root_reduced_cost", "true", ("true", "false")),
        Knob("mip_heuristic_effort", 0.05),
        Knob("mip_pscost_minreliable", 8, low=0, high=16, whole=True),
        Knob("mip_lp_age_limit", 10, low=1, high=100, whole=True, log=True),
        Knob("mip_pool_age_limit", 30, low=1, high=300, whole=True, log=True),
        Knob("mip_pool_soft_limit", 10000, low=1, high=20000, whole=True, log=True),
    ]
    whole = {knob.name for knob in knobs if knob.whole}
    most_nodes = 2000

    def run(chosen: Configuration, path: Path, seed: int) -> float:
        count, capacity, *items = map(float, path.read_text().split())
        columns = np.arange(int(count), dtype=np.int32)
        solver = highspy.Highs()
        fixed = {"output_flag": False, "threads": 1, "mip_max_nodes": most_nodes}
        for name, value in {**fixed, "random_seed": seed, **chosen}.items():
            solver.setOptionValue(name, int(value) if name in whole else value)
        solver.addVars(len(columns), np.zeros(len(columns)), np.ones(len(columns)))
        solver.changeColsCost(len(columns), columns, -np.array(items[::2]))
        solver.changeColsIntegrality(len(columns), columns, np.ones(len(columns), np.uint8))
        solver.addRow(0, capacity, len(columns), columns, np.array(items[1::2]))
        solver.run()
        info = solver.getInfo()
        if info.mip_node_count >= most_nodes:
            return math.nan
        return float(1 + info.simplex_iteration_count + info.mip_node_count)

    paths = _unpacked(data / "knapsack/kplib.tar.xz", "02Strongly*/**/*.kp")
    return _problem(knobs, paths, run, 10 * most_nodes, 2)


def pyvrp(data: Path) -> Problem:
    """The excess over the optimum, in per cent, after 60 iterations of PyVRP on CVRPLIB's set A."""
    import pyvrp as vrp

    optional = ["Relocate2", "Swap11", "Swap21", "Swap22", "SwapTails"]
    knobs = [
        *(Knob(name, "on", SWITCH) for name in optional),
        Knob("history", 300, low=1, high=1000, whole=True, log=True),
        Knob("neighbours", 50, low=3, high=60, whole=True),
        Knob("perturbations", 25, low=2, high=40, whole=True),
        Knob("between_updates", 500, low=2, high=500, whole=True, log=True),
        Knob("penalty_decrease", 0.9, low=0.1, high=1),
        Knob("target_feasible", 0.65, low=0.05, high=0.95),
    ]

    def run(chosen: Configuration, instance: tuple[Any, float], seed: int) -> float:
        used = ["Relocate1", *(name for name in optional if chosen[name] == "on")]
        settings = vrp.SolveParams(
            vrp.IteratedLocalSearchParams(history_length=int(chosen["history"])),
            vrp.PenaltyParams(
                int(chosen["between_updates"]),
                penalty_decrease=chosen["penalty_decrease"],
                target_feasible=chosen["target_feasible"],
            ),
            vrp.search.NeighbourhoodParams(num_neighbours=int(chosen["neighbours"])),
            [getattr(vrp.search, name) for name in used],
            perturbation=vrp.search.PerturbationParams(1, int(chosen["perturbations"])),
        )
        found = vrp.solve(instance[0], vrp.stop.MaxIterations(60), seed, False, params=settings)
        return 100 * (found.cost() / instance[1] - 1) if found.is_feasible() else math.nan

    instances = [
        (vrp.read(path, "round"), float(path.with_suffix(".sol").read_text().split()[-1]))
        for path in sorted((data / "cvrp/A").glob("*.vrp"))
    ]
    return _problem(knobs, instances, run, 100, 12)


PROGRAMS = {"MiniSat": minisat, "HiGHS": highs, "PyVRP": pyvrp}
