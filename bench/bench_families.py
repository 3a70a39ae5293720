"""The other families: the exact curve, in runs of a plain C version"""

from pathlib import Path

from harness import DATA, generated, program, report


def compare(family: str, name: str, path: Path, at_most: float | None, *option: object) -> None:
    times = program("family_curve", family, path, *option)
    label = f"{family}, {name} ({times['pieces']:,.0f} pieces, {1e3 * times['curve']:.3g} ms)"
    report(label, times["curve"] / times["run"], at_most=at_most)


def compare_on_real_data(data: Path) -> None:
    for path in sorted(data.glob("knapsack/pisinger-smallcoeff/*.csv")):
        compare("knapsack", path.stem, path, 100)
    compare("knapsack", "kplib", data / "knapsack/kplib.tar.xz", 100)
    compare("knapsack", "Jooken", data / "knapsack/jooken.tar.xz", 100)
    for name in "AE":
        compare("savings", f"set {name}", data / "cvrp" / name, 100)
    for jobs in (40, 100):
        compare("tardiness", f"wt{jobs}", data / f"tardiness/orlib/wt{jobs}.txt", 300, "jobs", jobs)
    compare("setcover", "OR-Library", data / "setcover/orlib", 300)
    compare("mwis-adaptive", "wvcp", data / "mwis/wvcp-matrix-decomposition", 300)


def main() -> None:
    usual = [("knapsack", 1000, 100), ("savings", 80, 100), ("tardiness", 100, 300)]
    usual += [("setcover", 1000, 300), ("mwis-adaptive", 300, 300)]
    for family, size, at_most in usual:
        kind = {"kind": "random"} if family == "mwis-adaptive" else {}
        compare(family, f"size {size:,}", generated(family, 30, size, **kind), at_most)
        compare(family, f"size {10 * size:,}", generated(family, 2, 10 * size, **kind), None)
    if DATA:
        compare_on_real_data(DATA)
