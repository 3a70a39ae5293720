import signal
import subprocess
from pathlib import Path

import pytest
from racing import (
    in_a_folder_with_instances,  # noqa: F401
    script,
    wait_until,
)
from support import SAMPLES, every_saving, refusal, result, text, words, write

SPACE = 'x "" i (0, 1000)\ny "" i (0, 1000)\nidle "" c (a, b, c)\n'
BOWL = 'echo $(( (10000 + ($1 - 700) * ($1 - 700) + ($2 - 300) * ($2 - 300) / 4) * $(cat "$4") ))'


def search(*flags, space=SPACE, default="x y idle\n100 900 a\n", runs=120):
    command = ["--command", "./target {switches} {instance}", "--measure", "output"]
    listed = ["--candidates", write(Path("default.txt"), default)] if default else []
    space = write(Path("space.txt"), space)
    return [
        "race",
        "my instances",
        "--parameters",
        space,
        *listed,
        *command,
        "--runs",
        runs,
        *flags,
    ]


def test_it_finds_the_bottom_and_says_what_mattered():
    script(BOWL)
    for i in range(18, 60):
        write(Path(f"my instances/{i}.txt"), f"{i + 10}\n")
    answer = result(*search())
    found, account = answer["recommended"]["parameters"], answer["search"]
    assert abs(int(found["x"]) - 700) < 40
    assert abs(int(found["y"]) - 300) < 80
    assert (answer["verdict"]["status"], answer["verdict"]["held_out"]) == ("proved", 20)
    assert (answer["runs"], answer["certificate"]) == (120, None)
    assert [one["name"] for one in account["importance"]] == ["x", "y", "idle"]
    assert [one["name"] for one in account["fewest_changes"]["changes"]] == ["x", "y"]
    assert account["progress"][-1]["mean"] < account["progress"][0]["mean"] / 10
    said = text(*search("--record", answer["record"]))
    assert said.startswith("Use the configuration")
    assert len(said.splitlines()) <= 24


def test_count_keeps_plain_draws():
    script(BOWL)
    answer = result(*search("--count", 4))
    assert (len(answer["candidates"]), "search" in answer) == (4, False)


def test_threads_and_kills_change_nothing():
    script(f"echo >> log; [ -e stall ] && [ $(wc -l < log) = 50 ] && sleep 99; {BOWL}")
    Path("stall").touch()
    with subprocess.Popen(words(*search("--threads", 1)), stdout=subprocess.DEVNULL) as process:
        wait_until(lambda: Path("log").exists() and len(Path("log").read_text()) == 50)
        process.send_signal(signal.SIGKILL)
    resumed = result(*search("--threads", 1))
    assert len(Path("log").read_text()) == 120 + 1 + 4  # the one in flight, and the check
    unbroken = result(*search("--threads", 4, "--record", ":memory:"))
    for answer in (resumed, unbroken):
        del answer["record"]
    assert "49 runs were taken" in resumed.pop("notes")[1]
    assert resumed == unbroken


def test_what_did_worse_on_held_out_instances_is_not_recommended():
    script(f'[ $(cat "$4") -gt 99 ] && echo $(( 1000 + $1 )) || {BOWL}')
    for i in range(6):
        write(Path(f"fresh/{i}"), f"{100 + i}\n")
    answer = result(*search("--test", "fresh", runs=60))
    assert (answer["verdict"]["status"], answer["switches"]) == ("keep_default", "100 900 a")
    assert answer["search"]["best"]["switches"] != "100 900 a"


def test_slow_runs_are_cut_short():
    script("[ $1 -gt 500 ] && while :; do :; done; true")
    flags = search("--measure", "time", "--cutoff", 60, "--holdout", 0, "--threads", 2, runs=24)
    answer = result(*flags)
    assert answer["outcomes"]["cut"] > 0 == answer["outcomes"]["timed_out"]
    assert int(answer["parameters"]["x"]) <= 500


def test_a_broken_target_ends_the_search():
    script("echo 'no licence' >&2; exit 1")
    assert "no licence" in refusal(*search(runs=5000))


OLD_PCS = """kind {ant, bee, cat} [ant]
rate [0.001, 1] [0.1]l # a comment
local:size [1, 9] [3]i
depth {low, mid, high} [mid]
Conditionals:
local:size | kind in {ant, cat}
local:size | rate > 0.01
depth | local:size > 2 || kind == bee
Forbidden:
{kind=cat, depth=high}
"""


def calls_with(space):
    script('echo "$@" >> log; echo "$@" | cksum | cut -c1-4')
    write(Path("log"), "")
    result(*search("--threads", 1, space=space, default=None, runs=50))
    lines = Path("log").read_text().replace(" my instances/", " --i=").splitlines()
    return [dict(word[2:].split("=") for word in line.split()) for line in lines]


@pytest.mark.parametrize(
    "space", [OLD_PCS, (SAMPLES / "settings/space.pcs").read_text()], ids=["old", "new"]
)
def test_a_pcs_file_is_honoured(space):
    calls = calls_with(space)
    assert list(calls[0].values())[:4] == ["ant", "0.1", "3", "mid"]
    for call in calls:
        assert ("local:size" in call) == (call["kind"] != "bee" and float(call["rate"]) > 0.01)
        assert ("depth" in call) == (int(call.get("local:size", 0)) > 2 or call["kind"] == "bee")
        assert (call["kind"], call.get("depth")) != ("cat", "high")


@every_saving
def test_a_pcs_file_as_people_save_it(save):
    script("echo 1")
    space = save(f"depth2 ordinal {{low, mid, high}} [high]\n{OLD_PCS}rate | depth2 > mid\n")
    answer = result(*search("--count", 1, space=space, default=None, runs=1))
    assert answer["switches"] == "--depth2=high --kind=ant --rate=0.1 --local:size=3 --depth=mid"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("b [0, 1] [2]", ":2: the default '2' is outside"),
        ("b [0, 1] [0.5]l", "above 0 for log"),
        ("b [0, 1]", "expected the default"),
        ("b float [0, 1] [0]", "expected the type"),
        ("a | c == 1", "no parameter 'c'"),
        ("{a=z}", "'z' is no value of 'a'"),
        ("{a=x}", "defaults of the parameters are a forbidden"),
    ],
)
def test_a_damaged_pcs_file(line, message):
    assert message in refusal(*search(space=f"a {{x, y}} [x]\n{line}\n", default=None))


def plain(*flags):
    return ["race", "my instances/0.txt", "--over", "x=2,1", *flags]


@pytest.mark.parametrize("pattern", [r"^c conflicts\s*: (\d+)", "c conflicts", r"s *: ([\d.]+) "])
def test_a_cost_is_read_from_the_middle_of_the_output(pattern):
    script('echo "c conflicts : 9 (1)"; echo "c conflicts : ${1}7 (3 /sec)"; seq 30000')
    answer = result(*plain("--command", "./target {x} {instance}", "--cost-pattern", pattern))
    assert [one["mean"] for one in answer["candidates"]] == [27, 17]


@pytest.mark.parametrize(
    ("pattern", "status", "message"),
    [("(", 2, "no extended"), (r".*?(\d+)", 2, "*?"), ("cost", 1, "gave no cost")],
)
def test_a_pattern_that_gives_no_cost(pattern, status, message):
    script("echo cost 1,234")
    flags = plain("--command", "./target {x} {instance}", "--cost-pattern", pattern)
    assert message in refusal(*flags, status=status)


def test_a_run_that_failed_by_accident_is_repeated():
    script("[ -e tried$1 ] && echo $1; touch tried$1")
    flags = plain("--command", "./target {x} {instance}", "--measure=output", "--retries", 1)
    assert result(*flags)["outcomes"]["done"] == 2


@pytest.mark.parametrize(
    ("body", "advice"),
    [("exit 10", "10"), ("exit ${1}0", "10,20"), ("exit 127", None), ("kill -9 $$", None)],
)
def test_an_exit_status_that_every_run_has_is_suggested(body, advice):
    script(body)
    said = refusal(*plain("--command", "./target {x} {instance}"))
    assert f"give --ok-exit {advice};" in said if advice else "--ok-exit" not in said


def test_a_budget_that_ends_within_a_run_leaves_the_answer_so_far():
    script(f"echo >> log; [ $(wc -l < log) -gt 40 ] && sleep 90; {BOWL}")
    answer = result(*search("--budget", "3s", "--holdout", 0, "--threads", 1))
    assert (answer["limit"], answer["runs"]) == ("time", 40)
    assert answer["recommended"]["switches"] != "100 900 a"
