import random
import shutil
import signal
import sqlite3
import subprocess
import time
from pathlib import Path

import pytest
from racing import (
    COST,
    LOGGED,
    alive,
    arguments,
    burn,
    in_a_folder_with_instances,  # noqa: F401
    script,
    wait_until,
)
from support import ROOT, refusal, result, text, words, write


def test_a_race_resumes_after_kills():
    script(f"sleep 0.03; {LOGGED}")
    pauses, kills = random.Random(1), 6
    for _ in range(kills):
        with subprocess.Popen(
            words(*arguments("--threads", 1)), stdout=subprocess.DEVNULL
        ) as process:
            time.sleep(pauses.uniform(0, 0.25))
            process.kill()
    resumed = result(*arguments())
    # At each kill one run is in flight, and after it three are repeated.
    assert 54 <= len(Path("log").read_text().splitlines()) <= 54 + 4 * kills
    fresh = result(*arguments("--record", "fresh.db"))
    assert [resumed[key] for key in ("winner", "certificate")] == [
        fresh["winner"],
        fresh["certificate"],
    ]
    Path("log").unlink()
    assert "54 runs were taken from the record" in text(*arguments("--record", "fresh.db"))
    assert len(Path("log").read_text().splitlines()) == 3


def test_changed_inputs_are_noticed():
    script(LOGGED)
    flags = arguments("--record", "runs.db")
    text(*flags)
    write(Path("my instances/3.txt"), "49\n")
    answer = result(*flags)
    assert (answer["mean"], len(Path("log").read_text().splitlines())) == (20.5, 60)
    script(COST)
    assert "program, or a file that the command names, has changed" in refusal(*flags)
    sqlite3.connect("other.db").execute("CREATE TABLE precious (x)").connection.close()
    assert "no record of a race" in refusal(*arguments("--record", "other.db"))


def test_a_stored_record_opens():
    shutil.copy(ROOT / "tests/stored/race-1.db", "runs.db")
    # This is the program that the record was made with, but it would now fail if it were run.
    script(f"[ -e broken ] && exit 1; {COST}")
    Path("broken").touch()
    assert result(*arguments("--record", "runs.db", "--runs", 9))["outcomes"]["done"] == 9


def library(body):
    """The target reads it, and no word of the command names it."""
    script("[ -e stall ] && [ $(wc -l < log) -ge 12 ] && sleep 99; echo >> log; . ./library")
    write(Path("library"), body + "\n")


def stop_halfway(flags, how=signal.SIGKILL):
    write(Path("log"), "")
    Path("stall").touch()
    with subprocess.Popen(words(*flags, "--threads", 1), stdout=subprocess.DEVNULL) as process:
        wait_until(alive)
        process.send_signal(how)
    Path("stall").unlink()


CHANGES = [("echo $1", "echo $(( 9 - $1 ))", "1"), ("[ $1 != 1 ] && echo $1", "echo $1", "2")]


@pytest.mark.parametrize("finished", [True, False])
@pytest.mark.parametrize(("before", "after", "winner"), CHANGES, ids=["costs", "crash"])
def test_a_changed_target_is_not_judged_by_its_old_runs(before, after, winner, finished):
    library(before)
    if finished:
        text(*arguments())
    else:
        stop_halfway(arguments())
    library(after)
    answer = result(*arguments())
    assert [c["mean"] for c in answer["candidates"]] == ([6, 8, 7] if winner == "1" else [3, 1, 2])
    assert ("began afresh" in str(answer)) != finished
    assert "taken from the record" not in str(answer)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.parametrize("measure", ["output", "time"])
def test_an_unfinished_race_is_resumed_once_and_says_so(measure, how):
    library("echo $1")
    flags = arguments("--measure", measure)
    stop_halfway(flags, how)
    assert "resumed the unfinished race" in str(result(*flags)["notes"])
    assert "taken from the record" not in str(result(*flags))


def test_a_target_that_has_become_slower_is_noticed():
    library("true")
    flags = arguments("--measure", "time", "--runs", 15, values="1")
    stop_halfway(flags)
    library(f"[ $(wc -l < log) -le 15 ] && {burn(0.15)}; true")
    assert "began afresh" in str(result(*flags)["notes"])


def test_a_named_record_of_another_target_is_refused_and_kept():
    library("echo $1")
    flags = arguments("--record", "runs.db")
    text(*flags)
    library("echo 7")
    assert "no longer gives the results in runs.db" in refusal(*flags)
    library("echo $1")
    assert "54 runs were taken" in text(*flags)


@pytest.mark.parametrize(
    ("finished", "value", "runs"), [(True, 2, 18), (False, 2, 18), (False, 1, 8)]
)
def test_saved_curves_of_a_changed_program_are_not_reused(finished, value, runs):
    job = ["tune", "exec", "my instances", "--command", "./target {theta} {instance}", "--no-check"]
    library("echo 1 inf")
    if finished:
        text(*job, "--save", "saved")
    else:
        stop_halfway([*job, "--save", "saved"])
    library(f"echo {value} inf")
    write(Path("log"), "")
    answer = result(*job, "--save", "saved", "--threads", 1)
    assert len(Path("log").read_text()) == runs
    assert answer["best"] == result(*job)["best"] == result("merge", "saved")["best"]
