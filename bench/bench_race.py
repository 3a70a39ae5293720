"""Racing against irace on the same candidates, over 200 seeds"""

import csv
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from harness import BUILD, CACHE, CERTUNE, DATA, certune, least_seconds, output, report

SEEDS = int(os.environ.get("SEEDS", "200"))
RSCRIPT = BUILD / "irace/bin/Rscript"
SCRIPT = Path(__file__).with_name("irace_on_table.R")


def generated_costs() -> Any:
    """Run times up to 300: instances differ widely, and candidates by a factor and by luck."""
    random = np.random.default_rng(1)
    hardness, quality = random.normal(2.5, 1, (1000, 1)), random.normal(0, 0.3, 200)
    return np.minimum(np.exp(hardness + quality + random.normal(0, 0.5, (1000, 200))), 300)


def recorded_costs(path: Path) -> Any:
    rows = sorted(row for row in csv.reader(path.read_text().split("@DATA")[1].splitlines()) if row)
    return np.array([float(row[3]) for row in rows]).reshape(len({row[0] for row in rows}), -1)


def save(costs: Any) -> Path:
    table = np.column_stack([np.arange(len(costs)), costs])
    header = ",".join(["instance", *map(str, range(1, costs.shape[1] + 1))])
    np.savetxt(CACHE / "costs.csv", table, "%g", ",", header=header, comments="")
    return CACHE / "costs.csv"


def compare(name: str, costs: Any, cutoff: int, budget: int, shares: dict[str, float]) -> None:
    table, regrets = save(costs), costs.mean(0) - costs.mean(0).min()
    ways = [(test, way) for way in ("defaults", "race") for test in shares]
    commands = [[RSCRIPT, SCRIPT, table, budget, test, SEEDS, way] for test, way in ways]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        printed = list(pool.map(output, commands))
    for (test, way), lines in zip(ways, printed, strict=True):
        share = shares[test]
        winners, runs, _ = np.loadtxt(lines.splitlines(), ndmin=2).T
        theirs, allowed = regrets[winners.astype(int) - 1].mean(), int(share * runs.mean())
        flags = ["--table", table, "--cutoff", cutoff, "--runs", allowed, "--seed"]
        ours = np.mean(
            [regrets[int(certune("race", *flags, seed)["winner"]) - 1] for seed in range(SEEDS)]
        )
        report(f"{name}: irace ({way}, {test}), regret in {runs.mean():.0f} runs", theirs)
        report(f"{name}: certune, regret in {allowed} runs", float(ours), at_most=theirs)


def compare_overhead() -> None:
    """Both start the same trivial runner, whose own time is counted against each."""
    runner, folder, calls = CACHE / "target-runner", CACHE / "race-instances", CACHE / "calls"
    runner.write_text(f"#!/bin/sh\necho >> '{calls}'\necho $(( $3 % 7 ))\n")
    runner.chmod(0o755)
    folder.mkdir(exist_ok=True)
    for i in range(50):
        (folder / str(i)).write_text(str(i))

    def each(seconds: float) -> float:
        count = len(calls.read_text())
        calls.unlink()
        return 1e3 * seconds / count

    record = CACHE / "overhead.db"
    for stale in (record, calls):
        stale.unlink(missing_ok=True)
    race = [CERTUNE, "race", folder, "--target-runner", runner, "--over", "id=1:20:1"]
    ours = each(least_seconds([*race, "--threads", 1, "--record", record], repeats=1)[0])
    printed = output([RSCRIPT, SCRIPT, save(np.ones((50, 20))), 1000, "F-test", 5, "race", runner])
    theirs = each(np.loadtxt(printed.splitlines())[:, 2].sum())
    report("milliseconds a run, the runner included: certune", ours)
    report("milliseconds a run, the runner included: certune / irace", ours / theirs, at_most=0.5)


def main() -> None:
    compare(
        "200 generated candidates", generated_costs(), 300, 2000, {"F-test": 0.5, "t-test": 0.5}
    )
    if DATA:
        costs = recorded_costs(DATA / "runs/aslib/ASP-POTASSCO/algorithm_runs.arff")
        compare("ASP-POTASSCO", costs, 600, 2000, {"F-test": 0.5, "t-test": 1})
    compare_overhead()
