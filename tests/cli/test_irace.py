from pathlib import Path

import pytest
from racing import (
    in_a_folder_with_instances,  # noqa: F401
    script,
)
from support import every_saving, refusal, result, write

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
    for i in range(18):
        write(Path(f"fresh/{i}"), f"{i + 50}\n")
    answer = result("race", "--scenario", scenario('testInstancesDir = "../fresh"\n'))
    assert "not honoured: firstTest, logFile" in answer["notes"][0]
    assert (int(answer["winner"]) % 7, answer["test"]["wins"]) == (0, 18)
    assert answer["candidates"][0]["switches"] == "--ant --rate 0.00001 --size=3"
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
    answer = result("race", "--scenario", scenario("boundMax = 50\nmaxTime = 40\n"), "--count", 8)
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
        ('a "-a" r (0, "size")', ":2: cannot follow the expression at 'size"),
        ('a "-a" r (0, "a")', "in a circle"),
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


def study(
    settings="",
    runner="echo 1",
    parameters='x "-x " c (1, 2)\n',
    listed="x\n1\n2\n",
    instances="one\n",
):
    """The runner logs its words, each in brackets."""
    write(Path("parameters.txt"), parameters)
    write(Path("listed.txt"), listed)
    write(Path("list.txt"), instances)
    script(f"printf '[%s]' \"$@\" >> calls; echo >> calls; {runner}", "target-runner")
    usual = (
        'trainInstancesFile = "list.txt"\nconfigurationsFile = "listed.txt"\ndeterministic = 1\n'
    )
    return ["race", "--scenario", write(Path("scenario.txt"), usual + settings + "\n")]


def calls():
    """The words after the seed."""
    return [line[1:-1].split("][")[3:] for line in Path("calls").read_text().splitlines()]


@pytest.mark.parametrize(
    "settings", ["capping = 0\nmaxTime = 900", "", "maxTime = 900\nelitist = FALSE"]
)
def test_without_capping_the_bound_is_passed_and_a_cost_above_it_is_a_cost(settings):
    answer = result(*study(f"boundMax = 5\n{settings}", "echo $(( 100 - $7 )) 1"))
    assert (answer["winner"], answer["mean"], answer["outcomes"]["timed_out"]) == ("2", 98, 0)
    assert calls() == [["one", "5", "-x", "1"], ["one", "5", "-x", "2"]]


@pytest.mark.parametrize("digits", [0, 2])
def test_a_capped_bound_is_rounded(digits):
    settings = f"boundMax = 100000\ncapping = 1\nboundDigits = {digits}"
    result(*study(settings, "echo 1.23456789 1", instances="a\nb\nc\n"))
    bounds = {call[1] for call in calls()}
    assert "100000" in bounds
    assert max(len(bound.partition(".")[2]) for bound in bounds) == digits
    assert len(bounds) > 1


def test_a_time_out_costs_bound_par_times_the_bound():
    runner = "case $4$7 in a1) echo 10;; ?1) echo 1;; *) echo 7;; esac"
    flags = study(
        "boundMax = 10\ncapping = 1\nboundPar = 10", runner, listed="x\n1\n", instances="a\nb\n"
    )
    assert result(*flags, "--count", 1)["mean"] == 50.5


@pytest.mark.parametrize(
    "key", ["targetEvaluator", "testInstancesDir", "forbiddenFile", "boundMax", "seed", "instances"]
)
def test_null_is_no_value(key):
    assert result(*study(f"{key} = NULL"))["runs"] == 2


def test_a_launcher_and_a_command_line():
    line = r"""targetCmdline = "-e {targetRunner} a b c 'two words' \"#\" -i={instance} """
    line += """-c{configurationID} {bound} {targetRunnerArgs}" # why"""
    flags = study(f'targetRunnerLauncher = "/bin/sh"\n{line}')
    Path("target-runner").chmod(0o644)
    result(*flags)
    assert calls()[1] == ["two words", "#", "-i=one", "-c2", "-x", "2"]
    assert result(*study('targetRunnerLauncher = "sh"'))["outcomes"]["done"] == 2


def test_an_evaluator_gives_the_costs_once_all_have_run():
    script(
        "[ $5$(($6 * $7)) = 22 ] && cat out-[12]-$2 | sort -n | tail -1 | xargs expr $(cat out-$1-$2) - || true",
        "judge",
    )
    flags = study(
        'targetEvaluator = "judge"',
        "echo $(( 9 - 3 * $6 )) > out-$1-$2; echo 0.5",
        instances="a\nb\nc\n",
    )
    answer = result(*flags)
    assert (answer["winner"], [c["mean"] for c in answer["candidates"]]) == ("2", [0, -3])
    assert result(*flags, "--record", answer["record"])["mean"] == -3


def test_retries_and_a_time_limit():
    runner = "[ $6 = 1 ] && sleep 99; [ -e tried ] && echo 1; touch tried"
    outcomes = result(*study("targetRunnerRetries = 1\ntargetRunnerTimeout = 2 / 4;", runner))[
        "outcomes"
    ]
    assert (outcomes["timed_out"], outcomes["done"]) == (1, 1)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("aclib = 1", ":4: aclib would change the costs"),
        ('batchmode = "slurm"', "batchmode would change"),
        ("repairConfiguration = function(x) x", "repairConfiguration would change"),
        ('instances = c("a")', "instances would change"),
        ('parametersFile = "p"', "'parametersFile' is no key"),
        ("targetRunner = function(a, b) 1", "R code is not run"),
        ("targetRunner = .mine", "R code is not run"),
        ("capping = 1", "needs boundMax"),
    ],
)
def test_a_key_that_cannot_be_honoured_is_refused(line, message):
    assert message in refusal(*study(line))


def test_no_folder_of_instances_is_assumed():
    write(Path("Instances/one"), "1\n")
    result(*study())
    assert calls()[0][0] == "one"
    assert "needs trainInstancesDir" in refusal(*study('trainInstancesFile = ""'), status=2)


@pytest.mark.parametrize("output", ["$6\\n$(( 9 - $6 ))", "starting\\n$6 1", "\\n $6\\t3 \\n"])
def test_cost_and_time_on_one_line_or_two(output):
    assert [c["mean"] for c in result(*study(runner=f'printf "{output}\\n"'))["candidates"]] == [
        1,
        2,
    ]


@every_saving
def test_values_reach_the_runner_as_irace_writes_them(save):
    parameters = """fast "" c ("", "--fast") # isn't required
name "--name " c ("'a b'", 'c d')
rate "--rate=" r (0, 1)
size "-n" i (1, 1e6)
open "--list '" c (p)
shut "" c ("q'")
"""
    listed = """fast name rate size # header
"" "'a b'" 1e-05 1e+05 # the default
# an old one
--fast "'c d'" 0.50 3.0
"""
    flags = study("", "echo 1", *map(save, (parameters, listed, 'one --t "1 2" # easy\n')))
    result(*flags, "--count", 2)
    # Some savings change the blank inside the quotes too.
    assert [[" ".join(word.split()) for word in call[3:]] for call in calls()] == [
        ["--name", "a b", "--rate=0.00001", "-n100000", "--list", "p q"],
        ["--fast", "--name", "c d", "--rate=0.5", "-n3", "--list", "p q"],
    ]
    assert [word.split() for word in calls()[0][:3]] == [["one"], ["--t"], ["1", "2"]]


# The choices of k for which R finds each condition true; n is 6, and idle is inactive.
CONDITIONS = {
    "k < 5": "10 2 1.0 1e+05",
    "as.numeric(k) < 5": "2 1.0",
    "k == 1": "",
    "k == 100000": "1e+05",
    "k %in% 1:5": "2 5",
    "k %in% c(2:3, 10)": "10 2",
    "as.numeric(k) %in% (3:1)": "2 1.0",
    "n %% as.integer(k) == 1": "5",
    "-n %% 4 == as.numeric(k)": "2",
    "abs(as.numeric(k) - n) <= 2^2 & is.na(idle)": "10 2 5",
    "!is.na(idle) | k > n": "",
    "!(idle %in% c(1)) & max(as.numeric(k), n) == 10": "10",
    "idle > 0 | round(as.numeric(k) / 2) == 2": "5",
}


@pytest.mark.parametrize("kind", "co")
@pytest.mark.parametrize("condition", CONDITIONS)
def test_conditions_are_evaluated_as_in_r(condition, kind):
    parameters = f'on "on" c (1) | {condition}\nk "" {kind} (10, 2, 5, 1.0, 1e+05)\n'
    parameters += 'n "" i (6, 6)\nidle "" i (1, 2) | n < 0\n'
    flags = [
        "--parameters",
        write(Path("p.txt"), parameters),
        "--command",
        "true {switches} {instance}",
    ]
    drawn = [c["switches"].split() for c in result("race", "p.txt", *flags)["candidates"]]
    assert len(drawn) == 5
    assert {switches[1] for switches in drawn if switches[0] == "on1"} == set(
        CONDITIONS[condition].split()
    )


def test_a_domain_that_depends_on_another_parameter():
    parameters = """best "" i (1, "min(ants, 9) / 2")
ants "" i (2, 5) | kind == "a"
kind "" c (a, b)
"""
    flags = study(parameters=parameters, listed="best ants kind\n2 4 a\n")
    drawn = {c["switches"] for c in result(*flags)["candidates"]}
    assert drawn == {
        "b",
        *(f"{best} {ants} a" for ants in range(2, 6) for best in range(1, ants // 2 + 1)),
    }
    assert "listed.txt:2: " in refusal(
        *study(parameters=parameters, listed="best ants kind\n3 4 a\n")
    )


@pytest.mark.parametrize("form", ["own", "./own", "{}/own"])
def test_a_runner_on_the_command_line_is_found_from_here(form):
    script("echo here > called; echo $1", "own")
    runner = form.format(Path.cwd())
    result("race", "--scenario", scenario(), "--target-runner", runner, "--count", 3)
    assert Path("study/work/called").exists()
    flags = ["--parameters", "study/parameters.txt", "--count", 3]
    result("race", "my instances", "--target-runner", runner, *flags)
    assert Path("called").exists()
