"""Tables of recorded costs, as people and ASlib write them."""

import shutil
from pathlib import Path

import pytest
from support import DATA, needs_data, refusal, result, text, write


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def race(rows, *flags, run=result):
    return run("race", "--table", write(Path("t.csv"), rows.replace(" / ", "\n") + "\n"), *flags)


def means(answer):
    return {candidate["name"]: candidate["mean"] for candidate in answer["candidates"]}


@pytest.mark.parametrize(
    "rows",
    [
        "instance,a,b / x,1,2 / x,3,1 / x,3,1 / y,2,3",
        "instance,a,b,seed / x,1,2,7 / x,3,1,7",
        "instance,solver,cost / x,a,1 / x,a,2",
    ],
)
def test_instances_that_share_a_name_are_refused(rows):
    assert "t.csv:3: a second run of 'a' on 'x'" in race(rows, run=refusal)


@pytest.mark.parametrize("column", ["seed", "Repetition", "run id"])
def test_repeats_are_one_instance(column):
    answer = race(f"instance,{column},a,b / x,1,1,2 / x,2,3,1 / y,1,4,3")
    assert (means(answer), answer["instances"]) == ({"a": 3, "b": 2.25}, 2)


def test_one_failed_repeat_costs_the_cutoff_once():
    answer = race("instance,seed,a,b / x,1,2,timeout / x,2,4,2", "--cutoff", 10)
    assert means(answer) == {"a": 3, "b": 6}


@pytest.mark.parametrize(
    ("column", "good", "bad"),
    [
        ("status", "ok", "timeout"),
        ("status", "OPTIMAL", "Time limit"),
        ("run status", "solved", "memout"),
        ("result", "SAT", "TIMEOUT"),
        ("answer", "unsat", "crash"),
        ("solved", "True", "False"),
        ("timed_out", "0", "1"),
    ],
)
@pytest.mark.parametrize("flags", [[], ["--cutoff", 60], ["--maximise"]], ids=str)
def test_a_failed_run_is_the_worst_whatever_its_cell_holds(column, good, bad, flags):
    cell = 50 if "--maximise" in flags else 0.1
    rows = f"instance,configuration,runtime,{column} / i,a,5,{good} / i,b,{cell},{bad}"
    answer = race(rows, *flags)
    assert (answer["winner"], answer["mean"], answer["candidates"][1]["failures"]) == ("a", 5, 1)


def test_an_unknown_status_is_refused():
    rows = "instance,configuration,runtime,status / i,a,5,ok / i,b,1,odd"
    assert "t.csv:3: the status 'odd'" in race(rows, run=refusal)


def test_bookkeeping_and_summaries_are_no_candidates():
    answer = race("id,instance,seed,a,b,Best,mean / 1,x,1,5,3,3,4 / 2,y,1,7,9,7,8")
    assert means(answer) == {"a": 6, "b": 6}
    assert answer["notes"] == [
        f"the column '{name}' was not used" for name in ("id", "Best", "mean")
    ]
    assert race("instance,first,last,best / x,5,4,2 / y,6,7,3")["winner"] == "best"


@pytest.mark.parametrize("name", ["Average", "mean", "TOTAL", "Geo. mean"])
def test_a_row_of_means_is_no_instance(name):
    assert f"t.csv:4: '{name}'" in race(f"instance,a,b / x,1,2 / y,3,4 / {name},2,3", run=refusal)


def test_the_cost_column_is_never_guessed():
    rows = "instance,solver,time,objective / x,a,1,9 / x,b,2,3"
    assert "--cost-column" in race(rows, run=refusal)
    assert race(rows, "--cost-column", "time")["winner"] == "a"
    assert race(rows, "--cost-column", "Objective")["notes"] == ["the column 'time' was not used"]
    assert race(rows.replace("objective", "cost"))["winner"] == "b"
    assert "no column 'gap'" in race(rows, "--cost-column", "gap", run=refusal)
    assert "--maximise" in race("instance,solver,accuracy / x,a,0.5 / x,b,0.9", run=refusal)


def test_names_that_begin_with_a_hash():
    answer = race("# made today / instance,a,b / #1,9,1 / #2,9,1 / x,1,2")
    assert (answer["instances"], answer["winner"]) == (3, "b")


def scenario(description, rows, measure="runtime"):
    names = ["instance_id", "repetition", "algorithm", measure, "runstatus"]
    header = "".join(f"@ATTRIBUTE {name} STRING\n" for name in names)
    write(Path("s/description.txt"), description)
    runs = write(Path("s/algorithm_runs.arff"), f"{header}@DATA\n" + rows.replace(" / ", "\n"))
    answer = result("race", "--table", runs)
    assert result("race", "--table", "s") == answer
    return answer


@pytest.mark.parametrize(("measure", "cell"), [("runtime", 3), ("PAR10", 1000)])
def test_a_scenario_counts_as_par10_under_its_own_cutoff(measure, cell):
    description = (
        "algorithm_cutoff_time: 100\nalgorithm_cutoff_memory: ?\nperformance_type:\n- runtime\n"
    )
    rows = f"'x, 1',1,a,90,ok / 'x, 1',1,'b\\'s',{cell},memout / y,1,a,80,ok / y,1,'b\\'s',2,ok"
    answer = scenario(description, rows, measure)
    assert means(answer) == {"a": 85, "b's": 501}
    assert answer["certificate"]["range"] == {"low": 0, "high": 1000}


@pytest.mark.parametrize("word", ["yes", "[true]", "\n  - True", "'on'"])
def test_a_scenario_gives_the_direction(word):
    description = f"# maximize: false\nmaximize: {word}\nperformance_type: solution_quality\n"
    assert scenario(description, "x,1,a,1,ok / x,1,b,2,ok", "quality")["winner"] == "b"


@needs_data
def test_the_single_best_of_qbf_2011():
    shutil.unpack_archive(DATA / "runs/aslib/QBF-2011.tar.xz", filter="data")
    answer = result("race", "--table", "QBF-2011/algorithm_runs.arff")
    runs = [row.split(",") for row in Path("QBF-2011/algorithm_runs.arff").read_text().splitlines()]
    own = [float(run[3]) if run[4] == "ok" else 36000 for run in runs if run[2:3] == ["sKizzo"]]
    assert (answer["winner"], answer["mean"]) == ("sKizzo", pytest.approx(sum(own) / len(own)))


def test_a_statement_names_its_quantity_and_its_cap():
    rows = "instance,a,b / " + " / ".join(f"i{i},{10 + i},5" for i in range(60))
    said = " ".join(race(rows, "--cap", 0.05, "--verbose", run=text).split())
    assert "proved better than every rival in mean gain" in said
    assert "clipped at ±0.05" in said


@pytest.mark.parametrize("header", ["instance,steady,lucky", "instance,lucky,steady"])
def test_gains_prove_nothing_about_a_winner_that_they_speak_against(header):
    pairs = [(2, 1) if i % 50 else (100, 1000) for i in range(500)]
    step = 1 if header.endswith("lucky") else -1
    rows = " / ".join("i{},{},{}".format(i, *pair[::step]) for i, pair in enumerate(pairs))
    answer = race(f"{header} / {rows}")
    assert (answer["winner"], answer["certificate"], answer["separated"]) == ("steady", None, False)
    assert "Nothing is proved" in race(f"{header} / {rows}", "--verbose", run=text)
