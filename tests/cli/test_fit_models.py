"""Multinomial, L1 and weighted fits against second routes, and the figures that describe them."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, sparse, special
from sklearn import metrics
from sklearn.datasets import dump_svmlight_file
from sklearn.linear_model import LogisticRegression
from support import ROOT, refusal, result, text, write
from test_fit import RAW, loss_and_slope, make_rows
from threadpoolctl import threadpool_limits


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def with_classes(count, width, density, classes):
    rows, random = make_rows(count, width, density)[0], np.random.default_rng(2)
    margins = rows @ random.standard_normal((width, classes))
    drawn = np.argmax(margins + random.gumbel(size=margins.shape), axis=1)
    return rows, np.unique(drawn, return_inverse=True)[1]


def saved(rows, labels):
    dump_svmlight_file(rows, labels, "rows", zero_based=False)
    return "rows"


def least_objective(rows, labels, loss, l2, l1, weights):
    """By L-BFGS-B, with each weight as the difference of two that are not negative."""
    outputs = labels.max() + 1 if loss == "multinomial" else 1
    shares = weights[:, None] / weights.sum()

    def objective(parts):
        plus, minus = parts.reshape(2, -1, outputs)
        model = plus - minus
        margins = rows @ model
        if loss == "multinomial":
            truth = np.eye(outputs)[labels]
            values = -special.log_softmax(margins, axis=1) * truth
            slopes = special.softmax(margins, axis=1) - truth
        else:
            values, slopes = loss_and_slope(loss, margins, labels[:, None])
        gradient = rows.T @ (shares * slopes) + l2 * model
        value = np.sum(shares * values) + l2 / 2 * np.sum(model**2) + l1 * parts.sum()
        return value, np.concatenate([l1 + gradient, l1 - gradient]).ravel()

    start = np.zeros(2 * rows.shape[1] * outputs)
    options = {"ftol": 1e-15, "gtol": 1e-10}
    bounds = optimize.Bounds(0, np.inf)
    with threadpool_limits(1):
        return optimize.minimize(objective, start, jac=True, bounds=bounds, options=options).fun


def assert_solves(flags, least):
    for tolerance in (1e-1, 1e-3, 1e-8):
        answer = result("fit", *flags, *RAW, "--tolerance", tolerance)
        assert answer["objective"] - least <= answer["gap"] <= tolerance
    assert answer["objective"] == pytest.approx(least, abs=1e-7)
    return answer


@pytest.mark.parametrize(("penalty", "l1_share"), [("l2", 0), ("l1", 1), ("elastic", 0.5)])
@pytest.mark.parametrize(("width", "density"), [(21, 1), (60, 0.1), (500, 0.02)])
def test_the_multinomial_objective_and_its_gap(penalty, l1_share, width, density):
    classes = 7 if width < 100 else 3
    rows, labels = with_classes(403, width, density, classes)
    least = least_objective(
        rows, labels, "multinomial", 3e-3 * (1 - l1_share), 3e-3 * l1_share, np.ones(403)
    )
    answer = assert_solves([saved(rows, labels), "--lambda", 3e-3, "--penalty", penalty], least)
    assert answer["loss"] == "multinomial"


@pytest.mark.parametrize("loss", ["logistic", "hinge", "huber", "squared"])
@pytest.mark.parametrize(("width", "density"), [(20, 1), (500, 0.02)])
def test_the_l1_objective_and_its_gap(loss, width, density):
    rows, labels = make_rows(400, width, density)
    rows = sparse.hstack([rows, rows[:, :1] + rows[:, 1:2]], "csr")  # the Hessian is singular
    least = least_objective(rows, labels, loss, 0, 3e-3, np.ones(400))
    assert_solves([saved(rows, labels), "--loss", loss, "--lambda", 3e-3, "--penalty", "l1"], least)


@pytest.mark.parametrize("penalty", ["l2", "l1"])
def test_rows_of_ones(penalty):
    rows, labels = make_rows(400, 90, 0.08)
    l2, l1 = (3e-3, 0) if penalty == "l2" else (0, 3e-3)
    rows.data[:] = 1
    for rows.data[-1] in (1, 9):
        least = least_objective(rows, labels, "logistic", l2, l1, np.ones(400))
        assert_solves([saved(rows, labels), "--lambda", 3e-3, "--penalty", penalty], least)


@pytest.mark.parametrize("loss", ["logistic", "squared"])
def test_the_l1_gap_holds_from_the_first_step(loss):
    """With a column that is the label, the bound is nearly exact."""
    labels = np.tile([1, -1], 200)
    rows = sparse.csr_matrix(labels[:, None], dtype=float)
    least = least_objective(rows, labels, loss, 0, 0.3, np.ones(400))
    flags = [saved(rows, labels), *RAW, "--loss", loss, "--lambda", 0.3, "--penalty", "l1"]
    start = result("fit", *flags, "--tolerance", 10)
    assert 0 < start["objective"] - least <= start["gap"] < start["objective"]


@pytest.mark.parametrize(
    ("pairs", "message"),
    [("1:1 2:1 2:1", "stands twice"), ("1:1 2:1x", "INDEX:VALUE"), ("1:1 2:1e200", "a value")],
)
def test_bad_pairs_among_known_indices(tmp_path, pairs, message):
    assert message in refusal("fit", write(tmp_path / "a", f"0 1:1 2:1\n1 {pairs}\n"))


def as_table(rows, labels, **columns):
    pd.DataFrame(rows).add_prefix("x").assign(y=labels, **columns).to_csv("t.csv", index=False)
    return ["t.csv", "--target", "y"]


@pytest.mark.parametrize(
    ("loss", "penalty"), [("logistic", "l2"), ("multinomial", "l2"), ("squared", "l1")]
)
def test_weights(loss, penalty):
    rows, labels = with_classes(300, 9, 1, 3) if loss == "multinomial" else make_rows(300, 9, 1)
    weights = np.random.default_rng(3).integers(0, 6, 300) * 2.5
    flags = [*as_table(rows.toarray(), labels, w=weights), "--weight-column", "w", "--loss", loss]
    l2, l1 = (0.01, 0) if penalty == "l2" else (0, 0.01)
    assert_solves(
        [*flags, "--lambda", 0.01, "--penalty", penalty],
        least_objective(rows, labels, loss, l2, l1, weights),
    )


def test_balance_on_wide_rows():
    rows, labels = make_rows(900, 3000, 0.005)
    labels[::2] = 1
    weights = 1 / np.where(labels > 0, np.sum(labels > 0), np.sum(labels < 0))
    least = least_objective(rows, labels, "logistic", 3e-3, 0, weights)
    assert (
        assert_solves([saved(rows, labels), "--balance", "--lambda", 3e-3], least)["solver"]
        == "sdca"
    )


def test_the_path_finds_the_few_columns_that_matter():
    random = np.random.default_rng(4)
    rows = random.normal(size=(400, 80)).round(3)
    flags = as_table(rows, 3 * rows[:, 5] - 2 * rows[:, 9] + random.normal(size=400))
    lasso, ridge = result("fit", *flags, "--penalty", "l1"), result("fit", *flags)
    largest = sorted(lasso["coefficients"], key=lambda one: -one["effect"])[:2]
    assert [one["name"] for one in largest] == ["x5", "x9"]
    assert lasso["features_used"] < 40 < ridge["features_used"]
    assert lasso["test"]["loss"] < ridge["test"]["loss"]


def test_threads_do_not_change_a_multinomial_fit():
    flags = ["fit", saved(*with_classes(12_001, 20, 1, 3)), "--lambda", 1e-3]
    assert result(*flags, "--threads", 1) == result(*flags, "--threads", 3)


def test_multinomial_probabilities_are_scikit_learns():
    rows, labels = with_classes(300, 5, 1, 4)
    result("fit", saved(rows, labels), *RAW, "--lambda", 0.01, "--tolerance", 1e-12, "--model", "m")
    peer = LogisticRegression(C=1 / 3, fit_intercept=False, tol=1e-10).fit(rows.toarray(), labels)
    found = np.array(result("predict", "m", "rows")["probabilities"])
    assert found == pytest.approx(peer.predict_proba(rows), abs=1e-4)
    assert result("fit", "rows", "--loss", "logistic")["loss"] == "logistic"


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_the_figures_follow_from_the_coefficients(classes):
    random = np.random.default_rng(5)
    rows = (random.normal(size=(900, 2)) * [1, 1000] + [0, 5000]).round(1)
    signal = rows[:, 0] + rows[:, 1] / 1000 + random.normal(size=900)
    labels = np.digitize(signal, [4.5, 6][: classes - 1]) if classes else signal
    weights = random.integers(1, 4, 900)
    as_table(rows[600:], labels[600:], w=weights[600:])
    with open("t.csv") as file, open("test.csv", "w") as test:
        test.write(file.read())
    flags = [*as_table(rows[:600], labels[:600], w=weights[:600]), "--weight-column", "w"]
    answer = result("fit", *flags, "--test", "test.csv", "--holdout", 0)
    slopes = np.array([one["weights"] for one in answer["coefficients"]])
    margins, truth = rows[600:] @ slopes + answer["intercept"], labels[600:]
    by_weight, test = {"sample_weight": weights[600:]}, answer["test"]
    if not classes:
        mean = np.average(labels[:600], weights=weights[:600])
        assert test["r_squared"] == pytest.approx(metrics.r2_score(truth, margins, **by_weight))
        assert answer["baseline"]["loss"] == pytest.approx(
            np.average((truth - mean) ** 2 / 2, weights=weights[600:])
        )
        return
    guesses = margins.argmax(1) if classes > 2 else margins[:, 0] > 0
    shares = np.bincount(labels[:600], weights[:600]) / weights[:600].sum()
    assert answer["confusion"] == metrics.confusion_matrix(truth, guesses).tolist()
    assert 1 - test["error"] == pytest.approx(metrics.accuracy_score(truth, guesses, **by_weight))
    assert answer["baseline"] == pytest.approx(
        {
            "guess": shares.argmax(),
            "loss": metrics.log_loss(truth, [shares] * 300, **by_weight),
            "error": np.average(truth != shares.argmax(), weights=weights[600:]),
        }
    )
    assert sum(one["rows"] for one in answer["calibration"]) == 300
    assert all(
        abs(one["predicted"] - one["observed"]) < 2 / one["rows"] ** 0.5
        for one in answer["calibration"]
    )
    if classes == 2:
        assert test["auc"] == pytest.approx(metrics.roc_auc_score(truth, margins, **by_weight))


def test_the_answer_opens_with_the_baseline():
    rows = np.random.default_rng(6).normal(size=(2000, 2))
    first, second = text("fit", *as_table(rows, rows[:, 0] > 0.3)).splitlines()[:2]
    assert first.startswith("On 200 held-out rows the error rate is")
    assert first.endswith("for always guessing 'False'.")
    assert second == "The model is proved better."
    noise = result("fit", *as_table(rows, rows[::-1, 0] > 0))
    assert not noise["certificate"]["beats_baseline"]


def test_of_very_many_coefficients_the_largest_are_listed():
    rows, labels = make_rows(1500, 3000, 0.01)
    rows = sparse.hstack([rows, labels[:, None]], "csr")
    listed = result("fit", saved(rows, labels), "--lambda", 0.01)["coefficients"]
    assert (len(listed), max(listed, key=lambda one: one["effect"])["name"]) == (1000, "3001")


def test_groups_stay_on_one_side():
    """A patient's features tell who it is, and nothing of the label."""
    random = np.random.default_rng(7)
    who = random.permutation(np.repeat(np.arange(100), 20))
    rows = (random.normal(size=(100, 120))[who] + random.normal(size=(2000, 120)) / 10).round(2)
    flags = [*as_table(rows, random.integers(0, 2, 100)[who], who=who), "--holdout", 0.3]
    leaky, honest = (
        result("fit", *flags, "--ignore", "who"),
        result("fit", *flags, "--group", "who"),
    )
    assert leaky["certificate"]["error_at_most"] < 0.1
    assert (honest["holdout"]["groups"], honest["holdout"]["rows"]) == (30, 600)
    assert honest["certificate"]["error_at_most"] > 0.5
    assert honest["lambda"] > 100 * leaky["lambda"]


def test_a_feature_that_only_new_rows_have_counts_in_their_norm(tmp_path):
    lines = [f"{i % 2} 1:{i % 2 - 0.5} {i + 2}:3\n" for i in range(400)]
    path = write(tmp_path / "a", "".join(lines))
    held = result("fit", path, "--solver", "gd", "--model", "m")["holdout"]["loss"]
    new = write(tmp_path / "new", "0 1:-0.5 900:3\n1 1:0.5 901:3\n")
    assert result("predict", "m", new)["test"]["loss"] == pytest.approx(held, rel=0.02)
    older = write(
        tmp_path / "older", json.dumps(json.loads((tmp_path / "m").read_text()) | {"version": 1})
    )
    assert result("predict", older, new)["test"]["loss"] < 0.8 * held


def test_the_stored_multinomial_model(tmp_path):
    stored = ROOT / "tests/stored/model-2-multinomial.json"
    members = json.loads(stored.read_text())
    row = (np.array([1200.5, 7]) - members["centres"]) / members["scales"]
    answer = result("predict", stored, write(tmp_path / "a.csv", '"$1,200.50",7%\n'))
    expected = special.softmax(np.array(members["weights"]) @ np.append(row, 1))
    assert answer["probabilities"] == [pytest.approx(expected)]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--l1-ratio", 0.2], "goes with --penalty elastic"),
        (["--solver", "gd", "--penalty", "l1"], "neither an L1 penalty"),
        (["--solver", "sgd", "--balance"], "neither weights nor groups"),
        (["--loss", "huber", "--balance"], "--balance is for classes"),
        (["--group", "who"], "no columns for"),
    ],
)
def test_options_that_do_not_go_together(flags, message):
    assert message in refusal("fit", saved(*make_rows(50, 2, 1)), *flags, status=2)
