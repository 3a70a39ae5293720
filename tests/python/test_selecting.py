import certune
import numpy as np
import pandas as pd
import pytest
from support import SAMPLES, result

FEATURES = np.random.default_rng(1).random((90, 2))
COSTS = np.column_stack(
    [np.where(FEATURES[:, 0] < 0.6, 20.0, np.nan), np.where(FEATURES[:, 0] < 0.6, np.inf, 30.0)]
)


def test_arrays_and_frames_agree(tmp_path):
    names = {"algorithms": ["a", "b,c"], "feature_names": ["file_size", 'y"']}
    found = certune.select(COSTS, FEATURES, cutoff=100, model=tmp_path / "m.json", **names)
    assert (found.verdict.status, found.single_best.name) == ("proved", "a")
    assert found.oracle.solved == 90
    wide = pd.DataFrame(COSTS, columns=names["algorithms"])
    frame = pd.DataFrame(FEATURES, columns=names["feature_names"])
    long = wide.reset_index(names="instance").melt("instance", var_name="solver")
    for runs in wide, long, long.set_index(["instance", "solver"]):
        assert certune.select(table=runs, features=frame[::-1], cutoff=100).model == found.model

    new = np.array([[0.1, 0.5], [0.9, np.nan]])
    assert list(found.predict(new, names["feature_names"])) == ["a", "b,c"]
    swapped = pd.DataFrame(new, columns=names["feature_names"]).iloc[:, ::-1]
    assert list(certune.predict(tmp_path / "m.json", swapped)) == ["a", "b,c"]


def test_arrays_without_names():
    assert list(certune.select(COSTS, FEATURES, cutoff=100).predict([[0.9, 0.5]])) == ["1"]
    with pytest.raises(certune.InputError, match="90 rows of runs"):
        certune.select(COSTS, FEATURES[1:], cutoff=100)
    with pytest.raises(certune.UsageError, match="features"):
        certune.select(COSTS)


def test_a_scenario_gives_what_the_command_does():
    found = certune.select(SAMPLES / "scenario")
    del found.json["timings"]
    assert found.json == result("select", SAMPLES / "scenario")
