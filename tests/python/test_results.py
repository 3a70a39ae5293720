"""Results as pickles and as data frames; spellings, forms of options, and messages."""

import copy
import datetime
import pickle

import certune
import numpy as np
import pandas as pd
import pytest
from support import SAMPLES, result, write

ROWS = np.random.default_rng(0).random((200, 3))
SHOPS = SAMPLES / "jobshop"


@pytest.fixture(scope="module")
def answers(graphs):
    return {
        "tune": certune.tune("mwis", graphs),
        "learn": certune.learn("jobshop", SHOPS, runs=64),
        "solve": certune.solve("jobshop", SHOPS),
        "plan": certune.plan("mwis", size=50),
        "race": certune.race(table=ROWS),
        "select": certune.select(ROWS[:60], ROWS[:60]),
        "fit": certune.fit(ROWS, ROWS.argmax(1), loss="multinomial"),
        "plan_fit": certune.plan_fit(ROWS, ROWS[:, 0]),
    }


def test_pickles_are_whole(answers):
    kept = pickle.loads(pickle.dumps(copy.deepcopy(answers)))
    for name, answer in answers.items():
        assert kept[name] == answer
        for form in (str, repr, type(answer).html, lambda one: one.to_frame().to_csv()):
            assert form(kept[name]) == form(answer)
    assert certune.export(kept["learn"]) == certune.export(answers["learn"])
    for name in ("fit", "select"):
        assert list(kept[name].predict(ROWS)) == list(answers[name].predict(ROWS))


def test_data_frames(answers):
    frames = {name: answer.to_frame() for name, answer in answers.items()}
    assert frames["tune"]["mean"].max() == answers["tune"].best.mean
    assert frames["learn"].set_index("name").weight.to_dict() == answers["learn"].weights
    assert frames["solve"].value.mean() == pytest.approx(answers["solve"].mean)
    assert list(frames["race"]["mean"]) == pytest.approx(ROWS.mean(0))
    assert frames["select"].picked.sum() == 60
    assert list(frames["fit"].weight_1) == [w[1] for w in answers["fit"].coefficients.values()]
    assert frames["plan"].instances.item() == answers["plan"].instances
    assert "importance" in answers["select"].to_frame("features")
    assert (
        answers["race"].to_frame("summary")["verdict.status"].item()
        == answers["race"].verdict.status
    )
    with pytest.raises(certune.UsageError, match="there are curve, summary"):
        answers["tune"].to_frame("curves")


@pytest.mark.parametrize("word", ["maximise", "maximize", "minimise", "minimize"])
def test_every_spelling_of_the_goal(word):
    goal = word.replace("z", "s")
    assert certune.race(table=ROWS, **{word: True}).goal == goal
    assert certune.race(table=ROWS, **{word: False}).goal != goal
    assert result("race", "--table", SAMPLES / "costs/wide.csv", f"--{word}")["goal"] == goal
    for how in ({"goal": word}, {word: True}):
        assert certune.tune(lambda instance, tracer: instance, [1], **how).goal == goal


def test_options_in_pythons_own_forms(graphs, tmp_path):
    for given in ([0, 2], np.array([0, 2])):
        tuned = certune.tune("mwis", graphs, range=given, budget=datetime.timedelta(minutes=2))
        assert (tuned.range.to, tuned.budget) == (2, 120)
    learnt = certune.learn("jobshop", SHOPS, runs=64, only=("idle", "log_work"))
    assert {name for name, weight in learnt.weights.items() if weight} == {"idle", "log_work"}
    listed = write(tmp_path / "listed.csv", "name,code\na,10\nb,20\n")
    asked = {"measure": "output", "record": ":memory:"}
    command = "sh -c 'echo 1; exit {code}' {instance}"
    assert certune.race(command, listed, SHOPS, ok_exit=[10, 20], **asked).outcomes.crashed == 0
    with pytest.raises(certune.InputError, match="give ok_exit=10"):
        certune.race(command.replace("{code}", "10") + " {code}", listed, SHOPS, **asked)


FRAME = pd.DataFrame({"x": ROWS[:, 0], "y": ["a", "b"] * 100})
KNAPSACK = ([1, 2], [1, 2], 2)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: certune.fit(FRAME), "^the data frame: name the column to predict with target="),
        (lambda: certune.fit(FRAME, target="y", ignore="z"), "no column 'z' for ignore=$"),
        (lambda: certune.fit(FRAME, target="y", loss="squared"), "^loss='squared' needs.*'y'"),
        (lambda: certune.fit(FRAME, target="y", lambda_=-1), "^lambda_= takes a number"),
        (lambda: certune.fit(FRAME, hold_out=0.2), "did you mean holdout="),
        (lambda: certune.race(table=FRAME), "^row 0 of the data frame: .* column 'y'"),
        (lambda: certune.tune("knapsak", KNAPSACK), "there are mwis, .*knapsack"),
        (lambda: certune.tune([KNAPSACK], "knapsack"), "or a function, not a list$"),
        (lambda: certune.tune("knapsack", KNAPSACK, goal="minimise"), "has its own goal"),
        (lambda: certune.tune(max, "folder"), "takes a list of instances"),
        (lambda: certune.solve("jobshop", SHOPS, tries=5), "give it with model=$"),
        (lambda: certune.solve("jobshop", SHOPS, model={}), "model= takes a path, not a dict"),
        (lambda: certune.predict(SAMPLES / "rule/small.json", ROWS), "apply it with solve"),
    ],
)
def test_a_message_names_what_the_user_gave(mistake, message):
    with pytest.raises((certune.InputError, certune.UsageError), match=message):
        mistake()
