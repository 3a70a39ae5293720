"""The search's own time and memory, on a function of 20 parameters that takes next to none"""

import os
import sys
import time

from harness import output, peak_megabytes, report

# The runs, and the milliseconds that each may take. SHRINK=20 divides the runs, for a trial.
TARGETS = {2000: 1, 50000: 5}
SHRINK = int(os.environ.get("SHRINK", "1"))


def search(runs: int, instances: int) -> None:
    import certune

    def cost(configuration: dict[str, float], instance: int) -> float:
        misses = sum((value - 0.3) ** 2 for value in configuration.values())
        return (1 + instance + misses) * (1 + hash((misses, instance)) % 101 / 300)

    space = {f"x{j}": (0.0, 1.0) for j in range(20)}
    start = time.perf_counter()
    found = certune.race(cost, instances=range(instances), space=space, runs=runs, holdout=0)
    print(1e3 * (time.perf_counter() - start) / found.runs)


def main() -> None:
    for runs, allowed in TARGETS.items():
        command = [sys.executable, __file__, runs // SHRINK, 100]
        report(
            f"milliseconds a run, at {runs // SHRINK} runs", float(output(command)), at_most=allowed
        )
    report("megabytes there, with Python", peak_megabytes(command), at_most=500)


if __name__ == "__main__":
    search(*map(int, sys.argv[1:]))
