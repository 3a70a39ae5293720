"""Several ranks, and very many graphs"""

import json
import os

from harness import CACHE, CERTUNE, generated, least_seconds, output, peak_megabytes, report

# A million take 11 GB of disk.
MANY = int(os.environ.get("GRAPHS", "1000000"))


def main() -> None:
    sizes = ((8000, 100), (1500, 300), (150, 1000), (10, 2000))
    folders = [generated("mwis", count, size, kind="random") for count, size in sizes]
    tune = [CERTUNE, "tune", "mwis-adaptive", *folders, "--threads", 1]
    launcher = ["mpirun", "--allow-run-as-root", "-n"]
    one, two = least_seconds([*launcher, 1, *tune], [*launcher, 2, *tune], repeats=2)
    report("9,660 graphs of 100 to 2,000 vertices, mwis-adaptive: seconds", one)
    report("9,660 graphs of 100 to 2,000 vertices: one rank / two", one / two, at_least=1.8)

    few, many = (generated("mwis", count, 200, kind="random") for count in (MANY // 10, MANY))
    tune = [CERTUNE, "tune", "mwis", "--score", "share"]
    short, long = least_seconds([*tune, few], [*tune, many], repeats=2)
    report(f"{MANY:,} graphs: time / that of a tenth", long / short, at_most=11)
    report(f"{MANY:,} graphs: peak MB", peak_megabytes([*tune, many, "--threads", 1]), at_most=500)
    alone = json.loads(output([*tune, many, "--json"]))
    timed = ["/usr/bin/time", "--format=%M", "--append", "--output", peaks := CACHE / "peaks"]
    peaks.unlink(missing_ok=True)
    together = json.loads(output([*launcher, 2, *timed, *tune, many, "--json"]))
    assert {**alone, "timings": None} == {**together, "timings": None}
    most = max(map(int, peaks.read_text().split())) * 1024 / 1e6
    report(f"{MANY:,} graphs on two ranks, with the same answer: peak MB", most, at_most=500)

    saved = CACHE / "scale.certune"
    saved.unlink(missing_ok=True)
    timings = json.loads(output([*tune, few, "--threads", 1, "--save", saved, "--json"]))["timings"]
    for part in ("curves", "statistics"):
        report(f"microseconds a graph, one thread: {part}", 1e7 * timings[part] / MANY)
    report("saved bytes a graph", 10 * saved.stat().st_size / MANY)
