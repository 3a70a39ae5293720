import ctypes
import gc
import threading
import time
import weakref

import certune
import numba
import numpy as np
import pandas as pd
import pytest
from support import result, text, write

FEATURES = {"value": 1, "size": (0, "ln size")}


@pytest.fixture(scope="module")
def shops(tmp_path_factory):
    return certune.generate("jobshop", tmp_path_factory.mktemp("shops"), count=60, size=12)


def knapsacks(count=150):
    random = np.random.default_rng(0)
    return [(random.random(20) + 0.01, random.random(20) + 0.01, 2.5) for _ in range(count)]


def pack(instance, chooser):
    values, sizes, room = instance
    features = np.column_stack((np.log(values), np.log(sizes)))
    left, total = sizes <= room, 0.0
    while left.any():
        item = chooser.best(features, where=left)
        chooser.record(item)
        room -= sizes[item]
        total += values[item]
        left[item] = False
        left &= sizes <= room
    return total


compiled_pack = numba.njit(pack)


def timeless(answer):
    return {key: value for key, value in answer.json.items() if key != "timings"}


def test_a_built_in_rule_is_learnt_applied_and_exported(shops, tmp_path):
    path = tmp_path / "rule.json"
    learnt = certune.learn("jobshop", shops, runs=1000, model=path)
    assert timeless(learnt) == result("learn", "jobshop", shops, "--runs", 1000)
    assert isinstance(learnt.verdict, certune.Verdict)
    assert learnt.learnt.mean < learnt.default.mean
    assert learnt.model.strip() == path.read_text().strip()
    expected = result("solve", "jobshop", shops, "--model", path, "--tries", 4)
    for model in (learnt, path):
        assert timeless(certune.solve("jobshop", shops, model=model, tries=4)) == expected
        assert certune.export(model) == text("export", path)
    name, weight = next(iter(learnt.weights.items()))
    assert certune.tune("jobshop", shops, model=learnt, along=name).default.theta == weight
    with pytest.raises(certune.InputError, match="learnt for jobshop"):
        certune.solve("knapsack", knapsacks(1), model=learnt)


def test_a_function_is_learnt_and_its_export_chooses_alike(tmp_path):
    instances = knapsacks()
    learnt = certune.learn(pack, instances, features=FEATURES, runs=800, model=tmp_path / "rule")
    assert learnt.verdict.status == "proved"
    assert learnt.weights["size"] < 0 < learnt.weights["value"]
    solved = certune.solve(pack, instances[:20], model=learnt)
    from_file = certune.solve(pack, instances[:20], model=tmp_path / "rule", features=FEATURES)
    assert from_file.instances == solved.instances
    source, exported = certune.export(learnt, "python"), {}
    assert "ln size" in source
    exec(source, exported)

    class Exported(list):
        record = list.append

        def best(self, features, where):
            return np.flatnonzero(where)[exported["choose"](features[where])]

    for instance, found in zip(instances, solved.instances, strict=False):
        assert (pack(instance, chosen := Exported()), chosen) == (found.value, found.solution)


@pytest.mark.parametrize("goal", ["minimise", "minimize"])
def test_a_result_carries_the_goal_to_solve(goal):
    heuristic = certune.Heuristic(pack, goal, features=FEATURES, unit="euros")
    learnt = certune.learn(heuristic, knapsacks(), runs=400)
    assert learnt.learnt.mean < learnt.default.mean
    assert "euros an instance" in str(learnt)
    once, often = (certune.solve(pack, knapsacks(9), model=learnt, tries=k) for k in (1, 20))
    assert often.mean < once.mean


def test_features_may_come_by_name():
    for form in (dict, pd.DataFrame):

        def pick(instance, chooser, form=form):
            return instance[0][chooser.best(form({"size": 1.0, "value": instance[0]}))]

        learnt = certune.learn(pick, knapsacks(20), features=FEATURES, runs=64)
        assert learnt.default.mean == pytest.approx(np.mean([v.max() for v, *_ in knapsacks(20)]))


@pytest.mark.parametrize(
    "compile_", [lambda function: function, numba.njit], ids=["plain", "numba"]
)
def test_a_bad_feature_or_choice_is_named(compile_):
    @compile_
    def pick(rows, chooser):
        return float(rows[chooser.best(rows), 1]) / float(rows[0, 0])

    def learn(change):
        instances = [change(rows) for rows in np.random.default_rng(0).random((30, 5, 2))]
        return certune.learn(pick, instances, features={"a": 1, "b": 0}, runs=200)

    with pytest.raises(certune.InputError, match=r"instances\[\d+\]: the feature b is NaN"):
        learn(lambda rows: rows * [1, np.nan])
    assert "the feature a was the same" in str(learn(lambda rows: rows * [0, 1] + [1, 0]))
    with pytest.raises(certune.InputError, match="at least one candidate"):
        learn(lambda rows: rows[:0])
    with pytest.raises(ValueError, match="a column for each"):
        learn(lambda rows: rows.T.copy())
    with pytest.raises(ZeroDivisionError):
        learn(lambda rows: rows * [0, 1])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "needs features="),
        ({"features": ["a", "b"]}, "takes a dict"),
        ({"features": {"a b": 1}}, "'a b' cannot name a feature"),
        ({"features": {"a": "heavy"}}, "a needs a weight"),
        ({"features": FEATURES, "goal": "least"}, "goal= takes"),
        ({"features": FEATURES, "only": ["sise"]}, "no feature 'sise'; it has value, size"),
    ],
)
def test_mistakes_in_describing_a_function(options, message):
    with pytest.raises(certune.UsageError, match=message):
        certune.learn(pack, knapsacks(5), **options)


def test_compiled_code_gives_the_same_bits_on_any_threads():
    instances = knapsacks()
    instances[3] = (*instances[3][:2], 2)  # another type of capacity
    instances[4] = (instances[4][0][::-1], *instances[4][1:])  # and another layout
    answers = [
        certune.learn(compiled_pack, instances, features=FEATURES, runs=800, threads=threads)
        for threads in (1, 3)
    ]
    assert timeless(answers[0]) == timeless(answers[1])
    plain, compiled = (
        certune.solve(function, instances[:9], model=answers[0], tries=5)
        for function in (pack, compiled_pack)
    )
    assert plain.instances == compiled.instances
    with pytest.raises(certune.InputError, match=r"one type, but instances\[1\]"):
        certune.learn(compiled_pack, [instances[0], instances[0][:2]], features=FEATURES)
    with pytest.raises(certune.InputError, match=r"cannot take instances\[0\], a dict"):
        certune.learn(compiled_pack, [{}], features=FEATURES)


def test_compiled_code_runs_on_all_threads_while_the_gil_is_held():
    thread_id = ctypes.CFUNCTYPE(ctypes.c_int)(("gettid", ctypes.CDLL(None)))

    @numba.njit
    def pick(instance, chooser):
        rows, log = instance
        log[0] += 1
        log[1] = thread_id()
        return rows[chooser.best(rows), 1]

    logs = np.zeros((40, 2))
    instances = list(zip(np.random.default_rng(0).random((40, 20000, 2)), logs, strict=True))
    options = {"features": {"a": 1, "b": 0}, "runs": 40000, "threads": 2}
    learning = threading.Thread(target=certune.learn, args=(pick, instances), kwargs=options)
    learning.start()
    threads = set()
    while learning.is_alive() and logs[:, 0].sum() < 3000:
        threads |= set(logs[:, 1])
        time.sleep(0.002)
    before = logs[:, 0].sum()
    ctypes.PyDLL(None).usleep(300_000)  # PyDLL keeps the GIL
    assert logs[:, 0].sum() > before + 100
    learning.join()
    assert len(threads - {0}) == 2


def test_compiled_code_lets_its_instances_go():
    instances = knapsacks(10)
    certune.learn(compiled_pack, instances, features=FEATURES, runs=64)
    watched = weakref.ref(instances[0][0])
    del instances
    gc.collect()
    assert watched() is None


def test_compiled_code_is_tuned_exactly():
    @numba.njit
    def greedy(instance, tracer):
        values, sizes, room = instance
        left, total = sizes <= room, 0.0
        while left.any():
            item = tracer.argmax(values, sizes, form="power", where=left)
            room -= sizes[item]
            total += values[item]
            left[item] = False
            left &= sizes <= room
        return total

    ours, built_in = certune.tune(greedy, knapsacks(30)), certune.tune("knapsack", knapsacks(30))
    assert (ours.best.from_, ours.best.to) == (built_in.best.from_, built_in.best.to)
    assert ours.verdict.status == built_in.verdict.status
    crossing = numba.njit(lambda at, tracer: tracer.less((at, 0), (0, 1)) + tracer.argmax([1], [1]))
    assert list(certune.tune(crossing, [3.0]).curve.from_) == [0, 3]


def test_test_instances_may_be_in_memory(tmp_path):
    instances = knapsacks(60)
    learnt = certune.learn(pack, instances[:20], test=instances[20:], features=FEATURES, runs=200)
    assert (learnt.instances, learnt.verdict.held_out) == (60, 40)
    folder = certune.generate("knapsack", tmp_path, count=3)
    for family, test, count in [
        ("knapsack", instances[20:], 40),
        ("knapsack", instances[20], 1),
        ("knapsack", [folder, instances[20]], 4),
        ("knapsack", folder, 3),
    ]:
        assert certune.tune(family, instances[:20], test=test).json["test"]["instances"] == count


def test_a_program_is_learnt(tmp_path):
    for number in range(6):
        write(tmp_path / f"in/{number}", str(number))
    script = write(tmp_path / "cost.awk", "{ print $1 + (a - b) ^ 2 / (a * a + b * b) }")
    command = f"awk -v a={{a}} -v b={{b}} -f {script} {{instance}}"
    learnt = certune.learn(
        "exec", tmp_path / "in", command=command, features={"a": 1, "b": -0.5}, runs=160
    )
    assert learnt.learnt.mean < learnt.default.mean
