import json
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support import refusal, result, text, words, write

STAR = "4 3 10\n8 2 3 4\n4 1\n4 1\n4 1\n"


@pytest.fixture(scope="module")
def thousand(tmp_path_factory):
    folder = tmp_path_factory.mktemp("thousand")
    text("generate", "mwis", folder, "--count", 1000, "--kind", "random")
    return folder


def test_the_bound_is_thirty_times_tighter_than_the_worst_case(thousand):
    answer = result("tune", "mwis", thousand, "--score", "share", "--max-size", 200)
    certificate = answer["certificate"]
    assert certificate["worst_case_regret"] == pytest.approx(0.453, abs=5e-4)
    assert certificate["best"]["regret"] <= 0.015
    for name in ("best", "recommended"):
        assert certificate[name]["low"] < answer[name]["mean"] < certificate[name]["high"]
    estimate = answer["estimate"]
    assert estimate["wins"] + estimate["ties"] + estimate["losses"] == 1000
    assert estimate["gain"] > 3 * estimate["standard_error"] > 0
    assert 1000 < estimate["instances_to_prove"] < 10_000


def test_a_cap_proves_a_gain_sooner(thousand):
    assert result("tune", "mwis", thousand)["certificate"]["recommended"]["low"] < 0
    assert "so it beats the default" in " ".join(
        text("tune", "mwis", thousand, "--cap", 0.05, "--verbose").split()
    )


@pytest.mark.parametrize(
    ("flags", "score", "low", "high"),
    [
        ([], "gain", -1, 1),
        (["--cap", 0.1], "gain", -0.1, 0.1),
        (["--max-value", 50], "value", 0, 50),
        (["--score", "share"], "share", 0, 1),
    ],
)
def test_one_instance_proves_next_to_nothing(flags, score, low, high):
    answer = result("tune", "mwis", "-", *flags, stdin=STAR.encode())
    certificate = answer["certificate"]
    assert (certificate["score"], certificate["range"]) == (score, {"low": low, "high": high})
    assert certificate["best"]["high"] - certificate["best"]["low"] > 0.98 * (high - low)
    assert (answer["estimate"]["gain"], certificate["worst_case_regret"]) == (None, None)
    assert answer["recommended"]["mean"] == answer["best"]["mean"]


def test_more_confidence_is_wider(graphs):
    usual, sure = (result("tune", "mwis", graphs, "--confidence", p) for p in (0.95, 0.999))
    assert sure["certificate"]["best"]["regret"] > usual["certificate"]["best"]["regret"]


def test_names_and_order_do_not_matter(graphs):
    backwards = sorted(graphs.iterdir(), reverse=True)
    first, second = result("tune", "mwis", graphs), result("tune", "mwis", *backwards)
    assert first == second


def test_copies_count_but_do_not_tighten(graphs):
    once, thrice = result("tune", "mwis", graphs), result("tune", "mwis", graphs, graphs, graphs)
    assert (thrice["instances"], thrice["repeats"]) == (120, 80)
    assert thrice["certificate"]["best"] == once["certificate"]["best"]
    for key in ("gain", "standard_error"):
        assert thrice["estimate"][key] == pytest.approx(once["estimate"][key], rel=0.02)
    assert "80 of the instances are repeats" in text("tune", "mwis", *[graphs] * 3, "--verbose")


def test_estimates_agree_with_solve(graphs):
    answer = result("tune", "mwis", graphs)
    assert answer["estimate"]["own_best"]["mean"] == result("solve", "mwis", graphs)["mean"]
    at_recommended = result("solve", "mwis", graphs, "--theta", answer["recommended"]["theta"])
    assert answer["recommended"]["mean"] == at_recommended["mean"]


def test_a_test_set(graphs, tmp_path):
    text("generate", "mwis", tmp_path, "--count", 50, "--size", 60, "--seed", 2)
    answer = result("tune", "mwis", graphs, "--test", tmp_path)
    tuned, usual = (
        [one["value"] for one in result("solve", "mwis", tmp_path, "--theta", theta)["instances"]]
        for theta in (answer["recommended"]["theta"], 1)
    )
    test = answer["test"]
    assert test["wins"] == sum(a > b for a, b in zip(tuned, usual, strict=True))
    assert test["gain"] == pytest.approx((sum(tuned) - sum(usual)) / 50)
    assert -0.2 < test["low"] < 0 < test["high"] < 0.2
    reused = result("tune", "mwis", graphs, "--test", graphs)["test"]
    assert (reused["repeats"], reused["low"], reused["high"]) == (40, -1, 1)
    assert "No such file" in refusal("tune", "mwis", graphs, "--test", tmp_path / "missing")


@pytest.mark.parametrize(
    "optima",
    ["16\n-1\n", "Known values\nName;Optimum\nx/b.graph;\na;16,0\nc;3\n", "a.graph 16\n"],
)
def test_optima(tmp_path, optima):
    paths = [write(tmp_path / name, STAR) for name in ("a.graph", "b.graph")]
    answer = result("tune", "mwis", *paths, "--optima", write(tmp_path / "optima", optima))
    known = answer["estimate"]["optima"]
    assert (known["instances"], known["gap"]["default"]) == (1, 0.25)


def test_unnamed_optima_must_match_in_number(tmp_path):
    optima = write(tmp_path / "optima", "1\n2\n")
    assert "2 optima" in refusal("tune", "mwis", write(tmp_path / "a", STAR), "--optima", optima)


def test_a_budget_takes_a_seeded_prefix(thousand, tmp_path):
    def used(budget):
        flags = ["--budget", budget, "--instance-curves", tmp_path / "each.csv"]
        answer = result("tune", "mwis", *[thousand] * 30, "--threads", 2, *flags)
        rows = (tmp_path / "each.csv").read_text().splitlines()[1:]
        assert (answer["limit"], answer["available"]) == ("time", 30_000)
        assert answer["certificate"]["best"]["regret"] > 0
        return {row.split(",")[0] for row in rows}

    fewer, more = sorted((used("1s"), used("1.5s")), key=len)
    assert fewer <= more
    assert result("tune", "mwis", thousand, "--budget", "5m")["limit"] == "data"


def test_an_interrupt_gives_the_answer_so_far(thousand):
    command = words("tune", "mwis", thousand, "-", "--json", "--threads", 1)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        answer = json.load(process.stdout)
    assert (process.returncode, answer["limit"]) == (0, "interrupt")
    assert 0 < answer["instances"] < 1000
    assert answer["certificate"]["best"]["regret"] > 0


def test_a_partly_read_stream_has_no_certificate(thousand, tmp_path):
    packed = Path(shutil.make_archive(tmp_path / "all", "tar", thousand)).read_bytes()
    command = words("tune", "mwis", "-", "--json", "--budget", "2s")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(packed[:500_000])
        process.stdin.flush()
        answer = json.load(process.stdout)
    assert (answer["limit"], answer["certificate"]) == ("time", None)
    assert answer["best"]["mean"] > answer["default"]["mean"]


def test_plan():
    answer = result("plan", "mwis", "--size", 200, "--epsilon", 0.05)
    assert (answer["instances"], answer["pseudo_dimension_at_most"]) == (23577, 18)
    assert result("plan", "--breakpoints", 19900)["instances"] == 23577
    assert 0.04999 < result("plan", "mwis", "--size", 200, "--count", 23577)["epsilon"] <= 0.05
    assert result("plan", "--pdim", 18)["instances"] > 23577
    assert "plan needs one of" in refusal("plan", "mwis", status=2)


def test_a_pilot_predicts_the_certificate(thousand):
    pilot = sorted(thousand.iterdir())[:100]
    answer = result("plan", "mwis", *pilot, "--score", "share", "--epsilon", 0.007)
    assert 700 < answer["pilot"]["instances_needed"] < 1400


def test_the_shattered_instances_can_be_checked(graphs):
    answer = result("plan", "mwis", graphs)
    names, targets, thetas = answer["shattered"].values()
    assert 2 ** answer["pseudo_dimension_at_least"] == 2 ** len(names) == len(thetas) >= 8
    for pattern, theta in enumerate(thetas):
        solved = result("solve", "mwis", *names, "--theta", theta)["instances"]
        above = [one["value"] > target for one, target in zip(solved, targets, strict=True)]
        assert sum(bit << k for k, bit in enumerate(above)) == pattern


def test_a_cost_is_bounded_on_both_sides(tmp_path):
    text("generate", "savings", tmp_path, "--count", 200, "--size", 8)
    most = 2 * max(one["value"] for one in result("solve", "savings", tmp_path)["instances"])
    answer = result("tune", "savings", tmp_path, "--max-value", most)
    said, mean = answer["certificate"]["best"], answer["best"]["mean"]
    assert 0.7 * mean < said["low"] < mean < said["high"] < 1.3 * mean
