"""A frame's names and types reach the model."""

import certune
import numpy as np
import pandas as pd
import pytest

random = np.random.default_rng(0)
NUMBERS = pd.DataFrame(random.normal(size=(300, 3)), columns=["a", "b", "c"])


@pytest.mark.parametrize("names", [["a", "b", "c"], [0, 1, 2]])
def test_columns_are_matched_by_name(tmp_path, names):
    frame, labels = NUMBERS.set_axis(names, axis=1), 3 * NUMBERS.a - NUMBERS.c
    turned, path = frame[names[::-1]], tmp_path / "model.json"
    fitted = certune.fit(frame, labels, model=path)
    regressor = certune.Regressor().fit(frame, labels)
    for found in (fitted.predict(turned), certune.predict(path, turned), regressor.predict(turned)):
        assert found == pytest.approx(labels, abs=0.05)
    with pytest.raises(certune.InputError, match="needs the column"):
        fitted.predict(frame[names[1:]])


def test_a_categorical_of_digits_is_no_number():
    codes = pd.Series([1, 2, 3] * 100)
    frame, labels = NUMBERS.assign(code=codes.astype("category")), codes == 2
    new = NUMBERS[:4].assign(code=[1, 2, 3, np.nan])
    for fitted in (
        certune.fit(frame.assign(y=labels), target="y"),
        certune.fit(frame, labels),
        certune.Classifier().fit(frame, labels),
    ):
        found = fitted.predict(new)
        assert (found.dtype, list(found[:3])) == (bool, [False, True, False])


def test_a_categorical_target_has_classes():
    frame = NUMBERS.assign(y=pd.Categorical(np.where(NUMBERS.a > 0, 0.5, 2.5 + (NUMBERS.b > 0))))
    assert certune.fit(frame, target="y").json["classes"] == [0.5, 2.5, 3.5]


def test_dates_and_durations_keep_their_order():
    days = pd.to_timedelta(random.permutation(300), "D")
    for column in (days, pd.Timestamp("2020-01-01") + days):
        frame = pd.DataFrame({"when": column, "y": days.days / 10 + 0.05})
        fitted = certune.fit(frame, target="y")
        later = pd.DataFrame({"when": [column.min() + pd.Timedelta(days=400)]})
        assert fitted.predict(later) == pytest.approx([40.05], abs=0.1)


@pytest.mark.parametrize("kind", [np.float32, np.float64])
@pytest.mark.parametrize("no_scale", [False, True])
def test_copies_in_a_matrix_prove_nothing(kind, no_scale):
    rows = np.tile(NUMBERS[:20].to_numpy(kind), (50, 1))
    assert certune.fit(rows, rows[:, 0] > 0, no_scale=no_scale).certificate.error_at_most == 1


def test_a_matrix_of_times():
    times = 1.7e9 + np.random.default_rng(1).uniform(0, 72, (20_000, 1))
    labels = times[:, 0] > 1.7e9 + 64
    fitted = certune.Classifier().fit(times[::2], labels[::2])
    assert 1 - fitted.score(times[1::2], labels[1::2]) <= fitted.certificate_.error_at_most < 0.03


@pytest.mark.parametrize("as_table", [False, True])
def test_weights_are_copies_and_groups_stay_together(as_table):
    random = np.random.default_rng(2)
    frame = pd.DataFrame(random.normal(size=(300, 2)).round(2), columns=["a", "b"])
    labels = np.digitize(frame.a + random.normal(size=300), [0, 1])
    frame = frame.assign(town=["Bern", "Chur"] * 150) if as_table else frame
    counts = random.integers(0, 4, 300)
    fixed = {"holdout": 0, "scale": False, "penalty": 0.01, "tolerance": 1e-13, "l1_ratio": 0.5}
    weighted = certune.Classifier(class_weight={2: 2}, **fixed).fit(frame, labels, counts)
    copies = np.repeat(np.arange(300), counts * np.where(labels == 2, 2, 1))
    copied = certune.Classifier(**fixed).fit(frame.iloc[copies], labels[copies])
    assert weighted.predict_proba(frame) == pytest.approx(copied.predict_proba(frame), abs=1e-5)
    grouped = certune.fit(frame, labels, groups=[f"p{i // 3}" for i in range(300)], balance=True)
    assert (grouped.json["holdout"]["groups"], grouped.json["holdout"]["rows"]) == (10, 30)
    assert grouped.coefficients["a"][2] > 0 > grouped.coefficients["a"][0]
    with pytest.raises(certune.InputError, match="several labels a row"):
        certune.fit(frame, np.eye(3)[labels])
