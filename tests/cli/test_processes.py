import json
import os
import signal
import subprocess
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
from support import result, text, words


def test_forks_floods_and_standard_error_do_no_harm():
    script(f"sleep 92.2 & yes | head -c 3000000; yes 0 | head -c 300000 >&2; {COST}; echo 0 >&2")
    assert result(*arguments("--runs", 9))["outcomes"]["done"] == 9
    assert not alive()


def test_time_is_cpu_time_and_hopeless_runs_are_cut_short():
    script(
        "case $1 in 1) sleep 0.1;; 2) while :; do :; done;; 3) head -c 30000000 /dev/zero | sha256sum;; esac"
    )
    answer = result(*arguments("--measure", "time", "--cutoff", 20, "--runs", 12))
    assert answer["parameters"] == {"x": "1"}
    assert answer["mean"] < 0.05
    assert (answer["candidates"][2]["runs"], answer["outcomes"]["timed_out"]) == (1, 0)
    assert answer["outcomes"]["cut"] >= 1


def test_an_interrupt_leaves_no_child_and_gives_an_answer():
    script(
        f"[ $(cat log | wc -l) -ge 20 ] && touch stuck && {{ sleep 93.3 & sleep 93.3; }}; {LOGGED}"
    )
    with subprocess.Popen(words(*arguments("--json")), stdout=subprocess.PIPE) as process:
        wait_until(alive)
        process.send_signal(signal.SIGINT)
        answer = json.load(process.stdout)
    assert (answer["limit"], answer["winner"]) == ("interrupt", "2")
    assert not alive()


ESCAPES = "setsid sleep 94 & timeout 95 sleep 95 & (setsid sh -c 'sleep 96 & sleep 96' &)"


@pytest.mark.parametrize("ending", ["sleep 0.05", "sleep 97"])
def test_no_descendant_outlives_its_run(ending):
    script(f'{ESCAPES}; [ "$1" = 1 ] && {ending}; {COST}')
    assert result(*arguments("--cutoff", 1, "--runs", 3))["runs"] == 3
    assert not alive()


@pytest.mark.parametrize("kill", [os.kill, os.killpg])
def test_no_descendant_outlives_a_killed_race(kill):
    script(f"{ESCAPES}; sleep 97")
    with subprocess.Popen(words(*arguments("--threads", 1)), process_group=0) as process:
        wait_until(lambda: len(alive()) == 5)
        kill(process.pid, signal.SIGKILL)
    wait_until(lambda: not alive())


@pytest.mark.parametrize(
    "wrapper",
    [
        "({}; echo) | cat",
        "( ({}; echo) & ) | cat",
        "( ({}; touch ready; sleep 98) & ); until [ -e ready ]; do sleep 0.05; done",
    ],
    ids=["reaped", "orphaned", "left running"],
)
def test_the_time_of_all_descendants_counts(wrapper):
    script(wrapper.format(burn(0.2)))
    assert result(*arguments("--measure", "time", "--runs", 1, values="1"))["mean"] >= 0.2


def test_a_wrapper_is_cut_by_the_time_of_its_solver():
    script(f'[ "$1" = 2 ] || {{ {burn(0.7)}; touch finished; }}')
    answer = result(*arguments("--measure", "time", "--cutoff", 0.4, "--runs", 2, values="1,2"))
    assert (answer["winner"], answer["outcomes"]["timed_out"]) == ("2", 1)
    assert not Path("finished").exists()


def test_a_target_does_not_inherit_the_place_of_an_mpi_rank(monkeypatch):
    launcher = {"OMPI_COMM_WORLD_SIZE": "1", "PMIX_RANK": "0", "PMI_FD": "9", "OMPI_MCA_ess": "pmi"}
    for name, value in {**launcher, "OMPI_MCA_btl": "self"}.items():
        monkeypatch.setenv(name, value)
    script("env > seen; echo 1")
    text(*arguments("--runs", 1, values="1"))
    seen = {line.split("=")[0] for line in Path("seen").read_text().splitlines()}
    assert "OMPI_MCA_btl" in seen
    assert not seen & set(launcher)
