"""The independent-set sweep"""

from pathlib import Path

from harness import BUILD, CERTUNE, DATA, generated, least_seconds, peak_megabytes, program, report


def compare(name: str, path: Path, at_most: float | None, *flags: str) -> None:
    times = program("mwis_sweep", path, *flags)
    report(f"{name}: curve / plain run", times["sweep"] / times["run"], at_most=at_most)
    for method in ("grid", "all_pairs"):
        if times[method]:
            report(f"{name}: {method} / curve", times[method] / times["sweep"])


def main() -> None:
    compare("200 vertices, degree 10", generated("mwis", 1000, 200, kind="random"), None)
    for count, size in ((100, 1000), (50, 10_000), (3, 100_000), (1, 1_000_000)):
        compare(f"{size:,} vertices, degree 10", generated("mwis", count, size, kind="random"), 3)
    compare("100,000 map labels", generated("mwis", 3, 100_000), 3)
    for size, degree in ((2000, 190), (2000, 1000), (10_000, 2000)):
        dense = generated("mwis", 3, size, kind="random", degree=degree)
        compare(f"{size:,} vertices, degree {degree}", dense, 10)

    if DATA:
        compare("auctions", DATA / "mwis/wdp-auctions.tar.xz", 10, "complement")

    graphs = generated("mwis", 50, 10_000, kind="random")
    tune = [CERTUNE, "tune", "mwis", graphs, "--threads"]
    (grid,) = least_seconds([BUILD / "bench/mwis_grid", graphs], repeats=2)
    one, two = least_seconds([*tune, 1], [*tune, 2], repeats=15)
    report("50 graphs of 10,000 vertices, from text: seconds", one)
    report("50 graphs of 10,000 vertices, from text: grid program / tune", grid / one, at_least=30)
    report("50 graphs of 10,000 vertices: one thread / two", one / two, at_least=1.8)
    largest = generated("mwis", 1, 1_000_000, kind="random")
    peak = peak_megabytes([CERTUNE, "tune", "mwis", largest])
    report("1,000,000 vertices, 5,000,000 edges: peak MB", peak, at_most=150)
