import math
import os
import random
import time

import certune
import pytest

SPACE = {"x": (0.0, 1.0), "steps": certune.Integer(1, 1000, log=True), "rule": [min, max, None]}
DEFAULT = {"x": 0.1, "steps": 1, "rule": None}


def cost(configuration, instance, seed):
    miss = (configuration["x"] - 0.7) ** 2 + math.log10(configuration["steps"] / 30) ** 2 / 9
    luck = random.Random(seed).lognormvariate(0, 0.05)
    return (1 + instance) * (0.2 + miss + 0.2 * (configuration["rule"] is not max)) * luck


def is_near_the_best(found):
    return abs(found["x"] - 0.7) < 0.15 and 12 < found["steps"] < 75 and found["rule"] is max


@pytest.mark.parametrize("sign", [1, -1])
def test_a_dict_is_searched(sign):
    found = certune.race(
        lambda *call: sign * cost(*call),
        instances=range(60),
        space=SPACE,
        default=DEFAULT,
        runs=200,
        maximise=sign < 0,
    )
    assert is_near_the_best(found.recommended.configuration)
    assert (found.verdict.status, found.runs) == ("proved", 200)


def test_workers_give_the_same_answer():
    asked = {"instances": range(3), "space": SPACE, "default": DEFAULT, "runs": 60}
    alone, shared = certune.race(cost, **asked), certune.race(cost, **asked, workers=3)
    assert (alone.search, alone.runs) == (shared.search, 60)
    assert (alone.verdict.status, alone.verdict.held_out) == ("unproved", 0)


def test_the_space_is_honoured():
    space = {
        "kind": ["a", "b"],
        "size": certune.Integer(2, 50, when="kind == 'a'"),
        "part": certune.Integer(1, "size / 2"),
        "rate": certune.Real(1e-6, 1, log=True),
    }

    def target(c):
        assert ("size" in c) == ("part" in c) == (c["kind"] == "a")
        assert c.get("part", 1) <= c.get("size", 2) / 2
        assert 1e-6 <= c["rate"] <= (0.01 if c["kind"] == "a" else 1)
        return -c.get("part", 0) - c["rate"]

    found = certune.race(target, space=space, forbidden=["kind == 'a' & rate > 0.01"], runs=150)
    assert found.recommended.configuration["part"] >= 23


def test_small_effects_are_found_among_instances_of_any_size():
    def length(configuration, instance, seed):
        return math.nan if seed % 40 == 0 else 2**instance * (300 + cost(configuration, 0, seed))

    found = certune.race(length, instances=range(14), space=SPACE, default=DEFAULT, runs=200)
    assert cost(found.recommended.configuration, 0, 0) < 0.3


@pytest.mark.parametrize("least", [-1, 100])
@pytest.mark.parametrize("penalty", [1e9, 1e300])
def test_a_huge_penalty_does_not_drown_the_rest(least, penalty):
    def target(c, instance, seed):
        return penalty if c["x"] > 0.7 else least + (c["x"] - 0.5) ** 2 + c["y"] / 10

    space, default = {"x": (0.0, 1.0), "y": (0.0, 1.0)}, {"x": 0.65, "y": 0.9}
    found = certune.race(target, instances=range(5), space=space, default=default, runs=100)
    assert target(found.recommended.configuration, 0, 0) < least + 0.01


def test_an_exact_function_gets_the_best_that_was_seen():
    seen = []

    def rough(c):
        seen.append(abs(c["x"] - 0.3) + math.sin(999 * c["x"]) / 20)
        return seen[-1]

    found = certune.race(rough, space={"x": (0.0, 1.0)}, runs=60)
    assert found.json["mean"] == min(seen)


@pytest.mark.parametrize("salt", range(5))
def test_a_setting_is_not_judged_by_its_neighbours_where_they_say_nothing(salt):
    def target(configuration, instance, seed):
        return (
            2
            if configuration == DEFAULT
            else random.Random(f"{salt} {configuration['x']}").randint(1, 7)
        )

    found = certune.race(
        target, instances=range(18), space=SPACE, default=DEFAULT, runs=200, holdout=0
    )
    assert target(found.recommended.configuration, 0, 0) == 1


@pytest.mark.parametrize("seed", [10, 11, 13, 14])
def test_a_choice_below_the_best_hundred_is_listed(seed):
    space = dict.fromkeys("abcde", (0.0, 1.0))
    found = certune.race(
        lambda c, _: c["a"], instances=range(300), space=space, runs=400, seed=seed
    )
    assert found.recommended.name in [candidate.name for candidate in found.candidates]
    assert found.recommended.configuration["a"] < 0.01


def test_it_learns_to_keep_away_from_crashes():
    crashed = []

    def target(c, instance, seed):
        crashed.append(c["x"] > 0.5)
        return math.nan if crashed[-1] else 1 + (c["x"] - 0.3) ** 2 + c["y"]

    space = {"x": (0.0, 1.0), "y": (0.0, 1.0)}
    found = certune.race(target, space=space, default={"x": 0.1, "y": 0.9}, runs=150)
    assert sum(crashed[75:]) <= 10
    assert target(found.recommended.configuration, 0, 0) < 1.1


def test_a_cutoff_ends_a_hung_function_and_a_dead_one_is_a_crash():
    def target(c):
        if c["x"] > 0.9:
            time.sleep(99)
        return os._exit(1) if c["x"] < 0.1 else 100 + c["x"]

    listed = [{"x": 0.5}, {"x": 1}, {"x": 0}]
    found = certune.race(target, listed, space={"x": (0.0, 1.0)}, runs=8, cutoff="500ms")
    assert min(found.json["outcomes"][kind] for kind in ("timed_out", "crashed", "done")) >= 1
    with pytest.raises(ZeroDivisionError):
        certune.race(lambda c: 1 / 0, space=SPACE, workers=2)


def test_held_out_instances_meet_only_the_choice_and_the_default():
    calls = []

    def target(configuration, instance, seed):
        calls.append((configuration, instance))
        return cost(configuration, instance, seed)

    found = certune.race(target, instances=range(30), space=SPACE, default=DEFAULT, runs=240)
    searched, tested = calls[:-20], calls[-20:]
    assert len({instance for _, instance in tested} - {instance for _, instance in searched}) == 10
    assert [one for one, _ in tested] == [DEFAULT, found.recommended.configuration] * 10


@pytest.mark.parametrize(("noise", "visits"), [(0, 2), (2, 6)])
def test_a_gain_that_is_hard_to_see_gets_more_runs_of_the_default(noise, visits):
    calls = []

    def target(configuration, instance, seed):
        calls.append((configuration, instance))
        return cost(configuration, instance, seed) * random.Random(-seed).lognormvariate(0, noise)

    certune.race(target, instances=range(30), space=SPACE, default=DEFAULT, runs=360)
    held_out = {instance for _, instance in calls[-2 * visits * 10 :]}
    searched = [call for call in calls if call[1] not in held_out]
    assert (len(calls), len(held_out), len(searched)) == (360, 10, 360 - 2 * visits * 10)
    met = {instance for configuration, instance in searched if configuration == DEFAULT}
    assert len(met) >= 15 if noise else len(met) <= 4


def test_pure_noise_is_seldom_proved():
    def noise(configuration, instance, seed):
        return random.Random(f"{configuration} {instance} {seed}").lognormvariate(0, 0.3)

    asked = {"instances": range(60), "space": {"x": (0.0, 1.0)}, "runs": 120, "confidence": 0.9}
    statuses = [certune.race(noise, **asked, seed=seed).verdict.status for seed in range(40)]
    assert statuses.count("proved") <= 4
    assert statuses.count("keep_default") >= 10


def test_ask_and_tell_in_any_order():
    search = certune.Search(SPACE, range(5), default=DEFAULT)
    assert search.best == DEFAULT
    for _ in range(15):
        for trial in reversed([search.ask() for _ in range(11)]):
            search.tell(trial, cost(trial.configuration, trial.instance, trial.seed))
    assert is_near_the_best(search.best)
    with pytest.raises(certune.UsageError, match="has been told"):
        search.tell(trial, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"space": {"x": (1, 2, 3)}}, "needs .low, high."),
        ({"space": {"x": []}}, "no choices"),
        ({"space": {"x": (0, 1)}, "default": {"y": 1}}, "no parameter 'y'"),
        ({"space": {"x": (0, 1)}, "default": {"x": 2}}, "outside the domain"),
        ({"space": {"x": (0, 1), "y": (0, 1)}, "default": {"x": 0}}, "^'y' is active"),
    ],
)
def test_a_bad_space(options, message):
    with pytest.raises(ValueError, match=message):
        certune.race(lambda c: 1, **options)
