"""Curves whose work follows what changes"""

import time
from pathlib import Path

from harness import CERTUNE, DATA, certune, generated, peak_megabytes, program, report

# That of release 0.1.0, on the machine of docs/benchmarks.md.
OLD_SECONDS_ON_SET_X = 146
CASES = [
    ("mwis-adaptive", 500, {}, 40),
    ("mwis-adaptive", 500, {"kind": "random"}, 40),
    ("knapsack", 3000, {}, 40),
    ("savings", 100, {}, 200),
]


def seconds(family: str, folder: Path, repeats: int) -> float:
    runs = (certune("tune", family, folder, "--threads", 1) for _ in range(repeats))
    return float(min(run["timings"]["total"] for run in runs))


def main() -> None:
    for family, size, options, at_most in CASES:
        short = seconds(family, generated(family, 3, size, **options), 5)
        long = seconds(family, generated(family, 3, 10 * size, **options), 1 if options else 2)
        name = " ".join([family, *options.values()])
        label = f"{name}: size {10 * size:,} ({long / 3:.2g} s each) / size {size:,}"
        report(label, long / short, at_most=at_most)
    times = program("mwis_sweep", generated("mwis", 3, 20_000, kind="random", degree=200))
    report(
        "20,000 vertices, degree 200: curve / plain run", times["sweep"] / times["run"], at_most=8
    )
    if DATA:
        start = time.perf_counter()
        peak = peak_megabytes([CERTUNE, "solve", "savings", DATA / "cvrp/X"])
        taken = time.perf_counter() - start
        report("solve savings, set X: seconds", taken, at_most=OLD_SECONDS_ON_SET_X / 5)
        report("solve savings, set X: peak MB", peak, at_most=500)
