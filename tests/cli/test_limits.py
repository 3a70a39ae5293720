"""Past each stated limit the refusal is quick, and needs little memory."""

import gzip

import pytest
from support import SAMPLES, refusal, result, run, write
from test_packing import GRAPH, tar

pytestmark = pytest.mark.uninstrumented


def repeated(step, times, content):
    return repeated(step, times - 1, step(content)) if times else content


def expanding(line):
    """A MB that unpacks to a GB."""
    return gzip.compress(line * (2**24 // len(line))) * 64


def names(count):
    return ",".join(f"p{i}" for i in range(count))


RACE = f"race {SAMPLES / 'setcover'} --record :memory: --target-runner /bin/false"
CASES = {
    "vertices": ("tune mwis", "p edge 1000000001 0\n", "from 0 to 1000000000"),
    "unmentioned": ("tune mwis", "p edge 999999999 1\ne 1 2\n", "limit is 4000000"),
    "matrix": (
        "tune mwis",
        "%%MatrixMarket matrix array real general\n999999999 999999999\n1\n",
        "cut off",
    ),
    "items": ("tune knapsack", "999999999 5\n1 1\n", "cut off"),
    "sets": ("tune setcover", "999999999 999999999\n1 1\n", "cut off"),
    "elements": ("tune setcover --format rail", "999999999 1\n1 1 1\n", "in no set"),
    "jobs": ("tune tardiness --jobs 1e9", "1 2 3\n", "cut off"),
    "customers": ("tune savings", "DIMENSION : 10002\n", "from 1 to 10001"),
    "customers-in-a-table": (
        "tune savings --capacity 1",
        "x,y,demand\n" + "1,1,0\n" * 10_002,
        "limit of 10000",
    ),
    "weight": ("tune mwis --format metis", "1 0 10\n1e101\n", "1e+100"),
    "line": ("tune mwis --format edges", lambda: expanding(b"1"), "limit of"),
    "ratio": (
        "tune mwis --format metis",
        lambda: gzip.compress(GRAPH) + expanding(b"%" * 9999 + b"\n"),
        "500 times",
    ),
    "layers": ("tune mwis", lambda: repeated(gzip.compress, 6, GRAPH), "limit of 4"),
    "archives": ("tune mwis", lambda: repeated(lambda x: tar({"a": x}), 5, GRAPH), "limit of 4"),
    "classes": (
        "fit --target y",
        "x,y\n" + "".join(f"1,c{i}\n" for i in range(2000)),
        "limit of 1000 classes",
    ),
    "feature": ("fit", "1 1:1e151\n", "1e+150"),
    "columns": (f"{RACE} --candidates", f"{names(200_000)}\n", "limit of 2000"),
    "candidates": (
        f"{RACE} --candidates",
        "p\n" + "".join(f"{i}\n" for i in range(100_001)),
        "limit of 100000",
    ),
    "candidates-in-a-table": (
        "race --table",
        f"instance,{names(100_001)}\na" + ",1" * 100_001,
        "limit of 100000",
    ),
    "parameters": (
        f"{RACE} --parameters",
        "".join(f'p{i} "" c (a)\n' for i in range(2001)),
        "limit of 2000",
    ),
    "nesting": (f"{RACE} --parameters", 'p "" c (a) | ' + "(" * 10**6, "nested up to"),
    "signs": (f"{RACE} --parameters", 'p "" c (a) | ' + "-" * 10**6, "nested up to"),
    "model": ("predict FILE", '{"a":' + "[" * 10**6, "not a certune model"),
}


@pytest.mark.parametrize(("command", "content", "cause"), CASES.values(), ids=CASES)
def test_a_quick_refusal(tmp_path, command, content, cause):
    path = write(tmp_path / "input", content() if callable(content) else content)
    words = [path if word == "FILE" else word for word in command.split()]
    assert cause in refusal(*words, path, "--threads", 1, megabytes=700, cpu_seconds=10)


@pytest.mark.parametrize("megabytes", range(120, 300, 20))
def test_a_fit_under_a_cap_on_memory_ends(megabytes):
    done = run(
        "fit", SAMPLES / "libsvm/longer.txt", "--threads", 1, megabytes=megabytes, cpu_seconds=5
    )
    assert (done.returncode, done.stderr) in [(0, ""), (1, "certune: out of memory\n")]


def test_the_deepest_condition(tmp_path):
    def job(depth):
        path = write(tmp_path / "p", f'p "" c (a, b) | {"(" * depth}TRUE{")" * depth}')
        return (
            "race",
            SAMPLES / "setcover",
            "--parameters",
            path,
            "--record",
            ":memory:",
            "--command",
            "true {instance} {p}",
        )

    assert result(*job(49))["runs"] == 2
    assert "nested up to 49" in refusal(*job(50))


@pytest.mark.parametrize("number", ["1e98", "inf", "nan"])
def test_a_first_line_too_large_for_a_count(tmp_path, number):
    path = write(tmp_path / "a", f"{number} 1\n1 2\n")
    assert result("solve", "mwis", path, "--format", "edges")["mean"] == 2
    assert run("solve", "mwis", path).returncode == (0 if number == "1e98" else 1)
