import csv
import io
import json
import random
import shutil

import pytest
from support import DATA, ROOT, SAMPLES, needs_data, refusal, result, text, write

SCENARIO, FEATURES = SAMPLES / "scenario", SAMPLES / "features/numbers.csv"
SMALL = SAMPLES / "selector/small.json"


def csv_of(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"


def tables(folder, runs, features, header="instance,left,right", columns="instance,side,noise"):
    runs = write(folder / "runs.csv", csv_of(header, runs))
    return [
        "select",
        "--table",
        runs,
        "--features",
        write(folder / "f.csv", csv_of(columns, features)),
    ]


def sided(count=90, slow="timeout"):
    """Each of two solvers is fast on its own side."""
    draw, runs, features = random.Random(1), [], []
    for i in range(count):
        fast, side = round(draw.uniform(20, 30), 2), i % 5 < 3
        runs.append([f"i{i}", *((fast, slow) if side else (slow, fast))])
        features.append([f"i{i}", int(side), round(draw.random(), 3)])
    return runs, features


def picks(*arguments):
    return list(csv.DictReader(io.StringIO(text("predict", *arguments))))


def test_the_account_by_hand(tmp_path):
    runs, features = sided()
    command = [*tables(tmp_path, runs, features), "--cutoff", 100]
    answer = result(*command, "--model", tmp_path / "m.json")
    times = [[1000 if cell == "timeout" else cell for cell in row[1:]] for row in runs]
    assert answer["single_best"] == {
        "name": "left",
        "mean": pytest.approx(sum(row[0] for row in times) / 90),
        "solved": 54,
    }
    assert answer["oracle"] == {"mean": pytest.approx(sum(map(min, times)) / 90), "solved": 90}
    assert answer["selector"] == answer["oracle"]
    assert (answer["gap_closed"], answer["folds"]) == (1, 10)
    assert (answer["verdict"]["status"], answer["verdict"]["held_out"]) == ("proved", 30)
    assert answer["shortlist"] == ["left", "right"]
    assert answer["features"][0]["name"] == "side"
    new = write(tmp_path / "new.csv", "noise;Instance;remark;side\n0,5;p;x;0\n0,1;q;7;1\n;r;;NA\n")
    assert [(row["instance"], row["algorithm"]) for row in picks(tmp_path / "m.json", new)] == [
        ("p", "right"),
        ("q", "left"),
        ("r", "left"),
    ]
    lines = text(*command).splitlines()
    assert lines[0].startswith("Use the selector, in place of left. It gains at least")
    assert len(lines) <= 24


def test_threads_and_the_order_of_rows_do_not_matter(tmp_path):
    runs, features = sided()
    features = [[name, side + 2 * noise, noise] for name, side, noise in features]
    answers = []
    for threads, step in (1, 1), (3, -1):
        model = tmp_path / f"{threads}.json"
        command = tables(tmp_path, runs[::step], features[::-step])
        answer = result(*command, "--cutoff", 100, "--threads", threads, "--model", model)
        answers.append((answer, model.read_text()))
    assert answers[0] == answers[1]


def test_the_time_of_features_is_counted(tmp_path):
    runs, features = sided()
    features = [[*row, 5] for row in features]
    command = tables(tmp_path, runs, features, columns="instance,side,noise,feature_cost")
    answer = result(*command, "--cutoff", 100)
    assert answer["selector"]["mean"] == pytest.approx(answer["oracle"]["mean"] + 5)
    assert "only with a --cutoff" in refusal(
        *command[:2], SAMPLES / "costs/wide.csv", "--features", FEATURES, status=2
    )


def test_qualities_to_maximise_and_features_that_are_words(tmp_path):
    runs, features = sided(150, slow=1)
    features = [[name, ["road", "grid"][side], noise] for name, side, noise in features]
    answer = result(*tables(tmp_path, runs, features), "--maximise", "--model", tmp_path / "m")
    assert answer["single_best"]["mean"] < answer["selector"]["mean"] == answer["oracle"]["mean"]
    assert answer["verdict"]["gain_at_least"] > 0
    new = write(tmp_path / "new.csv", "side,noise\nroad,0.5\ngrid,0.5\n")
    assert [row["algorithm"] for row in picks(tmp_path / "m", new)] == ["right", "left"]
    assert "must hold words" in refusal("predict", tmp_path / "m", write(new, "side,noise\n1,1\n"))


def test_a_gain_from_presolvers_alone_proves_no_selector(tmp_path):
    runs, features = sided(150)
    runs = [[name, *(c if c == "timeout" else c / 50 for c in row)] for name, *row in runs]
    answer = result(*tables(tmp_path, runs, features), "--cutoff", 100, "--ignore", "side")
    assert answer["gap_closed"] > 0.99
    assert {one["algorithm"] for one in answer["presolve"]} == {"left", "right"}
    assert answer["verdict"]["status"] == "unproved"
    assert "no gain of their own" in answer["verdict"]["obstacle"]


def test_instances_that_a_step_solves_prove_no_selector(tmp_path):
    folder = shutil.copytree(SCENARIO, tmp_path / "s")
    for name in "cv.arff", "feature_costs.arff":
        (folder / name).unlink()
    rows = {
        "algorithm_runs": lambda i: f"near,{50 + i / 9},ok\n{i},1,far,99,ok",
        "feature_values": lambda i: f"{i * 7 % 11},1",
        "feature_runstatus": lambda i: "presolved,ok" if i % 2 else "ok,ok",
    }
    for name, row in rows.items():
        header = (path := folder / f"{name}.arff").read_text().partition("@DATA")[0]
        path.write_text(header + "@DATA\n" + "".join(f"{i},1,{row(i)}\n" for i in range(150)))
    assert "no gain of their own" in result("select", folder)["verdict"]["obstacle"]


def test_the_single_best_is_kept_where_nothing_beats_it(tmp_path):
    command = [*tables(tmp_path, *sided()), "--cutoff", 100, "--ignore", "side"]
    assert text(*command, "--model", tmp_path / "m").startswith("Keep the single best, left.")
    assert result("predict", tmp_path / "m", tmp_path / "f.csv")["predictions"] == ["left"] * 90


def test_a_missing_run_of_the_single_best_is_no_gain(tmp_path):
    answer = result(*tables(tmp_path, *sided(slow="")), "--cutoff", 100)
    assert "90 of 180 runs are missing" in answer["notes"][0]
    assert answer["verdict"]["status"] == "unproved"


def test_copies_are_no_new_instances(tmp_path):
    runs, features = (
        [[f"{row[0]}-{k}", *row[1:]] for row in rows for k in range(9)] for rows in sided(9)
    )
    verdict = result(*tables(tmp_path, runs, features), "--cutoff", 100)["verdict"]
    assert (verdict["instances"], verdict["held_out"]) == (9, 3)


def test_unmatched_instances_and_constant_columns_are_named(tmp_path):
    runs, features = sided(20)
    features = [[name, side, 7] for name, side, _ in features]
    answer = result(*tables(tmp_path, runs[1:], features[:-2]), "--cutoff", 100)
    assert answer["instances"] == 19
    assert "2 of the instances with runs, such as 'i18'" in answer["warnings"][0]
    assert "1 of the instances with features, such as 'i0'" in answer["warnings"][1]
    assert answer["notes"] == ["1 constant feature was left out: 'noise'"]


@pytest.mark.parametrize(
    ("features", "message"),
    [
        ("instance,x\na,1\nb,2\na,3\n", "f.csv:4: a second row for 'a'"),
        ("instance,x,x\na,1,2\n", "two columns are called 'x'"),
        ("instance,x\na.cnf,1\n", "the runs name 'a', and the features 'a.cnf'"),
        ("instance,x\na,1\nb,1\n", "no feature that is not constant"),
        ("instance,x\na,1\nb,big\n", "f.csv:3: 'x' holds both numbers and words"),
        ("instance,x\na,1 kb\nb,2 kb\n", "1 kb"),
        ("instance,x,y\na,1,2\nb,1\n", "f.csv:3: 2 cells, where the header has 3"),
        ("instance,x\na,1\nb,2\nAverage,1.5\n", "a row of totals"),
        ("x,y\n1,2\n", "expected a column 'instance'"),
        ("instance,x,fold\na,1,1\nb,2,2\n", "'c' needs a fold"),
        ("", "empty"),
    ],
)
def test_bad_features(tmp_path, features, message):
    path = write(tmp_path / "f.csv", features)
    assert message in refusal("select", "--table", SCENARIO, "--features", path)


def test_bad_usage(tmp_path):
    assert "--features" in refusal("select", "--table", SCENARIO, status=2)
    assert "--table and --features" in refusal("select", FEATURES, status=2)
    assert "no feature 'z'" in refusal("select", SCENARIO, "--ignore", "size,z", status=2)
    assert "time limit as --cutoff" in refusal(*tables(tmp_path, *sided()), status=2)
    assert "3 different" in refusal(
        *tables(tmp_path, *sided(4, 50))[:3],
        "--features",
        write(tmp_path / "g.csv", "instance,x\ni0,1\ni1,2\n"),
        "--table",
        write(tmp_path / "r.csv", "instance,a,b\ni0,1,2\ni1,2,1\n"),
    )


@pytest.mark.parametrize("packing", ["zip", "xztar"])
def test_a_scenario_in_an_archive(tmp_path, packing):
    archive = shutil.make_archive(tmp_path / "one", packing, SAMPLES, "scenario")
    assert result("select", archive) == result("select", SCENARIO)
    assert result("race", "--table", archive) == result("race", "--table", SCENARIO)
    for name in "ab":
        shutil.copytree(SCENARIO, tmp_path / "two" / name)
    both = shutil.make_archive(tmp_path / "both", packing, tmp_path / "two")
    assert "several scenarios" in refusal("select", both)


@pytest.mark.parametrize("flags", [[], ["--maximise"]], ids=str)
def test_the_record_of_a_race(tmp_path, flags):
    names = [f"my instances/{i}.txt" for i in range(12)]
    for i, name in enumerate(names):
        write(tmp_path / name, f"{i}")
    write(tmp_path / "cost", 'echo $(( 1 + $(cat "$2") + 20 * (($1 + $(cat "$2") / 6) % 2) ))')
    write(tmp_path / "f.csv", csv_of("instance,x", zip(names, range(12), strict=True)))
    race = ["--over", "x=1,2", "--command", "sh cost {x} {instance}", "--measure", "output"]
    text("race", "my instances", *race, "--record", "runs?.db", *flags, cwd=tmp_path)
    before = sorted(tmp_path.iterdir())
    answer = result("select", "--table", "runs?.db", "--features", "f.csv", *flags, cwd=tmp_path)
    assert (answer["instances"], answer["oracle"]["mean"]) == (12, 26.5 if flags else 6.5)
    assert {one["name"] for one in answer["algorithms"]} == {"--x=1", "--x=2"}
    assert sorted(tmp_path.iterdir()) == before


def test_the_steps_of_a_scenario(tmp_path):
    """Only `density` is left, so both steps are paid for. One times out, and one solves."""
    folder = shutil.copytree(SCENARIO, tmp_path / "s")
    runs = folder / "algorithm_runs.arff"
    rows = "".join(f"{name},1,near,50,ok\n{name},1,far,30,ok\n" for name in "abcdef")
    runs.write_text(runs.read_text().partition("@DATA")[0] + "@DATA\n" + rows)
    answer = result("select", folder, "--ignore", "size")
    costs = [30 + 1.5, 30 + 2.5, 30 + 0.5 + 20, 30 + 3, 0.25, 30 + 3]
    assert (answer["folds"], answer["gap_closed"]) == (3, None)
    assert answer["selector"] == {"mean": pytest.approx(sum(costs) / 6), "solved": 6}
    (folder / "feature_values.arff").unlink()
    assert "has no feature_values.arff" in refusal("select", folder)


def test_a_scenario_of_qualities_keeps_the_values_of_runs_that_timed_out(tmp_path):
    folder = shutil.copytree(SCENARIO, tmp_path / "s")
    write(folder / "description.txt", "performance_type: solution_quality\nmaximize: yes\n")
    answer = result("select", folder)
    assert answer["oracle"]["mean"] == pytest.approx((60 + 100 + 100 + 100 + 45 + 80) / 6)
    assert (answer["cutoff"], answer["steps"]) == (None, [])


def test_picks_by_hand():
    rows = picks(SMALL, FEATURES)
    assert [row["algorithm"] for row in rows] == ["near", "far", "near", "far", "near", "far"]
    assert (rows[0]["presolver_1"], rows[0]["seconds_1"]) == ("near", "2.5")
    assert result("predict", SMALL, SCENARIO)["predictions"] == [row["algorithm"] for row in rows]
    assert "needs the column 'size'" in refusal("predict", SMALL, SAMPLES / "costs/wide.csv")


def test_the_stored_selector():
    answer = result("predict", ROOT / "tests/stored/selector-1.json", FEATURES)
    assert answer["predictions"] == ["near", "far", "near", "far", "near", "far"]


@pytest.mark.parametrize(
    "damage",
    [
        {"single_best": 2},
        {"algorithms": []},
        {"answers": [1, 2, 3]},
        {"presolve": [{"algorithm": 0, "seconds": -1}]},
        *({"trees": [tree]} for tree in ("2>1 0 1", "0>1 0", "0>1 0 3", "0 1", "0>nan 0 1", "0,")),
        {"trees": []},
    ],
    ids=str,
)
def test_a_damaged_selector(tmp_path, damage):
    model = write(tmp_path / "m.json", json.dumps(json.loads(SMALL.read_text()) | damage))
    assert f'damaged selector: "{next(iter(damage))}"' in refusal("predict", model, FEATURES)


@needs_data
def test_a_public_scenario():
    answer = result("select", DATA / "runs/aslib/MAXSAT12-PMS.tar.xz")
    assert (answer["single_best"]["solved"], answer["oracle"]["solved"]) == (674, 747)
    assert answer["gap_closed"] > 0.85
    assert answer["verdict"]["status"] == "proved"
