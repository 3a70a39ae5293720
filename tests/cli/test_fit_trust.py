"""`fit` proves nothing false, loses no model, and names no person."""

import json
import signal
import subprocess

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from support import DATA, ROOT, needs_data, refusal, result, run, text, words, write


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def people(count=400):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"size": random.normal(size=count).round(5)})
    frame["town"] = random.choice(["Bern", "Chur"], count)
    return frame.assign(y=np.where(frame["size"] + random.normal(size=count) > 0, "yes", "no"))


def job(frame, *flags):
    frame.to_csv("t.csv", index=False)
    return ["fit", "t.csv", "--target", "y", "--model", "m.json", *flags]


def model():
    with open("m.json") as file:
        return json.load(file)


@pytest.mark.parametrize("flags", [[], ["--no-scale"], ["--solver", "sgd"]])
@pytest.mark.parametrize("extra", ["", " 9:1", " {}:1"])
def test_the_bound_holds_for_predict_on_numbers_that_single_precision_blurs(tmp_path, flags, extra):
    for seed, name in enumerate(["train", "new"]):
        times = 1.7e9 + np.random.default_rng(seed).uniform(0, 72, 20_000)
        lines = [
            f"{int(x > 1.7e9 + 64)} 1:{x}{extra.format(2 + i % 50)}\n" for i, x in enumerate(times)
        ]
        write(tmp_path / name, "".join(lines))
    bound = result("fit", "train", "--model", "m.json", *flags)["certificate"]["error_at_most"]
    error = result("predict", "m.json", "new")["test"]["error"]
    assert error <= bound <= (1 if flags else 0.02)


def test_a_large_first_value_does_not_distort_the_rest_of_its_column(tmp_path):
    lines = ["1 1:50000\n", "1 1:50001\n", "0 2:1\n", "0 1:0.25\n", "1 1:49000\n"]
    first, second = (
        result("fit", write(tmp_path / "a", "".join(rows)), "--lambda", 0.1)["objective"]
        for rows in (lines, lines[::-1][1:] + lines[-1:])
    )
    assert first == pytest.approx(second, rel=1e-6)


@pytest.mark.parametrize("ids", [False, True])
def test_copies_prove_nothing(ids):
    frame = pd.concat([people(60)] * 30)
    if ids:
        frame = frame.assign(id=range(1800), tag=[f"t{i}" for i in range(1800)])
    answer = result(*job(frame))
    assert (answer["holdout"]["repeats"], answer["certificate"]["error_at_most"]) == (180, 1)
    assert "180 repeat a training row" in " ".join(text(*job(frame)).split())


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("n", range(1, 401)),
        ("PassengerId", range(1000, 2200, 3)),
        ("account_no", range(10**11, 10**11 + 2800, 7)),
        ("who", [f"Person {i}" for i in range(400)]),
        ("customer name", [f"Person {i // 10}" for i in range(400)]),
    ],
)
def test_ids_and_names_are_left_out(name, values):
    frame = people().sort_values("y")
    plain, weights = result(*job(frame)), model()
    answer = result(*job(frame.assign(**{name: values})))
    assert (answer["left_out"], answer["certificate"]) == ([name], plain["certificate"])
    assert model() == weights
    assert f"the model does not use '{name}'" in run("predict", "m.json", "t.csv").stderr


def test_rare_values_are_pooled_unnamed():
    frame = people()
    frame.loc[:19, "town"] = [f"Hamlet {i // 2}" for i in range(20)]
    frame.loc[:19, "y"] = "yes"
    result(*job(frame))
    assert sorted(model()["features"]) == ["size", "town\x1d", "town\x1fBern", "town\x1fChur"]
    pd.DataFrame({"size": -0.3, "town": ["Hamlet 1", "Elsewhere", "Bern"]}).to_csv("new.csv")
    assert result("predict", "m.json", "new.csv")["predictions"] == ["yes", "yes", "no"]
    descent = result(*job(frame, "--solver", "gd", "--classes", "yes,no"))
    assert "pooled" in descent["no_stability"]


def test_a_column_that_restates_the_label_is_named_above_the_guarantee():
    frame = people()
    assert "predict_alone" not in result(*job(frame))
    frame = frame.assign(word=frame.y + "!", code=(frame.y == "no") * 3 + frame["size"] / 10)
    assert result(*job(frame))["predict_alone"] == ["word", "code"]
    assert "'word' predicts the label alone" in text(*job(frame)).split("Guarantees")[0]
    assert "predict_alone" not in result(*job(frame, "--ignore", "word,code"))
    prices = people().assign(y=lambda rows: rows["size"] * 1.2 + 4)
    assert result(*job(prices))["predict_alone"] == ["size"]


@needs_data
def test_titanic():
    answer = result("fit", DATA / "csv/seaborn/titanic.csv", "--target", "survived")
    assert answer["predict_alone"] == ["alive"]


def test_training_rows_are_left_out_of_a_test():
    frame = people()
    frame.loc[::40, "town"] = [f"Hamlet {i}" for i in range(10)]
    frame[200:].to_csv("mixed.csv")
    frame[300:].to_csv("fresh.csv")
    mixed, fresh = (
        result(*job(frame[:300], "--holdout", 0, "--test", name))["test"]
        for name in ("mixed.csv", "fresh.csv")
    )
    assert (mixed["rows"], mixed["repeats"], mixed["loss"]) == (100, 100, fresh["loss"])


def test_stability_needs_the_classes_beforehand():
    descent = job(people(), "--solver", "gd", "--steps", 10, "--step-size", 1)
    assert "--classes" in result(*descent)["no_stability"]
    answer = result(*descent, "--classes", "yes,no", "--classes", "maybe")
    assert answer["classes"] == ["maybe", "no", "yes"]
    assert answer["certificate"]["stability"] == pytest.approx(3 * 2 * 10 / 360)
    assert "the label 'no' is not among --classes" in refusal(*descent, "--classes", "yes,maybe")


def test_an_interrupt_spares_the_old_model(tmp_path):
    result("fit", "-", "--lambda", 1, "--model", "m.json", stdin=b"0 1:1\n1 1:-1\n" * 50)
    old = (tmp_path / "m.json").read_text()
    command = words("fit", "-", "--solver", "gd", "--steps", 10**12, "--model", "m.json")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"1 1:1\n0 1:-1\n" * 50_000)
        process.stdin.close()
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(1)
        process.send_signal(signal.SIGINT)
        assert b"the interrupted model is in m.json.partial" in process.stdout.read()
    assert (tmp_path / "m.json").read_text() == old
    assert result("predict", "m.json.partial", "-", stdin=b"1:1\n")["predictions"] == [1]


@pytest.mark.parametrize("first", ["size", "town", "id"])
@pytest.mark.parametrize("word", ["Total", "TOTAL:", "Grand Total", "Average"])
def test_a_row_of_totals_is_refused(first, word):
    frame = people(50).assign(y=range(50, 100), id=range(50))
    frame = frame[[first, *frame.columns.drop(first)]].astype(object)
    frame.loc[50] = pd.Series({"size": 3.5, "y": 3725, first: word})
    assert "t.csv:52: this looks like a row of totals" in refusal(*job(frame))


def test_average_may_be_a_category():
    frame = people()[["town", "size", "y"]].replace("Bern", "average")
    assert result(*job(frame))["features"] == 3


def test_words_among_numbers():
    frame = people().astype(object)
    frame.loc[::2, "size"] = ""
    empty = result(*job(frame))
    frame.loc[::2, "size"] = "unknown"
    answer = result(*job(frame))
    assert answer["objective"] == empty["objective"]
    assert "taken as missing: 200" in answer["notes"][0]
    for cell in ("12 kg", "12kg", "pending"):
        frame.loc[::2, "size"] = cell
        message = refusal(*job(frame))
        assert f"t.csv:2: expected a number for 'size', found '{cell}'" in message
        assert "--categorical or --ignore" in message
    assert result(*job(frame, "--ignore", "size"))["features"] == 2


def test_labels_that_are_missing_or_differ_in_case():
    frame = people()
    frame.loc[100:104, "y"], frame.loc[110:119, "y"] = "NA", "Yes"
    answer = result(*job(frame, "--holdout", 0))
    assert (answer["classes"], answer["rows"]) == (["no", "yes"], 395)
    assert result(*job(frame, "--classes", "NA,Yes,no,yes"))["classes"] == [
        "NA",
        "Yes",
        "no",
        "yes",
    ]


def test_columns_named_by_options():
    frame = people().assign(**{"zip, old": [10, 20, 30, 40] * 100})
    assert result(*job(frame, "--categorical", "zip, old", "--ignore", "Town"))["features"] == 5
    assert result("plan", "fit", "t.csv", "--target", "y", "--ignore", "size,town")["features"] == 1
    assert "no column 'city' for --ignore" in refusal(*job(frame, "--ignore", "city"), status=2)


def test_dates_and_truths_are_numbers():
    when = pd.date_range("2024-02-27", periods=400, freq="361min", tz="Europe/Zurich")
    frame = people().assign(when=when, big=lambda rows: rows["size"] > 1)
    plain = frame.assign(when=[moment.timestamp() for moment in when], big=frame.big.astype(int))
    assert result(*job(frame)) | {"columns": None} == result(*job(plain)) | {"columns": None}


@pytest.mark.parametrize(
    ("columns", "content"),
    [
        (["size", "town"], "size,town\n9,Bern\n,\n\n-9,Bern\n,\n\n"),
        (["size", "town"], "size\ttown\r\n9\tBern\r\n\t\r\n-9\tBern\r\n\t\r\n"),
        (["size"], 'size\n9\n\n-9\n""\n\n'),
    ],
)
def test_a_prediction_for_each_row(tmp_path, columns, content):
    result(*job(people()[[*columns, "y"]]))
    found = result("predict", "m.json", write(tmp_path / "new.csv", content))["predictions"]
    assert (len(found), found[0], found[2]) == (4, "yes", "no")


def test_a_rare_class_keeps_its_ranking():
    random = np.random.default_rng(1)
    size = random.normal(size=60_000)
    frame = pd.DataFrame({"size": size, "y": 1 * (random.random(60_000) < np.exp(size - 8))})
    result(*job(frame))
    chances = np.array(result("predict", "m.json", "t.csv")["probabilities"])[:, 1]
    assert roc_auc_score(frame.y, chances) == pytest.approx(roc_auc_score(frame.y, size))


def test_a_model_that_another_program_has_rewritten(tmp_path):
    frame = people().assign(size=lambda rows: rows["size"] * 1e25)
    result(*job(frame))
    before = result("predict", "m.json", "t.csv")

    def shortest(number):
        return int(float(number)) if float(number).is_integer() else float(number)

    rewritten = json.loads((tmp_path / "m.json").read_text(), parse_float=shortest)
    content = json.dumps(rewritten, indent=2, sort_keys=True).replace("\n", "\r\n")
    write(tmp_path / "m.json", "\ufeff" + content)
    assert result("predict", "m.json", "t.csv") == before


def test_the_stored_model_with_a_pooled_feature(tmp_path):
    stored = ROOT / "tests/stored/model-2.json"
    members = json.loads(stored.read_text())
    assert members["features"] == ["size", "town\x1d", "town\x1fBern"]
    row = (np.array([2, 1, 0]) - members["centres"]) / members["scales"]
    chance = 1 / (1 + np.exp(-np.append(row, 1) @ members["weights"][0]))
    answer = result("predict", stored, write(tmp_path / "a.csv", "size,town\n2,Sion\n"))
    assert answer["probabilities"] == [pytest.approx([1 - chance, chance])]


def test_blanks_within_quotes(tmp_path):
    content = people().to_csv(index=False).replace(",y\n", '," y "\n').replace("yes", '"yes "', 9)
    answer = result("fit", write(tmp_path / "a.csv", content), "--target", "y")
    assert len(answer["classes"]) == 2
