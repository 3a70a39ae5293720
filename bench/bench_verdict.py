"""The verdict: coverage, and the instances that a proof needs"""

import random

from harness import DATA, certune, generated, program, report

# The source, its arguments below CERTUNE_DATA, and the figure of the method's first description.
SOURCES = [
    ("auctions", ["mwis", "--complement", "mwis/wdp-auctions.tar.xz"], 82),
    ("kplib", ["knapsack", "knapsack/kplib.tar.xz"], 30),
    ("set cover", ["setcover", "setcover/orlib"], 128),
    ("routing", ["savings", "cvrp/A", "cvrp/E", "cvrp/CMT"], 593),
    ("ASP-POTASSCO", ["table", "runs/aslib/ASP-POTASSCO"], 436),
    ("MIP-2016", ["table", "runs/aslib/MIP-2016"], 176),
    ("OPENML-WEKA-2017", ["table", "runs/aslib/OPENML-WEKA-2017"], 37),
]


def coverage() -> None:
    rows = program("verdict_coverage")
    for source in dict.fromkeys(row["source"] for row in rows):
        for kind in ("fair", "clocked"):
            worst = max(row[kind] for row in rows if row["source"] == source)
            report(f"{source}, {kind}: most false verdicts, N = 2 to 300", worst, at_most=0.05)
    worst = max(row["reusing"] for row in rows)
    report("most false verdicts if the choice has seen the held-out part", worst, at_least=0.1)


def demo() -> None:
    graphs = generated("mwis", 1000, 200)
    verdict = certune("tune", "mwis", graphs)["verdict"]
    share = verdict["gain_at_least"] / verdict["default_mean"]
    report("the demo: proved gain, in % of the default's mean", 100 * share, at_least=0.15)
    files = sorted(graphs.glob("mwis*"))
    statuses = [
        certune("tune", "mwis", *random.Random(seed).sample(files, 300), "--seed", seed)["verdict"][
            "status"
        ]
        for seed in range(100)
    ]
    report("300 of its graphs: share of seeds proved", statuses.count("proved") / 100, at_least=0.6)
    needed = program("verdict_needs", "mwis", graphs)
    report("the demo's graphs: instances needed", needed, at_most=1.2 * 173)


def cost() -> None:
    for family, count, size in (
        ("mwis", 1000, 200),
        ("mwis", 10_000, 200),
        ("knapsack", 1000, 200),
    ):
        folder = generated(family, count, size)
        timings = [certune("tune", family, folder)["timings"] for _ in range(7)]
        verdict, total = (min(one[key] for one in timings) for key in ("verdict", "total"))
        report(
            f"{count:,} of {family}: the verdict / the rest of tune",
            verdict / (total - verdict),
            at_most=0.1,
        )


def main() -> None:
    coverage()
    cost()
    demo()
    for name, (kind, *words), figure in SOURCES if DATA else []:
        needed = program(
            "verdict_needs", kind, *(word if word[0] == "-" else DATA / word for word in words)
        )
        report(f"{name}: instances needed", needed, at_most=1.2 * figure)
