import subprocess
from pathlib import Path

import pytest
from racing import (
    COST,
    arguments,
    in_a_folder_with_instances,  # noqa: F401
    script,
)
from support import BUILD, result, text, write


def test_the_text_opens_with_the_verdict_and_fits_a_terminal():
    script(COST)
    said = text(*arguments(values="9:30:1"), "--maximise")
    assert said.startswith("Use the configuration 22. It gains at least")
    assert len(said.splitlines()) <= 24
    assert "Guarantee" in text(*arguments("--verbose"))


def test_without_held_out_instances_nothing_is_proved():
    script(COST)
    answer = result(*arguments("--holdout", 0))
    assert (answer["verdict"]["status"], answer["recommended"]["switches"]) == ("unproved", "--x=1")
    assert answer["verdict"]["obstacle"] == "no instance was held out"


@pytest.mark.parametrize(("copies", "status"), [(False, "proved"), (True, "unproved")])
def test_test_instances_are_held_out_unless_they_are_copies(copies, status):
    script(COST)
    for i in range(18):
        write(Path(f"fresh/{i}"), f"{10 + i if copies and i else 100 + i}\n")
    verdict = result(*arguments("--test", "fresh"))["verdict"]
    assert (verdict["status"], verdict["held_out"]) == (status, 1 if copies else 18)


def test_a_choice_that_loses_on_the_test_instances_is_not_recommended():
    script('n=$(cat "$2"); echo $(( n < 99 ? $1 : 9 - $1 ))')
    for i in range(5):
        write(Path(f"fresh/{i}"), f"{100 + i}\n")
    answer = result(*arguments("--test", "fresh"))
    assert (answer["winner"], answer["recommended"]["name"]) == ("2", "1")
    assert answer["verdict"]["status"] == "keep_default"


def test_a_clock_that_cuts_the_held_out_runs_leaves_no_proof():
    script(f'grep -q 117 "$2" && sleep 99; {COST}')
    for i in range(18):
        write(Path(f"fresh/{i}"), f"{100 + i}\n")
    verdict = result(*arguments("--test", "fresh", "--budget", "2s", "--runs", 6))["verdict"]
    assert verdict["gain_at_least"] is None
    assert verdict["obstacle"] == "the held-out runs were not finished"


def test_a_table_is_judged_on_rows_that_did_not_choose():
    rows = "".join(f"i{i},{10 + i % 7},{8 + i % 5},20\n" for i in range(300))
    answer = result("race", "--table", write(Path("t.csv"), "instance,old,new,bad\n" + rows))
    assert (answer["recommended"]["name"], answer["verdict"]["held_out"]) == ("new", 200)
    assert 2 < answer["verdict"]["gain_at_least"] < 3


def test_the_example_in_c():
    shown = subprocess.check_output([BUILD / "tests/race_from_c"], text=True)
    assert shown.startswith("thirds won; thirds saves at least")
