"""Awkward shapes: time and memory at ten times the size"""

import shapes
from harness import CACHE, CERTUNE, certune, peak_megabytes, report

GRAPHS = [shapes.star, shapes.clique, shapes.path, shapes.equal_weights]
GRAPHS += [shapes.cherries, shapes.cherries_and_hub]
CASES = [
    *(("tune mwis", shape, 30_000) for shape in GRAPHS),
    *(("tune mwis --complement", shape, 30_000) for shape in GRAPHS),
    *(("tune mwis-adaptive", shape, 1000) for shape in GRAPHS),
    ("tune knapsack", shapes.equal_items, 30_000),
    ("tune knapsack", shapes.subset_sum, 10_000),
    ("tune knapsack", shapes.two_boulders, 500),
    ("tune setcover", shapes.singletons, 2000),
    ("tune tardiness", shapes.equal_jobs, 3000),
    ("tune savings", shapes.one_street, 10_000),
    ("fit --target y", shapes.wide_table, 10_000),
    ("fit --target y", shapes.unique_categories, 10_000),
    ("race --table", shapes.many_candidates, 5000),
    ("race --table", shapes.many_instances, 30_000),
]


def main() -> None:
    for command, shape, size in CASES:
        runs = []
        for scaled in size, 10 * size:
            path = CACHE / f"{shape.__name__}-{scaled}"
            if not path.exists():
                path.write_text(shape(scaled))
            runs.append([*command.split(), path, "--threads", 1])
        short, long = (min(certune(*run)["timings"]["total"] for _ in range(3)) for run in runs)
        small, large = (peak_megabytes([CERTUNE, *run]) for run in runs)
        name = f"{command}, {shape.__name__} ({long:.2g} s, {large:.0f} MB)"
        report(f"{name}: time", long / short, at_most=20)
        report(f"{name}: memory", large / small, at_most=11)
