"""Below θ = 0, against plain versions of the rules."""

import math
import sys

import certune
import numpy as np
import pytest
from support import ROOT, result, text

random = np.random.default_rng(0)


def a_graph():
    adjacent = np.triu(random.random((25, 25)) < 0.2, 1)
    return adjacent | adjacent.T, random.random(25)


def independent_set(graph, theta, adaptive=False):
    adjacent, weights = graph
    free, total = np.ones(25, bool), 0
    while free.any():
        degrees = (adjacent & free if adaptive else adjacent).sum(1)
        v = np.argmax(np.where(free, weights / (1.0 + degrees) ** theta, -1))
        total += weights[v]
        free &= ~adjacent[v]
        free[v] = False
    return total


def packing(knapsack, theta):
    values, sizes, room = knapsack
    total = 0
    for item in np.argsort(-values / sizes**theta):
        if sizes[item] <= room:
            room, total = room - sizes[item], total + values[item]
    return total


def cover(instance, theta):
    incidence, costs = instance
    taken = []
    while (new := incidence[~incidence[:, taken].any(1)].sum(0)).any():
        taken.append(np.argmin(np.where(new, costs / np.maximum(new, 1.0) ** theta, np.inf)))
    for one in sorted(taken, key=lambda k: -costs[k]):
        if incidence[:, [k for k in taken if k != one]].any(1).all():
            taken.remove(one)
    return costs[taken].sum()


def tardiness(jobs, theta):
    left, now, total = list(zip(*jobs, strict=True)), 0, 0
    while left:
        mean = np.mean([job[0] for job in left])
        scores = [theta * math.log(w / p) - max(d - p - now, 0) / mean for p, w, d in left]
        length, weight, due = left.pop(np.argmax(scores))
        now += length
        total += weight * max(now - due, 0)
    return total


RULES = {
    "mwis": (a_graph, independent_set),
    "mwis-adaptive": (a_graph, lambda graph, theta: independent_set(graph, theta, True)),
    "knapsack": (lambda: (*random.random((2, 25)), 4), packing),
    "setcover": (lambda: (random.random((15, 40)) < 0.3, 1 + random.random(40)), cover),
    "tardiness": (lambda: tuple(random.random((3, 20)) * [[1], [1], [6]]), tardiness),
}


def some_pieces(curve):
    ends = np.minimum(curve.to, curve.from_ + 1)
    return list(zip((curve.from_ + ends) / 2, curve.mean, strict=True))[:: len(ends) // 25 + 1]


@pytest.mark.parametrize("family", RULES)
def test_a_built_in_rule(family):
    make, plain = RULES[family]
    instances = [make() for _ in range(4)]
    tuned = certune.tune(family, instances, range=(-3, math.inf))
    assert tuned.curve.from_[0] == -3 < tuned.curve.from_[3] < 0
    for theta, mean in some_pieces(tuned.curve):
        assert mean == pytest.approx(np.mean([plain(one, theta) for one in instances])), theta
        assert mean == pytest.approx(certune.solve(family, instances, theta=theta).mean)


@pytest.mark.parametrize("family", ["savings", "jobshop"])
def test_the_other_curves_agree_with_single_runs(family, tmp_path):
    folder = certune.generate(family, tmp_path, count=2, size=30)
    for theta, mean in some_pieces(certune.tune(family, folder, range=(-2, 1)).curve):
        assert mean == pytest.approx(certune.solve(family, folder, theta=theta).mean)


def test_a_rule_that_needs_theta_from_0_says_so():
    with pytest.raises(certune.UsageError, match="for binpacking, range= must begin between 0 and"):
        certune.tune("binpacking", ([1, 2], 3), range=(-1, 1))
    with pytest.raises(certune.UsageError, match="theta= must be at least 0"):
        certune.solve("binpacking", ([1, 2], 3), theta=-1)


def test_a_function():
    def nearest(at, tracer):
        return float(tracer.less((at, 0), (0, 1)) and not tracer.less((at + 1, 0), (0, 1)))

    instances = list(random.uniform(-2.2, -1.8, 300))
    for tuned in (
        certune.tune(nearest, instances, range=(-5, 5)),
        certune.tune(nearest, instances, range=(-5, -1), default=-4),
        certune.tune(certune.Heuristic(nearest, range=(-5, math.inf)), instances),
    ):
        assert tuned.verdict.status == "proved"
        assert -1.8 < tuned.recommended.theta < -1.2
    assert certune.solve(nearest, [-2.0], theta=-1.5).mean == 1


def test_a_program(tmp_path):
    (tmp_path / "one").write_text("4\n0 4 5\n0 1 2\n1 1 2\n2 2 9\n")
    command = f"{sys.executable} -S {ROOT}/examples/bookings.py {{theta}} {{instance}}"
    flags = ["exec", tmp_path / "one", "--maximise", "--command", command, "--default", -2]
    tuned = result("tune", *flags, "--range", "-3:2")
    assert (tuned["default"], tuned["best"]["mean"]) == ({"theta": -2, "mean": 5}, 13)
    assert tuned["best"]["from"] == pytest.approx(math.log(5 / 9) / math.log(2))
    assert "value 13" in text("solve", *flags, "--theta", -0.5)
