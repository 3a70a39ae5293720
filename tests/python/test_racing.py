import certune
import pandas as pd
import pytest


def test_copies_in_a_list_are_not_fresh():
    def race(instances):
        return certune.race(lambda c, i: c + i["size"], [5, 1], instances, cost_range=(0, 20))

    once, often = race([{"size": 1}, {"size": 2}]), race([{"size": k % 2 + 1} for k in range(400)])
    assert (often.json["repeats"], often.beats_default) == (398, False)
    assert often.certificate == once.certificate
    assert race([{"size": k / 100} for k in range(400)]).beats_default


def test_the_rows_of_a_frame_are_candidates_and_instances():
    candidates = pd.DataFrame({"name": ["usual", "deep"], "depth": [1, 3], "rule": ["a", "b"]})
    instances = pd.DataFrame({"size": [10, 20, 30], "kind": list("xyz")})
    found = certune.race(lambda c, i: i["size"] / c["depth"], candidates, instances)
    assert (found.winner, found.instances) == ("deep", 3)
    assert found.json["mean"] == pytest.approx(20 / 3)


def test_a_frame_of_costs_is_read_as_a_file_is():
    frame = pd.DataFrame({"seed": [1, 2], "old": [5, 6], "new": [4, 5], "bad": [1, float("nan")]})
    found = certune.race(table=frame, cutoff=100)
    assert ([c.name for c in found.candidates], found.winner) == (["old", "new", "bad"], "new")
    with pytest.raises(certune.InputError, match="a second run"):
        certune.race(table=pd.DataFrame({"a": [1, 2], "b": [2, 1]}, index=["x", "x"]))


def test_a_function_resumes_from_its_record(tmp_path):
    calls = []

    def race():
        return certune.race(
            lambda c, i: calls.append(c) or c * i, [2, 1], range(1, 41), record=tmp_path / "r.db"
        )

    first, again = race(), race()
    assert len(calls) == first.runs + 2
    assert again.verdict == first.verdict
    assert (first.verdict.status, first.recommended.name) == ("proved", "1")
