"""Plants seeded one-line changes in a copy of the checkout, and lists those that no test notices."""

import argparse
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# For each part: its sources, and the tests that are likeliest to notice a change, which go first.
PARTS = {
    "statistics": ("src/stats/*.c", "bound|certificate|tune|verdict"),
    "race": ("src/race/*.c", "rac(e|ing)|bound|search|record|processes"),
    "readers": (
        "src/families/*/read*.c src/data/rows/read*.c src/io/table.c",
        "edges|format|famil|fit|table|misread|shops|arrays|learning|package",
    ),
}
CHANGES = {
    " + ": " - ",
    " - ": " + ",
    " * ": " / ",
    " / ": " * ",
    " < ": " >= ",
    " > ": " <= ",
    " <= ": " > ",
    " >= ": " < ",
    " == ": " != ",
    " != ": " == ",
    " && ": " || ",
    " || ": " && ",
    " += ": " -= ",
    "fmin(": "fmax(",
    "fmax(": "fmin(",
    "CT_MIN(": "CT_MAX(",
    "CT_MAX(": "CT_MIN(",
    ".low": ".high",
    ".high": ".low",
}
NOT_CODE = re.compile(
    r'/\*.*?\*/|"(?:\\.|[^"\\])*"|^#[^\n]*|\bassert\([^;]*', re.DOTALL | re.MULTILINE
)
CLOCKED = re.compile("budget|clock|interrupt|kill|hopeless|slow|cut|hung|time")


def sites(patterns):
    for path in sorted(path for pattern in patterns.split() for path in ROOT.glob(pattern)):
        code = NOT_CODE.sub(lambda found: "_" * len(found[0]), path.read_text())
        for old in CHANGES:
            for found in re.finditer(re.escape(old) + (r"\b" if old[0] == "." else ""), code):
                yield path.relative_to(ROOT), found.start(), old


def succeeds(copy, *command, seconds=600):
    environment = os.environ | {"PYTHONPATH": "python"}
    environment["CERTUNE_LIBRARY"] = str(copy / "build/libcertune.so")
    # An endless loop is caught by its CPU time, which a busy machine does not stretch.
    limited = ["prlimit", f"--as={8 << 30}", f"--cpu={seconds}", *map(str, command)]
    with (
        open(copy / "last.log", "w") as log,
        subprocess.Popen(
            limited, cwd=copy, env=environment, start_new_session=True, stdout=log, stderr=log
        ) as run,
    ):
        try:
            return run.wait(10 * seconds) == 0
        except subprocess.TimeoutExpired:
            os.killpg(run.pid, signal.SIGKILL)
            return False


def passes_tests(copy, likely, near):
    """The quick tests go first, and the first failure ends it."""
    pytest = [sys.executable, "-m", "pytest", "-x", "-q", "-p", "no:cacheprovider"]
    pytest += ["-m", "not uninstrumented"]
    files = [
        *sorted(copy.glob("tests/cli/test_*.py")),
        *sorted(copy.glob("tests/python/test_*.py")),
    ]
    own = [file for file in files if re.search(likely, file.name)]
    ctest = ["ctest", "--test-dir", "build", "--stop-on-failure"]
    steps = [
        ([*pytest, "tests/cli/test_golden.py"], 20),
        (["cmake", "--build", "build"], 600),
        ([*ctest, "-R", likely], 40),
        ([*pytest, *own], 60),
    ]
    if not near:
        steps.append(([*pytest, *(file for file in files if file not in own)], 300))
        steps.append(([*ctest, "-E", likely], 90))
    return all(passes_once_in_two(copy, command, seconds) for command, seconds in steps)


def passes_once_in_two(copy, command, seconds):
    """A test that looks at the clock could fail for another reason than the change."""
    if succeeds(copy, *command, seconds=seconds):
        return True
    failed = re.findall(r"^FAILED (.*)", (copy / "last.log").read_text(errors="replace"), re.M)
    return any(map(CLOCKED.search, failed)) and succeeds(copy, *command, seconds=seconds)


def survives(copy, site, likely, near):
    """None if the change does not compile."""
    name, at, old = site
    path = copy / name
    source = path.read_text()
    path.write_text(source[:at] + CHANGES[old] + source[at + len(old) :])
    built = succeeds(copy, "cmake", "--build", "build", "--target", "certune")
    outcome = passes_tests(copy, likely, near) if built else None
    path.write_text(source)
    if outcome:
        line = source.count("\n", 0, at)
        change = f"{old.strip()} to {CHANGES[old].strip()}"
        print(f"{name}:{line + 1}: {change} in: {source.splitlines()[line].strip()}", flush=True)
    return outcome


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--near", action="store_true", help="run only each part's own tests")
    asked = parser.parse_args()
    source = random.Random(asked.seed)
    pools = [(list(sites(patterns)), likely) for patterns, likely in PARTS.values()]
    outcomes = []
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(
            ROOT, Path(folder, "copy"), ignore=shutil.ignore_patterns("build", ".*")
        )
        ready = succeeds(
            copy, "cmake", "--preset", "developer", "-DCMAKE_COMPILE_WARNING_AS_ERROR=OFF"
        )
        if not (
            ready
            and succeeds(copy, "cmake", "--build", "build", "-j")
            and all(passes_tests(copy, likely, True) for _, likely in pools)
        ):
            sys.exit(f"The tests fail with no change planted:\n{(copy / 'last.log').read_text()}")
        while len(outcomes) < asked.count:
            pool, likely = pools[len(outcomes) % len(pools)]
            outcome = survives(copy, pool.pop(source.randrange(len(pool))), likely, asked.near)
            if outcome is not None:
                outcomes.append(outcome)
                print(f"{outcomes.count(False)} of {len(outcomes)}", end="\r", file=sys.stderr)
    print(f"{outcomes.count(False)} of {len(outcomes)} changes were caught.")


if __name__ == "__main__":
    main()
