"""A learnt job-shop rule beside OR-Tools CP-SAT, at equal time on two threads"""

import math
from pathlib import Path

from harness import DATA, report
from ortools.sat.python import cp_model
from shops import FOLDER, best_known, checked_gap, learnt_rule, read_shop


def cp_sat_gap(path: Path, seconds: float) -> float:
    """With the model of its own manual. Building that is not counted. NaN if it found no schedule."""
    shop, model = read_shop(path), cp_model.CpModel()
    horizon = sum(length for job in shop for _, length in job)
    makespan = model.new_int_var(0, horizon, "")
    machines: dict[int, list[cp_model.IntervalVar]] = {}
    for job in shop:
        free: cp_model.LinearExprT = 0
        for machine, length in job:
            start = model.new_int_var(0, horizon, "")
            model.add(start >= free)
            machines.setdefault(machine, []).append(
                model.new_fixed_size_interval_var(start, length, "")
            )
            free = start + length
        model.add(makespan >= free)
    for intervals in machines.values():
        model.add_no_overlap(intervals)
    model.minimize(makespan)
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = 2
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return math.nan
    return 100 * (solver.objective_value / best_known()[path.stem] - 1)


def main() -> None:
    if not DATA:
        return
    rule, shops = learnt_rule(), sorted((FOLDER / "taillard").iterdir())[::10]
    print("  The gap in %, of certune / CP-SAT, on", ", ".join(shop.stem for shop in shops))
    for seconds in (0.01, 0.1, 1, 10):
        ours = [
            checked_gap(shop, "--model", rule, "--budget", seconds, "--threads", 2)
            for shop in shops
        ]
        theirs = [cp_sat_gap(shop, seconds) for shop in shops]
        pairs = list(zip(ours, theirs, strict=True))
        print(f"  {seconds:>5} s |", " | ".join(f"{a:.1f} / {b:.1f}" for a, b in pairs), flush=True)
        report(f"{seconds} s: shops on which CP-SAT is ahead", sum(b < a for a, b in pairs))
