"""One large instance: its sort is done in pieces, between which a budget can end the run."""

import random
import re
import resource
import select
import subprocess

import pytest
from support import result, run, text, words, write


def test_a_budget_ends_a_single_run(tmp_path):
    text("generate", "savings", tmp_path, "--count", 1, "--size", 5000)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = run("tune", "savings", tmp_path, "--budget", 0.3, "--threads", 1)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert "budget" in done.stdout + done.stderr
    # Processor time, which a busy machine does not stretch. The whole run takes many seconds.
    assert after.ru_utime - before.ru_utime < 1


def test_a_long_order_with_many_ties(tmp_path):
    chance = random.Random(1)
    items = [(chance.randint(1, 12), chance.randint(1, 12)) for _ in range(140_000)]
    room = capacity = 300_000
    rows = "".join(f"{value} {size}\n" for value, size in items)
    path = write(tmp_path / "a.kp", f"{len(items)} {capacity}\n{rows}")
    taken = []
    for i in sorted(range(len(items)), key=lambda i: (-items[i][0] / items[i][1], items[i][1])):
        if items[i][1] <= room:
            room -= items[i][1]
            taken.append(i + 1)
    answer = result("solve", "knapsack", path, "--theta", 1)
    assert answer["instances"][0]["solution"] == sorted(taken)


@pytest.mark.parametrize(("flags", "warns"), [([], True), (["--budget=1h"], False)])
def test_a_job_of_minutes_says_so_early(tmp_path, flags, warns):
    write(tmp_path / "slow", "#!/bin/sh\nsleep 0.5\necho 1 inf\n").chmod(0o755)
    for number in range(600):
        write(tmp_path / f"instances/{number}.txt", str(number))
    job = ["tune", "exec", "instances", "--command", "./slow {theta} {instance}", "--no-check"]
    command = words(*job, "--threads", 1, *flags)
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as process:
        spoke = select.select([process.stderr], [], [], 30 if warns else 3.5)[0]
        process.terminate()
        said = process.stderr.read()
    assert bool(spoke) == warns
    assert (
        bool(re.fullmatch(r"certune: this will take about \d+ minutes .* --budget .*\n", said))
        == warns
    )
