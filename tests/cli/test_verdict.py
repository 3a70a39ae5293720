"""The verdict of `tune`, checked against the instances' own curves."""

import csv
import re

import pytest
from support import DATA, needs_data, refusal, result, text, write


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    text("generate", "mwis", folder, "--count", 1000)
    return folder


def star(folder, name, centre, leaves):
    """Below some θ the centre is taken, and above it the leaves, each of weight 10."""
    lines = [f"{leaves + 1} {leaves} 10", " ".join(map(str, [centre, *range(2, leaves + 2)]))]
    write(folder / f"{name}.graph", "\n".join([*lines, *["10 1"] * leaves]) + "\n")


def stars(folder, count, first=0):
    """The default takes the centre, which is worth just 1 less than the leaves."""
    for leaves in range(first + 2, first + count + 2):
        star(folder, leaves, 10 * leaves - 1, leaves)
    return folder


def test_the_demo_is_proved_and_fits_a_terminal(demo):
    answer, shown = result("tune", "mwis", demo), text("tune", "mwis", demo)
    verdict = answer["verdict"]
    assert (verdict["status"], verdict["held_out"]) == ("proved", 666)
    assert 0.0015 * answer["default"]["mean"] < verdict["gain_at_least"] < verdict["estimate"]
    assert verdict["beyond_cap"] == pytest.approx(1 - 0.01 ** (1 / 666))
    assert shown.startswith(f"Use θ = {answer['recommended']['theta']}. It gains at least")
    assert sum(len(line) // 80 + 1 for line in shown.splitlines()) <= 24
    gain, cap, rare, average = map(
        float,
        re.search(
            r"least (\S+) .* up to (\S+)\.\n.* under (\S+)% .* average (\S+)\.\n", shown, re.S
        ).groups(),
    )
    assert 0.99 * verdict["gain_at_least"] < gain <= verdict["gain_at_least"]
    assert 0.99 * verdict["loss_cap"] < cap <= verdict["loss_cap"]
    assert 100 * verdict["beyond_cap"] <= rare < 110 * verdict["beyond_cap"]
    limit = verdict["loss_cap"] + verdict["gain_at_least"] / verdict["beyond_cap"]
    assert 0.99 * limit < average <= limit
    assert "Guarantee" not in shown
    assert "Guarantee" in text("tune", "mwis", demo, "--verbose")


def test_equal_gains_give_the_known_bound(tmp_path):
    """Twenty gains of 1 under a cap of 2: the bets are all 0.8."""
    verdict = result("tune", "mwis", stars(tmp_path, 30))["verdict"]
    assert (verdict["held_out"], verdict["loss_cap"], verdict["estimate"]) == (20, 2, 1)
    growth = (25 ** (1 / 20) - 1) / 0.8
    assert verdict["gain_at_least"] == pytest.approx((1 - 2 * growth) / (1 + growth), abs=0.02)


def test_a_test_set_is_held_out_whole(tmp_path):
    tuned, fresh = stars(tmp_path / "a", 5), stars(tmp_path / "b", 25)
    answer = result("tune", "mwis", tuned, "--test", fresh)
    assert (answer["verdict"]["status"], answer["verdict"]["held_out"]) == ("proved", 20)
    assert answer["recommended"]["theta"] == answer["test"]["recommended"]["theta"]


def test_what_loses_on_the_test_set_is_not_recommended(tmp_path):
    for leaves in range(30, 40):
        star(tmp_path / "b", leaves, 10 * leaves + 1, leaves)
    answer = result("tune", "mwis", stars(tmp_path / "a", 8), "--test", tmp_path / "b")
    assert (answer["verdict"]["status"], answer["verdict"]["estimate"]) == ("keep_default", -1)
    assert answer["recommended"] == answer["default"]


def test_few_instances_are_not_enough(tmp_path):
    shown = text("tune", "mwis", stars(tmp_path, 6))
    assert re.match(
        r"θ = \S+ is probably better .*, but 6 instances cannot prove it. About 15 ", shown
    )
    assert result("plan", "mwis", tmp_path)["pilot"]["instances_for_verdict"] == 15


def test_copies_prove_nothing(tmp_path):
    folder = stars(tmp_path, 6)
    verdict = result("tune", "mwis", *[folder] * 30)["verdict"]
    assert (verdict["status"], verdict["instances"], verdict["held_out"]) == ("unproved", 6, 4)


@pytest.mark.parametrize("flags", [[], ["--range", "3:4"], ["--holdout", 0]])
def test_the_default_is_kept_where_nothing_beats_it(tmp_path, flags):
    for leaves in range(2, 30):
        star(tmp_path, leaves, 10 * leaves + 1, leaves)
    answer = result("tune", "mwis", tmp_path, *flags)
    assert answer["recommended"] == answer["default"]
    assert "Keep the default. Nothing here beats it." in text("tune", "mwis", tmp_path, *flags)


def test_nothing_held_out_proves_nothing(demo):
    verdict = result("tune", "mwis", demo, "--holdout", 0)["verdict"]
    assert (verdict["status"], verdict["gain_at_least"]) == ("unproved", None)
    assert "--holdout" in refusal("tune", "mwis", demo, "--holdout", 1, status=2)


def test_a_clock_leaves_fewer_instances_and_a_weaker_bound(tmp_path, graphs):
    write(tmp_path / "slow", "#!/bin/sh\nsleep 0.05\necho 1 inf\n").chmod(0o755)
    job = ["tune", "exec", graphs, "--command", f"{tmp_path}/slow {{theta}} {{instance}}"]
    answer = result(*job, "--no-check", "--budget", 1.5, "--threads", 1)
    verdict = answer["verdict"]
    assert answer["limit"] == "time"
    assert verdict["instances"] == max(
        size for rung in range(20) if (size := int(2 ** (rung / 2))) <= answer["instances"]
    )
    if verdict["held_out"]:
        delta = 0.15 * 0.05**2 / 384
        assert verdict["beyond_cap"] == pytest.approx(
            1 - (0.2 * delta) ** (1 / verdict["held_out"])
        )


def test_a_budget_that_suffices_changes_nothing(graphs):
    assert (
        result("tune", "mwis", graphs, "--budget", 600)["verdict"]
        == result("tune", "mwis", graphs)["verdict"]
    )


def test_shards_keep_the_share_held_out(tmp_path, graphs):
    job = ["tune", "mwis", graphs, "--holdout", 0.5]
    for index in (1, 2):
        text(*job, "--shard", f"{index}/2", "--save", tmp_path / str(index))
    assert result("merge", tmp_path / "1", tmp_path / "2") == result(*job)
    assert "shards are missing" in result("merge", tmp_path / "1")["verdict"]["obstacle"]


def test_a_portfolio_is_greedy_on_the_exact_curves(tmp_path, graphs):
    job = ["tune", "mwis", graphs, "--portfolio", 3, "--holdout", 0]
    members = result(*job, "--instance-curves", tmp_path / "each.csv")["portfolio"]
    with open(tmp_path / "each.csv") as file:
        pieces = [(row[0], *map(float, row[1:])) for row in list(csv.reader(file))[1:]]

    def values(theta):
        return {name: value for name, low, high, value in pieces if low <= theta < high}

    best, every = values(members[0]["theta"]), [values(piece[1]) for piece in pieces]
    for member in members[1:]:
        top = max(sum(max(best[name], other[name]) for name in best) for other in every)
        best = {name: max(best[name], value) for name, value in values(member["theta"]).items()}
        assert sum(best.values()) == top == pytest.approx(40 * member["mean"])
    assert text(*job).startswith("The best of 3 runs (θ = ")


@needs_data
def test_no_change_is_advised_that_is_expected_to_lose():
    answer = result("tune", "savings", DATA / "cvrp/A")
    assert answer["estimate"]["gain"] < 0
    assert (answer["verdict"]["status"], answer["recommended"]["theta"]) == ("keep_default", 1)
