import csv
import os
import pty
import subprocess
import time

import pytest
from support import refusal, result, text, words, write

# The curves are 8 then 12 from θ = 1, and 9 then 10 from θ = ln(9/5) / ln(3/2).
STARS = {"a.graph": "4 3 10\n8 2 3 4\n4 1\n4 1\n4 1\n", "=b.graph": "3 2 10\n9 2 3\n5 1\n5 1\n"}
CROSSING = 1.44966028679


@pytest.fixture
def stars(tmp_path):
    for name, content in STARS.items():
        write(tmp_path / "stars" / name, content)
    return tmp_path / "stars"


@pytest.mark.parametrize(
    ("flags", "default", "best"),
    [
        ([], 10.5, 11),
        (["--score", "share"], (12 / 20 + 9 / 19) / 2, (12 / 20 + 10 / 19) / 2),
        (["--score", "gain"], 0, 0.05),
        (["--score=gain", "--cap=0.02"], 0, 0.01),
    ],
)
def test_scores(stars, flags, default, best):
    answer = result("tune", "mwis", stars, *flags)
    assert (answer["instances"], answer["pieces"]) == (2, 3)
    assert answer["default"] == {"theta": 1, "mean": pytest.approx(default)}
    assert (answer["best"]["from"], answer["best"]["to"]) == (CROSSING, None)
    assert answer["best"]["mean"] == pytest.approx(best)


def test_a_range_need_not_hold_the_default(stars):
    answer = result("tune", "mwis", stars, "--range", "0.25:0.75")
    assert (answer["best"]["from"], answer["best"]["to"], answer["best"]["mean"]) == (
        0.25,
        0.75,
        8.5,
    )
    assert answer["default"]["mean"] == 10.5


def test_a_small_weight_counts_beside_a_huge_one(tmp_path):
    graph = "4 2 10\n0.03 2 3\n0.02 1\n0.02 1\n1e21\n"
    answer = result("tune", "mwis", write(tmp_path / "a.graph", graph))
    assert (answer["pieces"], answer["best"]["from"]) == (2, 1)


def test_curve_files(stars):
    flags = ["--curve", "../mean.csv", "--instance-curves", "../each.csv"]
    text("tune", "mwis", *STARS, *flags, cwd=stars)
    expected = f"from,to,mean\n0,1,8.5\n1,{CROSSING},10.5\n{CROSSING},inf,11\n"
    assert (stars.parent / "mean.csv").read_text() == expected
    rows = list(csv.reader((stars.parent / "each.csv").read_text().splitlines()))
    assert rows[1:4:2] == [["a.graph", "0", "1", "8"], ["'=b.graph", "0", str(CROSSING), "9"]]


def test_outputs_are_checked_first(stars):
    assert "cannot write" in refusal("tune", "mwis", "missing", "--curve", stars / "no/a.csv")
    graph = stars / "a.graph"
    assert "overwrite" in refusal("tune", "mwis", graph, "--curve", graph, status=2)
    assert "No space" in refusal("tune", "mwis", graph, "--curve", "/dev/full")


def test_stated_limits_are_enforced(stars):
    assert "a.graph: the objective 12" in refusal("tune", "mwis", stars, "--max-value", 11)
    assert "a.graph: its size, 4" in refusal("tune", "mwis", stars, "--max-size", 3)


@pytest.mark.parametrize("command", ["tune", "solve"])
def test_threads_do_not_change_the_result(graphs, command):
    one, *others = (result(command, "mwis", graphs, "--threads", n) for n in (1, 2, 5))
    assert others == [one, one]


def test_solve_agrees_with_tune(graphs):
    best = result("tune", "mwis", graphs)["best"]
    assert result("solve", "mwis", graphs, "--theta", best["theta"])["mean"] == best["mean"]
    assert result("solve", "mwis", graphs)["mean"] > best["mean"]


def test_the_text_has_the_answer_and_a_plot(stars):
    shown = text("tune", "mwis", stars, "--verbose")
    assert "best on [1.44966029, ∞)" in shown
    assert "█" in shown


def test_generation_is_seeded(tmp_path):
    def contents(folder, *flags):
        text("generate", "mwis", tmp_path / folder, "--count", 3, "--kind", "auction", *flags)
        return [path.read_text() for path in sorted((tmp_path / folder).iterdir())]

    first = contents("a/b", "--threads", 1)
    assert len(set(first)) == 3
    assert contents("c") == first
    assert len(set(contents("c", "--seed", 2))) == 6


def test_progress_shows_on_a_terminal():
    ours, theirs = pty.openpty()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": theirs}
    with subprocess.Popen(words("tune", "mwis", "-"), **pipes) as process:
        time.sleep(1)
        process.communicate(STARS["a.graph"].encode())
    os.close(theirs)
    assert b"#] 1 done" in os.read(ours, 999)
    os.close(ours)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "name a command"),
        ("tuen", "no command 'tuen'"),
        ("tune", "name a family"),
        ("tune graphs", "no family 'graphs'"),
        ("tune mwis", "name a file"),
        ("tune mwis . --rang 0:1", "no option --rang"),
        ("tune mwis . --range 2:1", "--range takes LO:HI"),
        ("tune mwis . --range", "--range needs a value"),
        ("tune mwis . --threads 0", "from 1 to 1024"),
        ("tune mwis . --score best", "value|share|gain"),
        ("tune mwis . --format csv", "metis|dimacs|mtx|edges"),
        ("tune mwis . --range -inf:0", "--range must begin between"),
    ],
)
def test_bad_usage(arguments, message):
    assert message in refusal(*arguments.split(), status=2)


def test_help():
    assert "solve FAMILY PATH" in text("--help")
    assert "--complement" in text("tune", "mwis", "--help")
