"""Each place that has threads, at a size that uses them. `make races` runs this under a sanitizer."""

import random
import shutil

import pytest
from support import ROOT, SAMPLES, refusal, result, write


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    result(
        "generate", "mwis", folder / "graphs", "--count", 500, "--kind", "random", "--threads", 3
    )
    result("generate", "savings", folder / "routes", "--count", 12, "--size", 15)
    result("generate", "mwis", folder / "large", "--count", 6, "--size", 3000, "--kind", "random")
    result("generate", "jobshop", folder / "shops", "--count", 20, "--size", 8)
    shutil.make_archive(folder / "packed", "gztar", folder / "graphs")
    draw = random.Random(1)
    rows = [[draw.randint(1, 9) for _ in range(20)] for _ in range(30_000)]
    lines = (",".join(map(str, [int(row[0] + draw.gauss(0, 2) > 5), *row])) for row in rows)
    write(folder / "rows.csv", "\n".join(["y," + ",".join("abcdefghijklmnopqrst"), *lines]))
    return folder


@pytest.mark.parametrize(
    "command",
    [
        ["tune", "mwis", "graphs", "--test", "large", "--score", "share"],
        ["tune", "mwis", "packed.tar.gz", "packed.tar.gz"],
        ["tune", "savings", "routes", "--over", "mu=0:1:0.5"],
        ["tune", "knapsack", SAMPLES / "knapsack"],
        ["solve", "mwis", "graphs"],
        ["learn", "jobshop", "shops", "--runs", 800, "--portfolio", 2, "--report", "/dev/null"],
        ["solve", "jobshop", "shops", "--model", ROOT / "tests/stored/rule-1.json", "--tries", 9],
        ["fit", "rows.csv", "--target", "y"],
        ["fit", "rows.csv", "--target", "y", "--solver", "gd", "--steps", 5],
        [
            *("race", "routes", "--command", "expr {n} + length {instance}", "--over", "n=1:4:1"),
            *("--measure", "output", "--record", ":memory:"),
        ],
    ],
    ids=lambda command: "-".join(map(str, command[:2])),
)
def test_three_threads_give_the_answer_of_one(inputs, command):
    one, three = (result(*command, "--threads", count, cwd=inputs) for count in (1, 3))
    assert one == three


def test_saving_and_resuming(inputs, tmp_path):
    job = ["tune", "mwis", inputs / "graphs", "--save", tmp_path / "saved", "--threads", 3]
    assert result(*job) == result(*job) == result("merge", tmp_path / "saved", "--threads", 3)


def test_a_budget_that_runs_out(inputs):
    folders = [inputs / "large"] * 20
    answer = result("tune", "mwis-adaptive", *folders, "--budget", 2, "--threads", 3)
    assert answer["limit"] == "time"


def test_a_failure_on_one_thread(inputs, tmp_path):
    bad = write(tmp_path / "bad.graph", "3 1\n2\n")
    assert "bad.graph" in refusal("tune", "mwis", inputs / "graphs", bad, "--threads", 3)
