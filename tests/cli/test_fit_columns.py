"""A table's columns are taken as an analyst means them, and the output says how."""

import numpy as np
import pandas as pd
import pytest
from support import refusal, result, text, write
from test_fit_trust import in_own_folder, job, people  # noqa: F401


def taken(answer):
    return {column["name"]: column["as"] for column in answer["columns"]}


WHEN = pd.date_range("2024-02-27", periods=400, freq="361min")
AMOUNTS = np.random.default_rng(1).integers(-900_000, 900_000, 400) / 100


def accounting(amount):
    return f"${amount:,.2f}" if amount >= 0 else f"(${-amount:,.2f})"


@pytest.mark.parametrize(
    ("cells", "form"),
    [
        ([f"{x:.2f}%" for x in AMOUNTS], "percentage"),
        ([accounting(x) for x in AMOUNTS], "dollars"),
        ([f"£{x:,.2f}".replace("£-", "-£") for x in AMOUNTS], "pounds"),
        ([f"{x:_.2f}\u00a0€".replace(".", ",").replace("_", ".") for x in AMOUNTS], "euros"),
        (WHEN.strftime("%d.%m.%Y %H:%M"), "date, day first"),
        (WHEN.strftime("%-m/%-d/%y %-I:%M %p"), "date, month first"),
        (WHEN.strftime("%Y/%m/%d %H:%M:%S"), "date"),
        (WHEN.strftime("%b %-d, %Y %H:%M"), "date"),
        (WHEN.strftime("%d-%B-%Y %H:%M"), "date"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_column_that_agrees_on_a_form_is_numbers(cells, form):
    numbers = [moment.timestamp() for moment in WHEN] if "date" in form else AMOUNTS
    plain = result(*job(people().assign(x=numbers)))
    expected = result("predict", "m.json", "t.csv")
    answer = result(*job(people().assign(x=cells)))
    assert taken(answer)["x"] == form
    assert answer["coefficients"] == plain["coefficients"]
    assert result("predict", "m.json", "t.csv") == expected


def test_whole_dollars_and_a_target_in_them():
    amounts = np.arange(400) * 37 % 9000 + 1000
    frame = people().assign(x=amounts, y=[f"${2 * x:,}" for x in amounts])
    answer = result(*job(frame, "--columns", "x"))
    assert answer["coefficients"][0]["weights"] == [pytest.approx(2, rel=1e-3)]


@pytest.mark.parametrize(("usual", "odd"), [("{}%", "0.5"), ("${}", "€3"), ("{}", "$3")])
def test_a_column_that_disagrees_is_refused(usual, odd):
    cells = [usual.format(x) for x in range(1, 400)]
    message = refusal(*job(people().assign(x=[*cells, odd])))
    assert "t.csv:401: expected a number for 'x'" in message


@pytest.mark.parametrize(("usual", "form"), [("{}%", "percentage"), ("${}", "dollars")])
def test_a_zero_needs_no_sign(usual, form):
    cells = ["0", *(usual.format(x) for x in range(1, 400))]
    assert taken(result(*job(people().assign(x=cells))))["x"] == form


def test_a_bare_number_is_no_percentage(tmp_path):
    result(*job(people().assign(size=[f"{x}%" for x in range(400)])))
    new = write(tmp_path / "new.csv", "size,town\n0.05,Bern\n")
    assert "(percentage), found '0.05'" in refusal("predict", "m.json", new)


def test_the_order_of_day_and_month_is_not_guessed():
    answer = result(*job(people().assign(x=["01/02/2026", "03/04/2026"] * 200)))
    assert taken(answer)["x"] == "category"
    assert "whether the day or the month is first" in answer["notes"][-1]


def test_the_output_says_how_each_column_was_taken():
    frame = people().assign(
        id=range(400), big=lambda rows: rows["size"] > 1, w=2, shop=[*range(40)] * 10
    )
    flags = job(frame, "--weight-column", "w", "--group", "shop")
    expected = {"y": "target", "size": "number", "town": "category", "big": "true or false"}
    assert taken(result(*flags)) == expected | {"w": "weight", "shop": "group", "id": "left out"}
    assert "  category: town\n" in text(*flags)
    listed = result(*job(frame, "--columns", "town,id"))
    assert {one["name"] for one in listed["coefficients"]} == {"id", "town=Bern", "town=Chur"}


@pytest.mark.parametrize("columns", [["size", "town", "y"], ["y", "town"], ["size", "y", "n"]])
def test_no_header(columns):
    frame = people().assign(n=np.arange(400) % 4)[columns]  # a cell is the target's number
    named, number = result(*job(frame)), columns.index("y") + 1
    expected = result("predict", "m.json", "t.csv")["probabilities"]
    assert result("fit", "t.csv", "--target", number) == named
    frame.to_csv("bare.csv", index=False, header=False)
    for flags in ([], ["--no-header"]):
        bare = result("fit", "bare.csv", "--target", number, "--model", "m.json", *flags)
        assert (bare["objective"], bare["rows"]) == (named["objective"], named["rows"])
    frame.drop(columns="y").to_csv("new.csv", index=False, header=False)
    for path in ("bare.csv", "new.csv"):
        assert result("predict", "m.json", path)["probabilities"] == expected


def test_a_header_of_numbers_keeps_its_names():
    pd.DataFrame(np.random.default_rng(0).random((50, 4))).to_csv("t.csv", index=False)
    answer = result("fit", "t.csv", "--target", 2, "--holdout", 0)
    assert (answer["rows"], list(taken(answer))) == (50, ["2", "0", "1", "3"])


@pytest.mark.parametrize(
    ("content", "flags", "status"),
    [
        ("1,3 1:2 4:1\n2 1:1\n", [], 1),
        ("2 1:1\n1,3 1:2 4:1\n", [], 1),
        ("x,y\n1,red\n2,blue\n3,red;blue\n", ["--target", "y"], 1),
        ("x,y,z\n1,0,1\n", ["--target", "y,z"], 2),
    ],
)
def test_several_labels_a_row(tmp_path, content, flags, status):
    assert "several labels a row" in refusal(
        "fit", write(tmp_path / "a", content), *flags, status=status
    )


@pytest.mark.parametrize(
    ("flag", "cell", "message"),
    [
        ("--weight-column", "-1", "t.csv:401: a weight must"),
        ("--weight-column", "", "t.csv:401: a weight is missing"),
        ("--group", "", "t.csv:401: the group is missing"),
    ],
)
def test_bad_weights_and_groups(flag, cell, message):
    assert message in refusal(*job(people().assign(w=["1"] * 399 + [cell]), flag, "w"))
