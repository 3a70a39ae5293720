"""Each bound's value, with its share of δ. A coverage simulation is too loose to see a wrong share."""

import csv
import math
import random
import shutil
import statistics
from pathlib import Path

import plain
import pytest
from support import result, text, write


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def near(expected, width=1):
    """Bounds are rounded outward, to a millionth of a power of ten above the range's width."""
    return pytest.approx(expected, abs=1.1e-6 * 10 ** math.ceil(math.log10(width)))


def ends_of(statement):
    return statement["low"], statement["high"]


def read_curves(path):
    curves = {}
    with open(path) as file:
        for row in csv.DictReader(file):
            piece = float(row["from"]), float(row["to"]), float(row["value"])
            curves.setdefault(row["instance"], []).append(piece)
    return list(curves.values())


SHARES = ["--score", "share", "--range", "0:4", "--instance-curves", "curves.csv"]


@pytest.mark.parametrize("confidence", [0.95, 0.7])
def test_the_band_of_tune(graphs, confidence):
    answer = result("tune", "mwis", graphs, *SHARES, "--confidence", confidence)
    for choice in ("best", "recommended"):
        theta = answer[choice]["theta"]
        expected = plain.band(read_curves("curves.csv"), theta, (0, 4), (0, 1), 1 - confidence)
        assert ends_of(answer["certificate"][choice]) == near(expected)


def test_copies_are_not_fresh_in_tune(graphs):
    answer = result("tune", "mwis", graphs, graphs, *SHARES)
    text("tune", "mwis", graphs, *SHARES)
    once = read_curves("curves.csv")
    bands = [plain.band(once * k, answer["best"]["theta"], (0, 4), (0, 1), 0.05) for k in (1, 2)]
    assert ends_of(answer["certificate"]["best"]) == near(plain.hull(*bands))


def test_settings_share_delta():
    text("generate", "savings", "routes", "--count", 60, "--size", 12)
    flags = ["--score", "gain", "--range", "0.5:1.5", "--instance-curves", "curves.csv"]
    answer = result("tune", "savings", "routes", *flags, "--over", "mu=0:1:0.5")
    curves, theta = read_curves("curves.csv"), answer["best"]["theta"]
    expected = plain.band(curves, theta, (0.5, 1.5), (-1, 1), 0.05 / 3)
    assert ends_of(answer["certificate"]["best"]) == near(expected, 2)


@pytest.mark.uninstrumented
def test_a_grid_that_the_clock_chose_shares_delta():
    text("generate", "mwis", "random", "--count", 200, "--size", 1500, "--kind", "random")
    flags = ["--score", "gain", "--range", "0.5:1.5", "--instance-curves", "curves.csv"]
    answer = result("tune", "mwis-adaptive", "random", *flags, "--budget", "1s", "--threads", 1)
    assert not answer["exact"]
    curves, theta = read_curves("curves.csv"), answer["best"]["theta"]
    expected = plain.band(curves, theta, (0.5, 1.5), (-1, 1), 0.05 / 37 / 5)
    assert ends_of(answer["certificate"]["best"]) == near(expected, 2)


def test_the_worst_case_regret(graphs):
    answer = result("tune", "mwis", graphs, "--score", "share", "--max-size", 60)
    behaviours = 40 * (60 * 59 / 2) + 1
    epsilon = math.sqrt(2 * math.log(behaviours) / 40) + math.sqrt(math.log(2 / 0.05) / 80)
    assert answer["certificate"]["worst_case_regret"] == near(2 * epsilon)


def test_the_interval_of_a_test_set(graphs):
    text("generate", "mwis", "fresh", "--count", 70, "--size", 60, "--seed", 2)
    answer = result("tune", "mwis", graphs, "--test", "fresh", "--max-value", 9000)
    solved = result("solve", "mwis", "fresh", "--theta", answer["recommended"]["theta"])
    values = [instance["value"] for instance in solved["instances"]]
    expected = plain.interval(values, values, (0, 9000), 0.05 / 2)
    assert ends_of(answer["test"]) == near(expected, 9000)


def write_costs(columns):
    rows = zip(*columns, strict=True)
    lines = [f"i{i}," + ",".join(map(str, row)) for i, row in enumerate(rows)]
    header = "instance," + ",".join(f"c{k}" for k in range(len(columns)))
    return write_lines("costs.csv", [header, *lines])


def write_lines(name, lines):
    return write(Path(name), "".join(f"{line}\n" for line in lines))


def noisy_costs(means, count, noise=1.0):
    source = random.Random(3)
    return [[round(m + source.uniform(-noise, noise), 3) for _ in range(count)] for m in means]


def test_the_certificate_of_a_race():
    costs = noisy_costs([6, 3, 3.2, 8], 150)
    answer = result("race", "--table", write_costs(costs), "--cost-range", "0:10")
    share, said = 0.05 / 5 / 4, answer["certificate"]
    excesses = [plain.excess_at_most(costs[1], costs[k], 10, share) for k in (0, 2, 3)]
    assert (answer["winner"], answer["beats_default"], answer["separated"]) == ("c1", True, False)
    assert said["regret"] == near(max(excesses), 10)
    assert said["gain_at_least"] == near(-excesses[0], 10)
    assert ends_of(said) == near(plain.interval(costs[1], costs[1], (0, 10), share), 10)
    for own, candidate in zip(costs, answer["candidates"], strict=True):
        assert ends_of(candidate) == near(plain.interval(own, own, (0, 10), share), 10)
        assert candidate["mean"] == pytest.approx(statistics.fmean(own))


def test_the_closing_instances_are_shared_by_the_finalists_alone():
    costs = noisy_costs([8, 6, 6.05] + [9] * 37, 400, noise=0.9)
    answer = result("race", "--table", write_costs(costs), "--cost-range", "0:10", "--runs", 600)
    candidates = answer["candidates"]
    assert [c["finalist"] for c in candidates] == [False, True, True] + [False] * 37
    closing = max(c["dropped_after"] or 0 for c in candidates)
    rows = plain.shuffled(400, key=8)[closing : answer["instances"]]
    winner = int(answer["winner"][1:])
    excesses = [
        plain.excess_at_most(*([costs[k][i] for i in rows] for k in (winner, rival)), 10, 0.05 / 15)
        for rival in (0, 3 - winner)
    ]
    assert answer["certificate"]["regret_among_finalists"] == near(max(excesses), 10)


def test_a_race_drops_its_worst_candidates_first():
    means = [5, 9, 2, 7, 1, 8, 3, 6, 4]
    table = write_costs(noisy_costs(means, 200, noise=0.1))
    candidates = result("race", "--table", table, "--runs", 150)["candidates"]
    lasted = [c["dropped_after"] or math.inf for c in candidates]
    from_best = [until for _, until in sorted(zip(means, lasted, strict=True))]
    assert from_best == sorted(from_best, reverse=True)
    assert from_best[1] == math.inf > from_best[2] > from_best[-1]


def test_the_estimate_of_a_race_tests_whoever_led_before_each_instance():
    costs = noisy_costs([5.2] + [5] * 8, 30, noise=2)
    answer = result("race", "--table", write_costs(costs), "--cost-range", "0:10")
    order, gains, leaders = plain.shuffled(30, key=8), [], set()
    for position in range(15, 30):
        leader = min(costs, key=lambda own: sum(own[i] for i in order[:position]))
        leaders.add(costs.index(leader))
        gains.append(costs[0][order[position]] - leader[order[position]])
    assert len(leaders) > 1
    estimate = answer["estimate"]
    assert estimate["gain"] == pytest.approx(statistics.fmean(gains))
    assert estimate["standard_error"] == pytest.approx(statistics.stdev(gains) / math.sqrt(15))
    best = costs[int(answer["winner"][1:])]
    room = [own - min(row) for own, row in zip(best, zip(*costs, strict=True), strict=True)]
    assert estimate["own_best"]["gain"] == pytest.approx(statistics.fmean(room))


def test_copies_are_not_fresh_in_a_race(tmp_path):
    for i in range(12):
        write(tmp_path / f"instances/a/{i}", f"{i + 1}\n")
    shutil.copytree("instances/a", "instances/b")
    write_lines("target", ["#!/bin/sh", 'echo $(( $1 + $(cat "$2") ))']).chmod(0o755)
    command = ["--command", "./target {x} {instance}", "--measure", "output"]
    answer = result("race", "instances", "--over", "x=9,1", *command, "--cost-range", "0:30")
    once = [i + 2 for i in range(12)]
    intervals = [plain.interval(once * k, once * k, (0, 30), 0.05 / 10) for k in (1, 2)]
    excess = plain.excess_at_most(once, [cost + 8 for cost in once], 30, 0.05 / 10)
    assert (answer["instances"], answer["repeats"]) == (24, 12)
    assert ends_of(answer["certificate"]) == near(plain.hull(*intervals), 30)
    assert answer["certificate"]["gain_at_least"] == near(-excess, 30)


def test_a_crash_in_aslib_is_the_worst_whatever_its_cell_holds():
    names = ["instance_id", "repetition", "algorithm", "runtime", "runstatus"]
    rows = [f"{i},1,{run}" for i in "ab" for run in ("slow,9,ok", "broken,0.1,crash")]
    table = write_lines("runs.arff", [f"@attribute {n} string" for n in names] + ["@data", *rows])
    answer = result("race", "--table", table, "--cutoff", 10)
    assert (answer["winner"], answer["candidates"][1]["failures"]) == ("slow", 2)


def write_rows(label_of):
    source = random.Random(4)
    points = [(source.gauss(0, 1), source.gauss(0, 1)) for _ in range(1000)]
    labels = [label_of(x + z / 2 + source.gauss(0, 0.5)) for x, z in points]
    write_lines("rows", [f"{y} 1:{x} 2:{z}" for y, (x, z) in zip(labels, points, strict=True)])
    return labels


def held_out(labels, column):
    lines = text("predict", "model.json", "rows", "--quiet").splitlines()
    predictions = list(csv.DictReader(lines))
    runs = zip(range(0, 1000, 10), plain.draws(key=7), strict=False)
    places = [start + (word * 10 >> 64) for start, word in runs]
    return [(labels[i], float(predictions[i][column])) for i in places]


def test_the_three_claims_of_a_classifier_share_delta():
    labels = write_rows(lambda lead: int(lead > 0))
    said = result("fit", "rows", "--model", "model.json")["certificate"]
    chances = [p if label else 1 - p for label, p in held_out(labels, "1")]
    errors, cap = [p < 0.5 for p in chances], -math.log(0.001)
    losses = [min(-math.log(p), cap) for p in chances]
    assert said["error_at_most"] == near(plain.interval(errors, errors, (0, 1), 0.05 / 3)[1])
    assert said["loss_at_most"] == near(plain.interval(losses, losses, (0, cap), 0.05 / 3)[1], 10)


def test_the_two_claims_of_a_regression_share_delta():
    labels = write_rows(lambda lead: round(lead, 4))
    said = result("fit", "rows", "--model", "model.json")["certificate"]
    cap = said["loss_cap"]
    losses = [min((y - guess) ** 2 / 2, cap) for y, guess in held_out(labels, "prediction")]
    assert said["loss_at_most"] == near(plain.interval(losses, losses, (0, cap), 0.025)[1], 10)


@pytest.mark.parametrize(("loss", "curvature"), [("logistic", 0.25), ("hinge", 1), ("huber", 1)])
def test_stability_at_the_longest_step_that_smoothness_allows(loss, curvature):
    write_rows(lambda lead: int(lead > 0))
    fit = ["fit", "rows", "--solver", "gd", "--loss", loss, "--row-norm", 2, "--steps", 10]
    fit += [] if loss == "huber" else ["--classes", "0,1"]
    answer, step = result(*fit), 1 / (curvature * 2**2)
    assert answer["step_size"] == step
    assert answer["certificate"]["stability"] == pytest.approx(2 * step * 2**2 * 10 / 900)
    assert result(*fit, "--step-size", 1.01 * step)["certificate"]["stability"] is None
