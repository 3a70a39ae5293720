import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from racing import (
    COST,
    alive,
    arguments,
    in_a_folder_with_instances,  # noqa: F401
    script,
)
from support import BUILD, DATA, ROOT, every_saving, needs_data, refusal, result, text, write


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
    assert not alive()


def test_there_is_no_winner_if_every_run_fails():
    script("echo 'no licence' >&2; exit 1")
    message = refusal(*arguments())
    assert "there is no winner" in message
    assert "no licence" in message
    assert "cannot run ./missing" in refusal(*arguments("--command", "./missing {x} {instance}"))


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


def test_a_budget_ends_the_race():
    script(f"sleep 0.1; {COST}")
    answer = result(*arguments("--budget", "1s", "--threads", 1))
    assert (answer["limit"], answer["winner"]) == ("time", "2")
    assert answer["runs"] <= 10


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


@pytest.mark.parametrize(
    ("name", "words"), [("y", ""), ("y", "{name}"), ("y", "${y} {{y}"), ("seed", "{seed}")]
)
def test_a_parameter_that_the_command_never_uses(name, words):
    flags = arguments("--over", f"{name}=1,2", "--command", "true {x} {instance} " + words)
    assert f"never uses the parameter '{name}'" in refusal(*flags, status=2)


def test_training_instances_are_left_out_of_the_test():
    script(COST)
    for name, content in {"copy": 10, "new": 100, "new again": 100}.items():
        write(Path("fresh", name), f"{content}\n")
    answer = result(*arguments("--test", "fresh"))
    test = answer["test"]
    assert (test["instances"], test["repeats"], test["winner"]["mean"]) == (1, 2, 100)
    assert "2 of the test instances are copies" in answer["notes"][-1]
    assert result(*arguments("--test", "my instances"))["test"] == {"instances": 0, "repeats": 18}


@pytest.mark.parametrize(
    "flag", ["--record=r.db", "--ok-exit=10", "--measure=time", "--count=3", "--cost-column=a"]
)
def test_an_option_that_would_be_ignored_is_refused(flag):
    table = ["race", "--table", write(Path("t.csv"), "instance,a,b\nx,1,2\n")]
    job = arguments() if "column" in flag else table
    assert f"{flag.split('=')[0]} would be ignored" in refusal(*job, flag, status=2)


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
        "\n".join(
            ["Instance,Configuration,Cost,Seed", *(f"{row},{k}" for k in "12" for row in LONG), ""]
        ),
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
    assert answer["verdict"]["held_out"] >= 13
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
