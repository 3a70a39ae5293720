import itertools
import pickle

import certune
import matplotlib
import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.datasets import load_diabetes, load_wine
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.utils.estimator_checks import parametrize_with_checks
from support import BUILD, ROOT, SAMPLES, result, text


def weighted_graph(seed, size=40):
    graph = nx.gnp_random_graph(size, 0.15, seed)
    weights = np.random.default_rng(seed).integers(1, 100, size)
    nx.set_node_attributes(graph, dict(enumerate(weights.tolist())), "weight")
    return graph, weights


def test_paths_give_the_commands_result(graphs):
    answer = certune.tune("mwis", graphs, range=(0, 3), max_size=60, score="share")
    expected = result(
        "tune", "mwis", graphs, "--range", "0:3", "--max-size", 60, "--score", "share"
    )
    assert {**answer.json, "timings": None} == {**expected, "timings": None}
    assert answer.best.from_ == expected["best"]["from"]
    assert answer.certificate.recommended.regret == expected["certificate"]["recommended"]["regret"]
    assert (len(answer.curve.mean), answer.curve.to[-1]) == (answer.pieces, 3)
    assert answer.curve.mean.max() == answer.best.mean
    assert repr(answer).startswith("TuneResult(family='mwis', instances=40")
    assert str(answer).startswith(f"θ = {answer.recommended.theta} is probably better")
    assert "<iframe" in answer._repr_html_()
    matplotlib.use("Agg")
    plt.close("all")
    assert len(answer.plot().get_legend().get_texts()) == 3
    assert certune.plan("mwis", size=200, epsilon=0.05).instances == 23577


def test_graphs_in_every_form_agree():
    pairs = [weighted_graph(seed) for seed in range(8)]
    forms = [
        [graph for graph, _ in pairs],
        [(nx.to_scipy_sparse_array(graph), weights) for graph, weights in pairs],
        [(sparse.triu(nx.to_scipy_sparse_array(graph)), weights) for graph, weights in pairs],
        ((nx.to_numpy_array(graph), weights) for graph, weights in pairs),
        [{"edges": list(graph.edges), "weights": weights} for graph, weights in pairs],
    ]
    first, *others = (certune.tune("mwis", form).best for form in forms)
    assert others == [first] * 4


@pytest.mark.parametrize(
    ("family", "instance", "value", "solution"),
    [
        ("mwis", nx.star_graph(["hub", "a", ("b", 1)]), 2, ["a", ("b", 1)]),
        ("mwis", np.array([[0, 1, 1], [1, 0, 0], [1, 0, 0]]), 2, [1, 2]),
        ("knapsack", ([9, 5, 5], [10, 5, 5], 10), 10, [1, 2]),
        ("setcover", (np.array([[1, 1, 0], [1, 0, 1]]), [5, 2, 2]), 4, [1, 2]),
        (
            "tardiness",
            pd.DataFrame({"durations": [4, 2], "weights": [1, 3], "dues": [2, 3]}),
            4,
            [1, 0],
        ),
        ("tardiness", np.array([[4, 1, 2], [2, 3, 3]]), 4, [1, 0]),
        ("savings", ([0, 3, 6], [0, 4, 8], [0, 5, 5], 10), 20, [[1, 2]]),
    ],
)
def test_solutions_count_from_zero_or_name_the_nodes(family, instance, value, solution):
    (found,) = certune.solve(family, instance).instances
    assert (found.value, found.solution) == (value, solution)


def test_errors_are_exceptions():
    with pytest.raises(certune.UsageError, match="no option rang=; did you mean range="):
        certune.tune("mwis", [], rang=(0, 1))
    with pytest.raises(certune.InputError, match=r"instances\[0\]: weights\[1\] must be"):
        certune.tune("mwis", (np.zeros((2, 2)), [1, np.nan]))
    with pytest.raises(certune.InputError, match="in no set"):
        certune.solve("setcover", (np.array([[1], [0]]), [1]))
    with pytest.raises(OSError, match="No such file"):
        certune.tune("mwis", "missing")


def greedy(instance, tracer):
    adjacent, weights = instance
    free, total = np.ones(len(weights), bool), 0
    while free.any():
        v = tracer.argmax(weights, 1 + adjacent.sum(1), form="power", where=free)
        tracer.record(v)
        total += weights[v]
        free &= ~adjacent[v]
        free[v] = False
    return total


def test_a_heuristic_in_python_is_tuned_exactly():
    instances = [(nx.to_numpy_array(g, dtype=bool), w) for g, w in map(weighted_graph, range(6))]
    ours, built_in = certune.tune(greedy, instances * 2), certune.tune("mwis", instances)
    assert np.array_equal(ours.curve.from_, built_in.curve.from_)
    assert (ours.best, ours.json["repeats"]) == (built_in.best, 6)
    worst = certune.tune(certune.Heuristic(greedy, goal="minimise"), instances)
    assert worst.best.mean == ours.curve.mean.min()
    found = certune.solve(greedy, instances).instances[0]
    assert instances[0][1][found.solution].sum() == found.value
    assert (
        certune.tune(BUILD / "tests/libbookings.so", ROOT / "examples/bookings.txt").instances == 3
    )


def test_a_heuristics_faults_come_back():
    calls = itertools.count()
    with pytest.raises(ZeroDivisionError):
        certune.tune(lambda instance, tracer: 1 / instance, [1, 0])
    with pytest.raises(certune.InputError, match="is random"):
        certune.tune(lambda instance, tracer: next(calls), [1])
    with pytest.raises(certune.InputError, match="bad score"):
        certune.tune(lambda instance, tracer: tracer.argmax([np.nan], [1]), [1])


def test_races():
    costs = np.random.default_rng(0).random((300, 3)) * [1, 0.3, 0.9]
    frame = pd.DataFrame(costs, columns=["old", "new", "other"])
    wide = certune.race(table=frame, cost_range=(0, 1))
    assert (wide.winner, wide.separated, wide.runs) == ("new", True, 900)
    long = (
        frame.rename_axis("instance")
        .reset_index()
        .melt("instance", var_name="configuration", value_name="cost")
    )
    assert certune.race(table=long, cost_range=(0, 1)).certificate == wide.certificate
    assert certune.race(table=costs).winner == "1"
    called = certune.race(
        lambda c, row: row[c], {"old": 0, "new": 1}, costs, cost_range=(0, 1), holdout=0
    )
    assert (called.winner, called.beats_default, called.runs < 200) == ("new", True, True)
    with pytest.raises(KeyError):
        certune.race(lambda c, row: {}[c], [1, 2], costs)


def test_fit_on_a_frame_and_on_a_matrix():
    frame = pd.DataFrame({"x": np.arange(100.0), "colour": ["red", "blue"] * 50})
    frame["kind"] = np.where(frame.colour == "red", "a", "b")
    assert list(certune.fit(frame, target="kind").predict(frame[:2])) == ["a", "b"]
    fitted = certune.fit(frame[["x"]], 2 * frame.x + 1, lambda_=1e-9)
    assert fitted.predict([[1000]]) == pytest.approx([2001], rel=1e-4)
    with pytest.raises(certune.InputError, match="NaN"):
        certune.fit(np.array([[1], [np.nan]], np.float32), [0, 1], no_scale=True)


@parametrize_with_checks(
    [
        certune.Classifier(),
        certune.Classifier(loss="hinge"),
        certune.Regressor(),
        certune.Regressor(loss="huber"),
    ]
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_estimators_in_a_pipeline():
    rows, labels = load_wine(return_X_y=True)
    pipeline = make_pipeline(PolynomialFeatures(2), certune.Classifier(budget="5s"))
    assert cross_val_score(pipeline, rows, labels).mean() > 0.94
    classifier = pickle.loads(pickle.dumps(certune.Classifier().fit(rows, labels)))
    assert 0 < classifier.certificate_.error_at_most < 0.5
    assert classifier.decision_function(rows) == pytest.approx(
        rows @ classifier.coef_.T + classifier.intercept_
    )
    rows, labels = load_diabetes(return_X_y=True)
    regressor = certune.Regressor().fit(rows, labels)
    assert regressor.predict(rows) == pytest.approx(rows @ regressor.coef_ + regressor.intercept_)


def test_shards_merge_to_the_answer_of_one_run(graphs, tmp_path):
    parts = [certune.shard("mwis", graphs, i, 3, tmp_path / str(i)) for i in (1, 2, 3)]
    assert certune.merge(parts).certificate == certune.tune("mwis", graphs).certificate
    with pytest.raises(certune.UsageError, match="not saved"):
        certune.tune(greedy, [], save=tmp_path / "function")


def test_a_saved_model_predicts(tmp_path):
    rows = SAMPLES / "table/classes.csv"
    fitted = certune.fit(rows, target="y", model=tmp_path / "model.json")
    printed = text("predict", tmp_path / "model.json", rows, "--quiet").split()[1:]
    expected = [line.split(",")[0].strip('"') for line in printed]
    assert (
        list(certune.predict(tmp_path / "model.json", rows))
        == list(fitted.predict(rows))
        == expected
    )
    assert len(set(expected)) > 1
