"""A folder of instances and a target, for the tests of `race`."""

import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from support import write


@pytest.fixture(autouse=True)
def in_a_folder_with_instances(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for i in range(18):
        write(tmp_path / f"my instances/{i}.txt", f"{i + 10}\n")


def script(body, name="target"):
    path = write(Path(name), f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def arguments(*flags, values="3,1,2"):
    command = ["--command", "./target {x} {instance}", "--measure", "output"]
    return ["race", "my instances", "--over", f"x={values}", *command, *flags]


COST = 'echo $(( $1 * $(cat "$2") ))'
LOGGED = f'echo "$1 $2" >> log; {COST}'


def alive():
    """The sleepers that were started in this test's folder."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "cwd").readlink() == Path.cwd() and (
                process / "comm"
            ).read_text() == "sleep\n":
                found.append(process.name)
    return found


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def burn(seconds):
    return f"{sys.executable} -Sc 'import time\nwhile time.process_time() < {seconds}: pass'"
