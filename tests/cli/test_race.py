import json
import random
import shlex
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import BUILD, DATA, ROOT, every_saving, needs_data, refusal, result, text, words, write


@pytest.fixture(autouse=True)
def _in_a_folder_with_instances(tmp_path, monkeypatch):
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


def alive(marker):
    listing = [path.read_bytes() for path in Path("/proc").glob("[0-9]*/cmdline") if path.exists()]
    return [line for line in listing if line == b"sleep\0%s\0" % marker.encode()]


def test_the_answer_says_how_many_instances_the_winner_saw():
    script(COST)
    answer = result(*arguments())
    assert (answer["switches"], answer["parameters"], answer["mean"]) == ("--x=1", {"x": "1"}, 18.5)
    assert (answer["instances"], answer["available"], answer["runs"]) == (18, 18, 54)
    assert answer["certificate"]["low"] < 2 / 3 < answer["certificate"]["high"]
    assert "It saw 3 of the 18 instances" in text(*arguments("--runs", 9))


def test_threads_do_not_change_the_result():
    script(COST)
    flags = ["--runs", 70, "--record", ":memory:", "--threads"]
    assert result(*arguments(*flags, 1, values="1:9:1")) == result(
        *arguments(*flags, 4, values="1:9:1")
    )


def test_pure_noise_is_not_separated():
    script("od -An -N2 -tu2 /dev/urandom")
    assert "It is not separated" in text(*arguments("--cost-range", "0:65535"))


@pytest.mark.parametrize(
    "trouble",
    [
        "echo 0; exit 3",
        "echo 0; kill -SEGV $$",
        "echo nan",
        "echo -inf",
        "echo done",
        "sleep 91.1",
        "yes 0",
    ],
)
def test_a_failure_never_scores_best(trouble):
    script(f'if [ "$1" = 1 ]; then {trouble}; exit; fi; {COST}')
    answer = result(*arguments("--cutoff", "300ms", "--runs", 12, "--threads", 4))
    assert answer["parameters"] == {"x": "2"}
    assert answer["candidates"][1]["failures"] == answer["candidates"][1]["runs"] > 0
    assert not alive("91.1")


def test_there_is_no_winner_if_every_run_fails():
    script("echo 'no licence' >&2; exit 1")
    message = refusal(*arguments())
    assert "there is no winner" in message
    assert "no licence" in message
    assert "cannot run ./missing" in refusal(*arguments("--command", "./missing {x} {instance}"))


def test_forks_floods_and_standard_error_do_no_harm():
    script(f"sleep 92.2 & yes | head -c 3000000; yes 0 | head -c 300000 >&2; {COST}; echo 0 >&2")
    assert result(*arguments("--runs", 9))["outcomes"]["done"] == 9
    assert not alive("92.2")


def test_values_and_paths_stay_one_word():
    write(Path("-odd; $(touch hacked) 'name'.txt"), "1\n")
    script('[ $# = 2 ] && [ -f "$2" ] && echo ${#1}')
    write(Path("list.csv"), 'name,x\nlong,"a b; touch hacked"\nshort,$(id)\n')
    flags = [
        "--candidates",
        "list.csv",
        "--command",
        "./target {switches} {instance}",
        "--measure=output",
    ]
    answer = result("race", *flags, "--", *Path().glob("-odd*"))
    assert (answer["winner"], shlex.split(answer["switches"])) == ("short", ["--x=$(id)"])
    assert not Path("hacked").exists()


def test_one_instance_is_enough_and_more_seeds_are_no_more_instances():
    script("echo $(( $1 * 100 + $3 % 10 ))")
    flags = [
        "--over",
        "x=2,1",
        "--command",
        "./target {x} {instance} {seed}",
        "--measure",
        "output",
    ]
    answer = result("race", "my instances/0.txt", *flags, "--runs", 200)
    assert (answer["winner"], answer["instances"], answer["runs"]) == ("2", 1, 200)
    assert (answer["separated"], answer["beats_default"]) == (False, False)


def test_time_is_cpu_time_and_hopeless_runs_are_cut_short():
    script(
        "case $1 in 1) sleep 0.1;; 2) while :; do :; done;; 3) head -c 30000000 /dev/zero | sha256sum;; esac"
    )
    answer = result(*arguments("--measure", "time", "--cutoff", 20, "--runs", 12))
    assert answer["parameters"] == {"x": "1"}
    assert answer["mean"] < 0.05
    assert (answer["candidates"][2]["runs"], answer["outcomes"]["timed_out"]) == (1, 0)
    assert answer["outcomes"]["cut"] >= 1


def test_a_race_resumes_after_kills_and_repeats_nothing():
    script(f"sleep 0.02; {LOGGED}")
    pauses, kills = random.Random(1), 6
    for _ in range(kills):
        with subprocess.Popen(
            words(*arguments("--threads", 1)), stdout=subprocess.DEVNULL
        ) as process:
            time.sleep(pauses.uniform(0, 0.25))
            process.kill()
    resumed = result(*arguments())
    assert 54 <= len(Path("log").read_text().splitlines()) <= 54 + kills  # one in flight at each
    fresh = result(*arguments("--record", "fresh.db"))
    assert [resumed[key] for key in ("winner", "certificate")] == [
        fresh["winner"],
        fresh["certificate"],
    ]
    Path("log").unlink()
    assert "54 runs were taken from the record" in text(*arguments())
    assert not Path("log").exists()


def test_changed_inputs_are_noticed():
    script(LOGGED)
    flags = arguments("--record", "runs.db")
    text(*flags)
    write(Path("my instances/3.txt"), "49\n")
    answer = result(*flags)
    assert (answer["mean"], len(Path("log").read_text().splitlines())) == (20.5, 57)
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


def test_an_interrupt_leaves_no_child_and_gives_an_answer():
    script(
        f"[ $(cat log | wc -l) -ge 20 ] && touch stuck && {{ sleep 93.3 & sleep 93.3; }}; {LOGGED}"
    )
    with subprocess.Popen(words(*arguments("--json")), stdout=subprocess.PIPE) as process:
        while not alive("93.3"):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        answer = json.load(process.stdout)
    assert (answer["limit"], answer["winner"]) == ("interrupt", "2")
    time.sleep(0.1)
    assert not alive("93.3")


def test_a_budget_ends_the_race():
    script(f"sleep 0.1; {COST}")
    answer = result(*arguments("--budget", "1s", "--threads", 1))
    assert (answer["limit"], answer["winner"]) == ("time", "2")
    assert answer["runs"] <= 10


PARAMETERS = """# name switch type domain
kind   "--"        c     (ant, "big bee", cat) # a comment
rate   "--rate "   r,log (1e-5, 1e-3)
size   "--size="   i     (1, 9)   | kind %in% c("ant", "cat") & rate > 0
depth  "-d"        o     (1, 2)   | size > 4

[forbidden]
kind == "cat" & size < 5
[global]
digits = 2
"""


def scenario(extra=""):
    write(Path("study/parameters.txt"), PARAMETERS)
    write(Path("study/first.txt"), "kind rate size depth\n1 ant 1e-5 3 NA\n")
    write(Path("study/work/.keep"), "")
    runner = 'echo "$@" >> calls; case "$*" in *--size=9*) echo Inf;; *) echo $(( $1 % 7 + 1 )) 0.5;; esac'
    script(runner, "study/target-runner")
    settings = (
        'execDir = "./work"\ntrainInstancesDir <- "../my instances" # ours\nmaxExperiments = 400\n'
    )
    settings += 'configurationsFile = "first.txt"\nfirstTest = 5\nlogFile = ""\n'
    return write(Path("study/scenario.txt"), settings + extra)


def test_an_irace_scenario_runs_unchanged():
    answer = result("race", "--scenario", scenario('testInstancesDir = "../my instances"\n'))
    assert "not honoured: firstTest, logFile" in answer["notes"][0]
    assert (answer["winner"], answer["test"]["wins"]) == ("7", 18)
    assert answer["candidates"][0]["switches"] == "--ant --rate 1e-5 --size=3"
    seeds = {}
    for call in Path("study/work/calls").read_text().replace("my instances", "_").splitlines():
        _, _, seed, instance, *switches = call.split()
        assert seeds.setdefault(seed, instance) == instance
        assert 1e-5 <= float(switches[switches.index("--rate") + 1]) <= 1e-3
        size = next((int(word[7:]) for word in switches if word.startswith("--size=")), None)
        assert (size is None) == (switches[:2] == ["--big", "bee"])
        assert switches[-1].startswith("-d") == ((size or 0) > 4)
        assert not (switches[0] == "--cat" and size < 5)
    assert all(c["runs"] == 1 for c in answer["candidates"] if "--size=9" in c["switches"])


def test_capping_passes_the_bound_and_max_time_is_kept():
    answer = result("race", "--scenario", scenario("boundMax = 50\nmaxTime = 40\n"))
    assert Path("study/work/calls").read_text().split(".txt ")[1].startswith("50 --ant")
    assert (answer["certificate"]["score"], answer["runs"] <= 80) == ("cost", True)


@pytest.mark.parametrize("nothing", ['""', "", "NA"])
def test_a_number_left_empty_is_not_set(nothing):
    answer = result("race", "--scenario", scenario(f"maxTime = {nothing}\n"))
    assert answer["runs"] == result("race", "--scenario", scenario())["runs"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('a "-a" r (0, 1) | nchar(kind) > 1', ":2: cannot follow the expression at 'nchar"),
        ('a "-a" r (0, "size")', ":2: the domain of 'a' must be two plain numbers"),
        ('a "-a" r,log (0, 1)', "above 0 for log"),
        ('a "-a" x (0, 1)', ":2: expected the type"),
        ('a "-a" i (0, 1) | a > 0', "in a circle"),
        ('a "-a" c (x, y', "never closed"),
    ],
)
def test_damaged_parameters(line, message):
    write(Path("p.txt"), f'kind "" c (x, y)\n{line}\n')
    flags = ["--parameters", "p.txt", "--command", "true {switches} {instance}"]
    assert message in refusal("race", "my instances", *flags)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("true {x}", "needs {instance}"),
        ("true {x} {instance} {y}", "{y}"),
        ("true {x} {instance} | tail", "without a shell"),
        ("true '{x}", "never closed"),
    ],
)
def test_a_bad_command(command, message):
    assert message in refusal(*arguments("--command", command), status=2)


COSTS = [(f"i{i}", 8 + i % 3, 2.5 + i % 2, 5) for i in range(200)]
WIDE = "instance,old,new,other\n" + "".join("{},{},{},{}\n".format(*row) for row in COSTS)
LONG = [
    f"{row[0]},{name},{cost}"
    for row in COSTS
    for name, cost in zip(("old", "new", "other"), row[1:], strict=True)
]
ARFF = "@RELATION r\n@ATTRIBUTE instance_id STRING\n@ATTRIBUTE algorithm STRING\n@ATTRIBUTE runtime NUMERIC\n"


@every_saving
@pytest.mark.parametrize(
    "table",
    [
        "Results\n" + WIDE.replace(",", ";").replace(".", ","),
        "\n".join(["Instance,Configuration,Cost", *LONG, *LONG, ""]),
        ARFF + "@ATTRIBUTE runstatus {ok}\n@DATA\n" + "".join(f"{row},ok\n" for row in LONG),
    ],
    ids=["wide", "long", "arff"],
)
def test_tables(table, save):
    expected = result("race", "--table", write(Path("clean"), WIDE), "--cutoff", 12)
    assert result("race", "--table", write(Path("table"), save(table)), "--cutoff", 12) == expected
    assert (expected["winner"], expected["separated"], expected["certificate"]["regret"]) == (
        "new",
        True,
        0,
    )
    assert expected["certificate"]["low"] < 3 < expected["certificate"]["high"]


def test_a_table_with_a_budget_stops_when_the_winner_is_proved():
    answer = result(
        "race", "--table", write(Path("t"), WIDE), "--cost-range", "0:12", "--runs", 600
    )
    assert (answer["limit"], answer["beats_default"]) == ("proved", True)
    assert answer["runs"] < 200
    assert result("race", "--table", "t", "--maximise")["winner"] == "old"
    assert "outside the stated range" in refusal("race", "--table", "t", "--cost-range", "0:9")
    assert "'new' has no cost on 'b'" in refusal(
        "race", "--table", write(Path("t"), "instance,config,cost\na,old,1\na,new,1\nb,old,1\n")
    )


def race_minisat(folder):
    example = ROOT / "examples/minisat"
    flags = ["--parameters", example / "parameters.txt", "--candidates", example / "default.txt"]
    flags += ["--command", "minisat -verb=0 {switches} {instance}", "--ok-exit", "10,20"]
    answer = result("race", folder, *flags, "--cutoff", 2, "--runs", 200)
    assert answer["outcomes"]["crashed"] == 0
    assert answer["instances"] >= 15
    assert "-var-decay=" in answer["switches"]


def test_a_real_solver():
    subprocess.run(
        [sys.executable, ROOT / "examples/minisat/make_formulas.py", "sat", "40", "120"], check=True
    )
    race_minisat("sat")


@needs_data
@pytest.mark.parametrize("name", ["flat200-479", "uf150-645"])
def test_a_real_solver_on_real_formulas(name):
    subprocess.run(["tar", "xf", DATA / f"cnf/{name}.tar.xz", "--one-top-level=sat"], check=True)
    # SATLIB's closing "%" and "0" are no DIMACS, and minisat refuses them.
    for path in Path("sat").rglob("*.cnf"):
        content = path.read_text().split("\n%")[0] + "\n"
        path.unlink()
        path.write_text(content)
    race_minisat("sat")


@needs_data
@pytest.mark.parametrize(
    ("name", "goal"),
    [("ASP-POTASSCO", "minimise"), ("MIP-2016", "minimise"), ("OPENML-WEKA-2017", "maximise")],
)
def test_aslib(name, goal):
    answer = result("race", "--table", DATA / "runs/aslib" / name / "algorithm_runs.arff")
    means = [candidate["mean"] for candidate in answer["candidates"]]
    assert (answer["goal"], answer["mean"]) == (goal, (max if goal == "maximise" else min)(means))


def test_exact_tuning_of_a_program():
    for i, part in enumerate((ROOT / "examples/bookings.txt").read_text().split("\n\n")):
        write(Path(f"days/{i}"), part)
    command = (
        shlex.join([sys.executable, "-S", str(ROOT / "examples/bookings.py")])
        + " {theta} {instance}"
    )
    in_c = result("tune", BUILD / "tests/libbookings.so", "days")
    answer = result("tune", "exec", "days", "--command", command, "--maximise")
    assert (answer["pieces"], answer["best"]) == (in_c["pieces"], in_c["best"])
    for body, message in [
        ("echo 1 0", "a greater θ"),
        ("echo $$ inf", "is random"),
        ("exit 4", "exit status 4"),
    ]:
        script(body)
        assert message in refusal(
            "tune", "exec", "days", "--command", "./target {theta} {instance}"
        )


def test_a_wide_table_with_trailing_separators():
    table = write(Path("costs.csv"), "instance,old,new,\na,3,1,\nb,5,2,\n")
    answer = result("race", "--table", table)
    assert (answer["winner"], answer["mean"]) == ("new", 1.5)


def test_a_parameter_whose_name_is_not_utf8_gives_valid_json(tmp_path):
    listed = write(tmp_path / "listed.csv", "name,größe\nsmall,1\n".encode("cp1252"))
    job = ["race", listed, "--candidates", listed, "--command", "true {instance} {switches}"]
    assert result(*job, "--record", ":memory:")["parameters"] == {"gr\\xf6\\xdfe": "1"}
