import csv
import gzip
import json

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, sparse
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import dump_svmlight_file, load_svmlight_file
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge, RidgeCV
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from support import DATA, ROOT, every_saving, needs_data, refusal, result, run, text, write

RAW = ["--no-scale", "--no-intercept", "--holdout", 0]


def loss_and_slope(loss, margins, labels):
    if loss == "logistic":
        return np.logaddexp(0, -labels * margins), -labels / (1 + np.exp(labels * margins))
    if loss == "hinge":
        lack = 1 - labels * margins
        values = np.where(lack > 1, lack - 0.5, np.maximum(lack, 0) ** 2 / 2)
        return values, -labels * np.clip(lack, 0, 1)
    residuals = margins - labels
    if loss == "squared":
        return residuals**2 / 2, residuals
    values = np.where(abs(residuals) > 1, abs(residuals) - 0.5, residuals**2 / 2)
    return values, np.clip(residuals, -1, 1)


def least_objective(rows, labels, loss, penalty):
    """By scikit-learn where it has the loss, and else by SciPy."""
    if loss in ("logistic", "hinge"):
        labels = np.where(labels == labels.max(), 1.0, -1.0)
    # Dividing by the columns' sizes changes only how fast SciPy gets there.
    sizes = np.sqrt(np.asarray(rows.power(2).mean(0)).ravel() + penalty)

    def objective(scaled):
        weights = scaled / sizes
        values, slopes = loss_and_slope(loss, rows @ weights, labels)
        gradient = rows.T @ slopes / len(labels) + penalty * weights
        return values.mean() + penalty / 2 * weights @ weights, gradient / sizes

    narrow, strength = rows.shape[1] < 1000, penalty * len(labels)
    if loss == "logistic":
        solver = "newton-cholesky" if narrow else "newton-cg"
        peer = LogisticRegression(C=1 / strength, fit_intercept=False, tol=1e-12, solver=solver)
    elif loss == "squared":
        peer = Ridge(strength, fit_intercept=False, solver="cholesky")
    else:
        options = {"ftol": 1e-16, "gtol": 1e-11, "maxiter": 10**5, "maxfun": 10**5}
        return optimize.minimize(
            objective, 0 * sizes, jac=True, method="L-BFGS-B", options=options
        ).fun
    return objective(peer.fit(rows, labels).coef_.ravel() * sizes)[0]


def make_rows(count, width, density, seed=0):
    random = np.random.default_rng(seed)
    rows = sparse.random(count, width, density, "csr", np.float64, random)
    rows.data = (rows.data * 64).round() / 32 - 0.5  # exact in single precision
    weights = np.random.default_rng(1).standard_normal(width)
    return rows, np.where(rows @ weights + random.logistic(size=count) > 0, 1, -1)


def saved(path, rows, labels):
    dump_svmlight_file(rows, labels, str(path), zero_based=False)
    return path


@pytest.mark.parametrize("loss", ["logistic", "hinge", "huber", "squared"])
@pytest.mark.parametrize(
    ("width", "density", "penalty", "solver"),
    [
        (20, 1, 1e-4, "lbfgs"),
        (150, 0.05, 1e-5, "lbfgs"),
        (4000, 0.004, 1e-3, "sdca"),
        (4000, 0.004, 3e-5, "lbfgs"),
    ],
)
def test_the_least_objective_and_a_gap_that_is_never_too_small(
    tmp_path, loss, width, density, penalty, solver
):
    rows, labels = make_rows(1500, width, density)
    path, least = saved(tmp_path / "a", rows, labels), least_objective(rows, labels, loss, penalty)
    flags = [path, *RAW, "--loss", loss, "--lambda", penalty]
    answer = result("fit", *flags)
    assert (answer["objective"], answer["solver"]) == (pytest.approx(least, rel=1e-6), solver)
    for tolerance in (1e-1, 1e-3, 1e-6, 1e-10):
        answer = result("fit", *flags, "--tolerance", tolerance)
        assert answer["objective"] - least <= answer["gap"] <= tolerance


def test_threads_do_not_change_the_result(tmp_path):
    path = saved(tmp_path / "a", *make_rows(30_000, 20, 0.9))
    assert result("fit", path, "--threads", 1) == result("fit", path, "--threads", 3)


def predictions(model, data):
    return result("predict", model, data)["predictions"]


CLEAN = "1 1:2 3:1\n-1 2:1.5\n1 1:1\n-1\n"


@pytest.mark.parametrize(
    "content",
    [
        "1 0:2 2:1\n-1 1:1.5\n1 0:1\n-1\n",
        "1 3:1 1:2\n-1 2:1.5\n1 1:1\n-1\n",
        "# made today\n\n+1 1:2 3:1 # first\n\n-1 qid:4 2:15e-1\n1.0 1:1\n-1 \n",
        "1 1:2 3:1\n0 2:1.5\n1 1:1\n0\n",
        "4.000000 1:2 3:1\n2.000000 2:1.5\n4 1:1\n2\n",
        "1 1:2 18446744073709551615:1\n-1 9223372036854775808:1.5\n1 1:1\n-1\n",
    ],
)
@every_saving
def test_libsvm_as_people_write_it(tmp_path, content, save):
    def objective(content):
        return result("fit", "-", "--lambda", 0.1, stdin=content.encode())["objective"]

    assert objective(save(content)) == pytest.approx(objective(CLEAN), rel=1e-7)


def test_test_files_may_spell_labels_otherwise_and_have_new_features(tmp_path):
    model, test = tmp_path / "model", write(tmp_path / "test", "+1 1:2 99:1000\n-1.0 2:2\n")
    answer = result("fit", write(tmp_path / "a", CLEAN), "--model", model, "--test", test)
    assert (answer["test"]["error"], predictions(model, test)) == (0, [1, -1])
    assert predictions(model, write(tmp_path / "bare", "1:2\n2:2\n")) == [1, -1]


@pytest.mark.parametrize("value", ["3.7e-208", "1e100"])
def test_extreme_values(tmp_path, value):
    path = write(tmp_path / "a", "-1 1:0\n" * 30 + f"1 1:{value}\n")
    text("fit", path, "--holdout", 0, "--lambda", 1e-4, "--model", tmp_path / "model")
    assert predictions(tmp_path / "model", path) == [-1] * 30 + [1]


def test_the_scale_of_a_column_does_not_matter(tmp_path):
    rows, labels = make_rows(500, 4, 1)
    stretched = rows @ sparse.diags([1e-30, 1e-6, 1e9, 1e80])
    first, second = (
        result("fit", saved(tmp_path / "a", r.tocsr(), labels)) for r in (rows, stretched)
    )
    assert second["objective"] == pytest.approx(first["objective"], rel=1e-5)
    assert "beyond 1e15" in refusal("fit", tmp_path / "a", "--no-scale")


def table(delimiter=",", decimal="."):
    random = np.random.default_rng(3)
    frame = pd.DataFrame(
        {"when": 1.7e9 + random.integers(0, 50, 200), "size": random.random(200).round(4)}
    )
    frame["city"] = random.choice(["Zürich", 'the "bay", north', ""], 200)
    frame.loc[::9, "size"] = np.nan
    frame["kind"] = np.where(
        frame.city == "Zürich", "=a", np.where(frame.when > 1.7e9 + 25, "b", "c")
    )
    return frame.to_csv(index=False, sep=delimiter, decimal=decimal)


@pytest.mark.parametrize(
    "content",
    [
        table(),
        "\ufeff" + table(";", ",").replace("\n", "\r\n"),
        "Survey of 2026\n\n" + table("\t") + "\t\t\t\n",
    ],
    ids=["plain", "semicolons", "title"],
)
def test_tables(tmp_path, content):
    path, model = write(tmp_path / "a.csv", content), tmp_path / "model"
    answer = result("fit", path, "--target", "Kind", "--model", model)
    assert answer == result("fit", write(tmp_path / "clean.csv", table()), "--target", "kind")
    assert (answer["classes"], answer["features"]) == (["=a", "b", "c"], 6)
    assert result("predict", model, path)["test"]["error"] < 0.03
    new = write(tmp_path / "new.csv", "city,size,when\nZürich,,1700000000\nBern,0.5,1700000049\n")
    header, *rows = csv.reader(text("predict", model, new, "--quiet").splitlines())
    assert [header[1:], [row[0] for row in rows]] == [["'=a", "b", "c"], ["'=a", "b"]]
    assert all(0 < float(chance) <= 1 for row in rows for chance in row[1:])


@pytest.mark.parametrize(
    "flags", [[], ["--loss", "huber"], ["--loss", "hinge"], ["--solver", "gd"]]
)
def test_the_saved_model_is_the_one_that_was_tested(tmp_path, flags):
    target = "when" if "huber" in flags else "kind"
    path = write(tmp_path / "a.csv", table())
    answer = result(
        "fit", path, "--target", target, "--holdout", 0, "--model", tmp_path / "m", *flags
    )
    test = result("predict", tmp_path / "m", path)["test"]
    assert test["loss"] == pytest.approx(answer["estimate"]["training_loss"], rel=1e-4)


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        ("1 1:2\n-1 1:x\n", [], "a:2: expected INDEX:VALUE, found '1:x'"),
        ("1 1:2\n-1 1:nan\n", [], "a:2: a value must be finite"),
        ("1 2:2 1:1 2:3\n", [], "a:1: the index 2 stands twice"),
        ("1 1:2\n1 1:3\n", [], "of one class"),
        ("", [], "holds no rows"),
        ("x,y\n1,0\n", ["--target", "z"], "no column 'z'; the first row has: x, y"),
        ("x,y\n1,0\n2,1\n3,0\nmany,1\n", ["--target", "y"], "a:5: expected a number for 'x'"),
        ("x,y\n1,0\n2\n", ["--target", "y"], "a:3: 1 cells, where the header has 2"),
        ("x,y\n1,a\n2,b\n", ["--target", "y", "--loss", "squared"], "holds text"),
    ],
)
def test_damage_is_named(tmp_path, content, flags, message):
    assert message in refusal("fit", write(tmp_path / "a", content), *flags)


def test_models_are_versioned_and_checked(tmp_path):
    stored, data = ROOT / "tests/stored/model-1.json", write(tmp_path / "a", CLEAN)
    assert predictions(stored, data) == [1, -1, 1, -1]
    model = json.loads(stored.read_text())
    for change, message in [({"version": 3}, "upgrade"), ({"weights": [[1]]}, "damaged")]:
        assert message in refusal(
            "predict", write(tmp_path / "m", json.dumps(model | change)), data
        )
    assert "damaged" in refusal("predict", write(tmp_path / "m", stored.read_text()[:50]), data)


@pytest.fixture(scope="module")
def sorted_by_label(tmp_path_factory):
    rows, labels = make_rows(4000, 50, 1)
    lines = saved(tmp_path_factory.mktemp("big") / "a", rows, labels).read_text().splitlines(True)
    return write(tmp_path_factory.mktemp("big") / "sorted", "".join(sorted(lines * 100)))


@pytest.mark.uninstrumented
def test_a_sorted_file_does_not_fool_a_budget(sorted_by_label, tmp_path):
    test = saved(tmp_path / "test", *make_rows(2000, 50, 1, seed=5))
    answer = result("fit", sorted_by_label, "--budget", "150ms", "--test", test)
    assert (answer["limit"], answer["classes"]) == ("time", [-1, 1])
    assert answer["rows"] < 360_000
    assert answer["test"]["error"] < 0.17
    assert (answer["certificate"]["error_at_most"] is None) == bool(answer["no_certificate"])
    assert result("fit", test, "--budget", "1m")["limit"] == "data"


def test_the_start_of_a_compressed_file_is_no_sample(tmp_path):
    path = write(tmp_path / "a.gz", gzip.compress(CLEAN.encode() * 100_000) * 50)
    answer = result("fit", path, "--budget", "200ms")
    assert (answer["limit"], answer["certificate"]["loss_at_most"]) == ("time", None)


def test_stability_is_stated_only_within_its_assumptions(tmp_path):
    path = saved(tmp_path / "a", *make_rows(1000, 10, 1))

    def stability(*flags):
        stated = [] if "squared" in flags else ["--classes=-1,1"]
        answer = result("fit", path, *stated, *flags)
        return answer["certificate"]["stability"] or answer["no_stability"]

    fixed = ["--steps", 50, "--step-size", 0.5]
    assert stability("--solver", "gd", *fixed) == pytest.approx(2 * 0.5 * 50 / 900)
    assert stability("--solver", "sgd", *fixed, "--row-norm", 2) == pytest.approx(
        2 * 0.5 * 4 * 50 / 900
    )
    assert stability("--solver", "gd") == pytest.approx(20 / 30, rel=0.01)
    assert "only for --solver gd or sgd" in stability()
    assert "squared" in stability("--solver", "gd", "--loss", "squared")
    assert "above 1/β" in stability("--solver", "gd", "--step-size", 5)
    assert "clock" in stability("--solver", "gd", "--steps", 10**9, "--budget", "100ms")
    assert "in expectation" in " ".join(
        text("fit", path, "--solver", "sgd", "--classes=-1,1").split()
    )
    assert "--solver gd or sgd" in refusal("fit", path, "--steps", 5, status=2)


def test_plan(tmp_path):
    rows, labels = make_rows(3000, 10, 1)
    answer = result(
        "plan",
        "fit",
        saved(tmp_path / "a", rows, labels),
        *RAW[:2],
        "--lambda",
        0.01,
        "--budget",
        9,
    )
    condition = np.linalg.eigvalsh((rows.T @ rows).toarray() / 3000).max() / 4 / 0.01 + 1
    assert answer["condition_number"] == pytest.approx(condition, rel=0.05)
    assert answer["textbook"]["operations"] == pytest.approx(
        30_000 * condition * np.log(1e4), rel=0.05
    )
    best = min(answer["choices"], key=lambda choice: choice["total"])
    assert (best["rows"], best["fits"]) == (3000, True)


REAL = ["a1a/a1a", "a9a/a9a", "agaricus/agaricus.txt.train", "breast-cancer/breast-cancer"]
REAL += [
    "cocoa-small/small_train.dat",
    "heart/heart_scale",
    "housing/housing_scale",
    "abalone/abalone.train_0",
]


@needs_data
@pytest.mark.filterwarnings("ignore::scipy.linalg.LinAlgWarning")
@pytest.mark.parametrize("name", REAL)
def test_real_objectives(name):
    rows, labels = load_svmlight_file(DATA / "libsvm" / name)
    rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
    for loss in ("logistic", "hinge") if len(set(labels)) == 2 else ("squared", "huber"):
        answer = result("fit", DATA / "libsvm" / name, *RAW, "--loss", loss, "--lambda", 1e-3)
        assert answer["objective"] == pytest.approx(
            least_objective(rows, labels, loss, 1e-3), rel=1e-6
        )


@needs_data
def test_a9a_with_no_flags():
    answer = result("fit", DATA / "libsvm/a9a/a9a", "--test", DATA / "libsvm/a9a/a9a.t")
    assert answer["test"]["with_repeats"]["error"] <= 0.152


def tuned_pipeline(classifies):
    numbers = make_pipeline(SimpleImputer(add_indicator=True), StandardScaler())
    columns = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(handle_unknown="ignore"),
    )
    grid = {"C": np.logspace(-2, 3, 6)}
    logistic = GridSearchCV(LogisticRegression(max_iter=2000), grid, scoring="neg_log_loss", cv=3)
    return make_pipeline(columns, logistic if classifies else RidgeCV(np.logspace(-3, 3, 13)))


@needs_data
@pytest.mark.parametrize(
    ("name", "target"),
    [("penguins", "species"), ("titanic", "survived"), ("tips", "tip"), ("cancer", "y")],
)
def test_as_good_as_a_tuned_pipeline(tmp_path, name, target):
    if name == "cancer":
        rows, labels = load_svmlight_file(DATA / "libsvm/breast-cancer/breast-cancer")
        frame = pd.DataFrame(rows.toarray()).add_prefix("x").assign(y=labels)
    else:
        frame = pd.read_csv(DATA / f"csv/seaborn/{name}.csv").drop(columns="alive", errors="ignore")
    ours, theirs = [], []
    for fold in range(5):
        test = frame.sample(frac=1, random_state=0)[fold::5]
        train = frame.drop(test.index)
        paths = [
            write(tmp_path / f"{i}.csv", part.to_csv(index=False))
            for i, part in enumerate((train, test))
        ]
        found = result("fit", paths[0], "--target", target, "--test", paths[1])
        found = found["test"]["with_repeats"]
        peer = tuned_pipeline(name != "tips").fit(train.drop(columns=target), train[target])
        guesses = peer.predict(test.drop(columns=target))
        ours.append(found["rmse" if name == "tips" else "error"])
        theirs.append(
            np.mean((guesses - test.tip) ** 2) ** 0.5
            if name == "tips"
            else np.mean(guesses != test[target])
        )
    print(name, np.mean(ours), np.mean(theirs))
    assert np.mean(ours) <= 1.02 * np.mean(theirs) + 0.007


BIRDS = "size,town,kind\n" + "1,Zürich,finch\n5,Bern,jay\n" * 10


def test_names_that_a_model_could_not_keep_are_refused(tmp_path):
    legacy = write(tmp_path / "legacy.csv", BIRDS.encode("cp1252"))
    assert "legacy.csv:2: a name or category is not UTF-8" in refusal(
        "fit", legacy, "--target", "kind"
    )
    result(
        "fit", write(tmp_path / "a.csv", BIRDS), "--target", "kind", "--model", tmp_path / "model"
    )
    assert "not UTF-8" in refusal("predict", tmp_path / "model", legacy)


def test_categories_that_training_never_saw_are_counted(tmp_path):
    other = write(tmp_path / "other.csv", "size\nsize,town\n1,ZÜRICH\n5,Bern\n5,Chur\n")
    job = [
        "fit",
        write(tmp_path / "a.csv", BIRDS),
        "--target",
        "kind",
        "--model",
        tmp_path / "model",
    ]
    assert "in the test, 2 cells held a category" in result(*job, "--test", other)["notes"][-1]
    done = run("predict", tmp_path / "model", other)
    assert [row.split(",")[0] for row in done.stdout.split()[1:]] == ['"finch"', '"jay"', '"jay"']
    assert done.stderr.startswith("Note: 2 cells held a category")


def test_a_title_that_is_the_name_of_the_target(tmp_path):
    plain, titled = (
        result("fit", write(tmp_path / "a.csv", title + BIRDS), "--target", "kind")
        for title in ("", "Kind,,\n")
    )
    assert plain == titled
