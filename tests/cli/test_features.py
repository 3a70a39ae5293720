"""Learnt rules give true solutions, and the generators follow their recipes."""

import csv
import json
import statistics

import pytest
from support import result, text
from test_shops_and_bins import check_packing


def numbers(path):
    return map(int, path.read_text().split())


def read_cover(path):
    stream = numbers(path)
    elements, sets = next(stream), next(stream)
    costs = [next(stream) for _ in range(sets)]
    return costs, [{next(stream) for _ in range(next(stream))} for _ in range(elements)]


def read_jobs(path):
    rows = csv.DictReader(path.read_text().splitlines())
    return [[int(row[key]) for key in ("duration", "weight", "due")] for row in rows]


def check_cover(path, solved):
    costs, lists = read_cover(path)
    chosen = set(solved["solution"])
    assert all(sets & chosen for sets in lists)
    assert all(any(sets & chosen == {own} for sets in lists) for own in chosen)
    assert solved["value"] == sum(costs[own - 1] for own in chosen)


def check_sequence(path, solved):
    jobs, time, cost = read_jobs(path), 0, 0
    assert sorted(solved["solution"]) == list(range(1, len(jobs) + 1))
    for length, weight, due in (jobs[job - 1] for job in solved["solution"]):
        time += length
        cost += weight * max(time - due, 0)
    assert solved["value"] == cost


def check_independent_set(path, solved):
    rows = [list(map(int, line.split())) for line in path.read_text().splitlines()[1:]]
    chosen = set(solved["solution"])
    for vertex, row in enumerate(rows, 1):
        assert (vertex in chosen) == chosen.isdisjoint(row[1:])
    assert solved["value"] == sum(rows[vertex - 1][0] for vertex in chosen)


def check_bins(path, solved):
    _, capacity, *sizes = numbers(path)
    check_packing(sizes, capacity, solved)


@pytest.mark.parametrize(
    ("family", "size", "flags", "check"),
    [
        ("setcover", 200, "--kind=orlib", check_cover),
        ("tardiness", 20, "--kind=orlib", check_sequence),
        ("mwis-adaptive", 50, "--kind=auction", check_independent_set),
        ("binpacking", 150, "--capacity=1000000", check_bins),
    ],
)
def test_a_learnt_rule_gains_and_gives_true_solutions(tmp_path, family, size, flags, check):
    folder, model = tmp_path / "in", tmp_path / "rule.json"
    text("generate", family, folder, "--count", 40, "--size", size, flags)
    learnt = result("learn", family, folder, "--runs", 1000, "--model", model)
    sign = 1 if family == "mwis-adaptive" else -1
    assert sign * (learnt["learnt"]["mean"] - learnt["default"]["mean"]) > 0
    assert json.loads(model.read_text())["family"] == family
    solved = result("solve", family, folder, "--model", model, "--tries", 3)["instances"]
    for path, own in zip(sorted(folder.iterdir()), solved, strict=True):
        check(path, own)


def test_covers_like_or_librarys_have_its_density(tmp_path):
    flags = ["--kind=orlib", "--size=1000", "--elements=200", "--density=0.02"]
    text("generate", "setcover", tmp_path, "--count", 1, *flags)
    costs, lists = read_cover(next(tmp_path.iterdir()))
    assert (min(costs), max(costs)) == (1, 100)
    assert min(map(len, lists)) >= 2
    assert set().union(*lists) == set(range(1, 1001))
    assert statistics.mean(map(len, lists)) == pytest.approx(20, abs=1)


def test_jobs_like_or_librarys_range_from_loose_to_tight(tmp_path):
    text("generate", "tardiness", tmp_path, "--kind=orlib", "--count", 60, "--size", 400)
    centres = set()
    for jobs in map(read_jobs, tmp_path.iterdir()):
        middle = statistics.median(due for _, _, due in jobs) / sum(job[0] for job in jobs)
        centres.add(round(5 * middle))
    assert centres == {0, 1, 2, 3, 4}
