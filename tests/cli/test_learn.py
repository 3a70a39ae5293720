"""`learn`, and what is done with its rules."""

import json
import math
import runpy
import signal
import subprocess
import sys
import time

import pytest
from support import BUILD, ROOT, SAMPLES, refusal, result, text, words, write

DELIVERIES = BUILD / "tests/libdeliveries.so"
INCLUDE = f"-I{ROOT / 'include'}"
# Ten choices among random candidates. The objective is the total of a hidden score of those taken.
HIDDEN = r"""
#include <certune/certune.h>
#include <math.h>
#include <stdlib.h>
static const ct_feature features[] = {{"a", 1}, {"b", 0}, {"huge", 0}, {"same", 0}, {0}};
static ct_status read_seed(ct_input *input, const ct_value *, void **instance) {
    return ct_input_count(input, "a seed", 0, 1000000, *instance = malloc(sizeof(size_t)));
}
static double run(const void *instance, ct_chooser *chooser, ct_solution *) {
    ct_random random = ct_random_start(*(const size_t *)instance, 0);
    double rows[8][4], total = 0;
    for (int choice = 0; choice < 10; choice++) {
        for (int i = 0; i < 8; i++) {
            rows[i][0] = ct_random_unit(&random);
            rows[i][1] = SPOIL ct_random_unit(&random);
            rows[i][2] = 1e6 * ct_random_unit(&random);
            rows[i][3] = choice;
        }
        const double *taken = rows[ct_chooser_best(chooser, rows[0], 8)];
        total += HIDDEN_SCORE;
    }
    return total;
}
const ct_family certune_family = {
    CT_FAMILY_ABI, "hidden", CT_MAXIMISE, .read = read_seed, .features = features, .run_rule = run};
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("learn")
    text("generate", "jobshop", folder / "shops", "--count", 150, "--size", 12)
    text("generate", DELIVERIES, folder / "trips", "--count", 90, "--size", 15)
    text("learn", "jobshop", folder / "shops", "--runs", 2000, "--model", folder / "shop.json")
    write(folder / "seeds.txt", "\n".join(map(str, range(300))))
    return folder


@pytest.fixture(autouse=True)
def at_home(home, monkeypatch):
    monkeypatch.chdir(home)


def hidden(folder, score, spoil=""):
    source = write(folder / "hidden.c", HIDDEN)
    flags = [f"-DHIDDEN_SCORE={score}", f"-DSPOIL={spoil}", "-std=c23", "-shared", "-fPIC"]
    subprocess.run(["cc", *flags, INCLUDE, source, "-o", folder / "hidden.so"], check=True)
    return folder / "hidden.so"


def values(answer):
    return [instance["value"] for instance in answer["instances"]]


@pytest.mark.parametrize("shift", [0, -1], ids=["positive", "around-zero"])
def test_hidden_weights_are_found_whatever_their_scale(tmp_path, shift):
    family = hidden(tmp_path, f"taken[0] - 2 * taken[1] + 1e-6 * taken[2] + {shift}")
    answer = result("learn", family, "seeds.txt", "--runs", 6000)
    a, b, huge, same = answer["rules"][0]
    assert (b / a, 1e6 * huge / a, same) == pytest.approx((-2, 1, 0), rel=0.15)
    assert answer["verdict"]["status"] == "proved"
    assert answer["decides"][1] == max(answer["decides"])
    assert any("the feature same was the same" in note for note in answer["notes"])


def test_the_default_is_kept_where_it_is_the_best(tmp_path):
    model = tmp_path / "rule.json"
    job = ["learn", hidden(tmp_path, "taken[0]"), "seeds.txt", "--runs", 800]
    assert text(*job, "--model", model).startswith("Keep the default rule.")
    assert json.loads(model.read_text())["rules"] == [[1, 0, 0, 0]]


def test_a_feature_that_is_nan_is_named(tmp_path):
    family = hidden(tmp_path, "taken[0]", spoil="choice == 9 && i == 3 ? NAN :")
    assert "the feature b is NaN" in refusal("learn", family, "seeds.txt")


def test_the_answer_is_what_solve_gives(tmp_path):
    job = ["learn", "jobshop", "shops", "--runs", 2000]
    answer, shown = result(*job), text(*job)
    assert (answer["verdict"]["status"], answer["verdict"]["held_out"]) == ("proved", 50)
    assert answer["runs"] == 2000 < answer["runs_in_all"] < 3000
    assert (
        answer["learnt"]["mean"]
        == result("solve", "jobshop", "shops", "--model", "shop.json")["mean"]
    )
    assert answer["default"]["mean"] == result("solve", "jobshop", "shops", "--theta", 1)["mean"]
    assert shown.startswith("Use the learnt rule. It gains at least")
    assert sum(len(line) // 80 + 1 for line in shown.splitlines()) <= 24
    for name, weight in zip(answer["features"], answer["rules"][0], strict=True):
        assert f"{weight:+.4g}*{name}" in shown


def test_held_out_instances_play_no_part_in_the_search(tmp_path):
    for seed in (2, 3):
        text(
            "generate",
            DELIVERIES,
            tmp_path / str(seed),
            "--count",
            40,
            "--size",
            15,
            "--seed",
            seed,
        )
    first, second = (
        result("learn", DELIVERIES, "trips", "--runs", 1000, "--test", tmp_path / seed)
        for seed in "23"
    )
    assert first["rules"] == second["rules"]
    model = tmp_path / "rule.json"
    text("learn", DELIVERIES, "trips", "--runs", 1000, "--holdout", 0, "--model", model)
    assert json.loads(model.read_text())["rules"] == first["rules"]
    assert first["verdict"]["held_out"] == 40


def test_only_some_features():
    job = ["learn", "jobshop", "shops", "--runs", 800, "--only"]
    answer = result(*job, "length, idle", "--only", "work_share")
    weighed = {name for name, w in zip(answer["features"], answer["rules"][0], strict=True) if w}
    assert weighed == {"length", "idle", "work_share"}
    assert "no feature 'lenght'; it has log_work, idle, length" in refusal(*job, "lenght", status=2)


def test_a_portfolio_is_the_best_of_its_rules(tmp_path):
    model = tmp_path / "three.json"
    job = ["learn", "jobshop", "shops", "--runs", 2000, "--portfolio", 3, "--model", model]
    assert "which costs 3 runs an instance" in text(*job)
    whole = json.loads(model.read_text())
    singles = [
        values(
            result(
                "solve",
                "jobshop",
                "shops",
                "--model",
                write(tmp_path / "one", json.dumps(whole | {"rules": [rule]})),
            )
        )
        for rule in whole["rules"]
    ]
    together = result("solve", "jobshop", "shops", "--model", model)
    assert values(together) == [min(each) for each in zip(*singles, strict=True)]
    assert together["mean"] == result(*job)["learnt"]["mean"] < sum(singles[0]) / 150


def test_more_tries_never_do_worse_and_each_instance_stands_alone(home):
    job = ["solve", "jobshop", "--model", "shop.json", "--tries"]
    one, few, many = (values(result(*job, tries, "shops")) for tries in (1, 4, 16))
    assert all(a >= b >= c for a, b, c in zip(one, few, many, strict=True))
    assert sum(one) > sum(few) > sum(many)
    assert values(result(*job, 16, sorted(home.glob("shops/*"))[7])) == [many[7]]


def test_a_budget_buys_tries(home):
    shop = min(home.glob("shops/*"))
    (solved,) = result("solve", "jobshop", shop, "--model", "shop.json", "--budget", 0.3)[
        "instances"
    ]
    assert solved["runs"] > 1
    assert "--model" in refusal("solve", "jobshop", shop, "--budget", 1, status=2)


def test_a_budget_gives_the_rule_so_far():
    job = ["learn", "jobshop", "shops", "--runs"]
    answer = result(*job, 10**9, "--budget", 1.5)
    assert (answer["limit"], answer["runs"] > 0) == ("time", True)
    assert result(*job, 800, "--budget", 600) == result(*job, 800)


def test_an_interrupt_gives_the_rule_so_far_and_spares_the_old_one(tmp_path, home):
    model = write(tmp_path / "rule.json", (home / "shop.json").read_text())
    command = words("learn", "jobshop", "shops", "--runs", 10**6, "--model", model, "--json")
    with subprocess.Popen(command, stdout=subprocess.PIPE) as learning:
        time.sleep(3)
        learning.send_signal(signal.SIGINT)
        answer = json.load(learning.stdout)
    assert answer["limit"] == "interrupt"
    assert model.read_text() == (home / "shop.json").read_text()
    assert json.loads((tmp_path / "rule.json.partial").read_text())["rules"] == answer["rules"]


def test_the_curve_along_a_weight_is_that_of_single_runs(tmp_path, home):
    rule, shops = json.loads((home / "shop.json").read_text()), sorted(home.glob("shops/*"))[:5]
    job = ["tune", "jobshop", *shops, "--model", "shop.json", "--along", "length"]
    answer = result(*job, "--curve", tmp_path / "curve.csv")
    assert answer["default"]["theta"] == rule["rules"][0][2]
    pieces = [
        map(float, line.split(",")) for line in (tmp_path / "curve.csv").read_text().split()[1:]
    ]
    assert len(pieces) > 5
    for low, high, mean in pieces[:: len(pieces) // 5]:
        rule["rules"][0][2] = (low + high) / 2
        model = write(tmp_path / "moved.json", json.dumps(rule))
        assert result("solve", "jobshop", *shops, "--model", model)["mean"] == mean


def test_exported_code_makes_the_same_choices(tmp_path):
    """The example's own heuristic, with the exported function in place of the library."""
    model = tmp_path / "rule.json"
    text("learn", DELIVERIES, "trips", "--runs", 2000, "--portfolio", 2, "--model", model)
    write(tmp_path / "rule.c", text("export", model))
    strict = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-O3", "-march=native"]
    subprocess.run(["cc", *strict, "-fPIC", "-c", "rule.c"], cwd=tmp_path, check=True)
    glue = "#include <certune/certune.h>\nsize_t choose(const double *, size_t, size_t);\n"
    glue += "#define ct_chooser_best(chooser, rows, count) choose(rows, count, 0)\n"
    write(tmp_path / "own.c", glue + (ROOT / "examples/deliveries.c").read_text())
    link = [
        "cc",
        "-shared",
        "-fPIC",
        "-ffp-contract=off",
        INCLUDE,
        "own.c",
        "rule.o",
        "-o",
        "own.so",
        "-lm",
    ]
    subprocess.run(link, cwd=tmp_path, check=True)
    flags = ["trips", "--model", model, "--tries", 1]
    solved = result("solve", DELIVERIES, *flags)
    assert result("solve", tmp_path / "own.so", *flags) == solved
    source = write(tmp_path / "rule.py", text("export", model, "--language", "python"))
    for instance in solved["instances"][:5]:
        program = [sys.executable, ROOT / "examples/deliveries.py", source, instance["name"]]
        assert float(subprocess.check_output(program)) == pytest.approx(instance["value"])


def test_a_definition_stays_a_comment(tmp_path, home):
    rule = json.loads((home / "shop.json").read_text())
    rule["family"] = "x */ #error\ncoding: none"
    rule["features"][0]["definition"] = "*/ oops /* ??/\nraise SystemExit\r1/0 \\"
    model = write(tmp_path / "rule.json", json.dumps(rule))
    write(tmp_path / "rule.c", text("export", model))
    subprocess.run(["cc", "-std=c99", "-Wall", "-Werror", "-c", "rule.c"], cwd=tmp_path, check=True)
    source = write(tmp_path / "rule.py", text("export", model, "--language", "python"))
    assert runpy.run_path(source)["WEIGHTS"] == [[weight] for weight in rule["rules"][0]]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda rule: rule.update(family="binpacking"), "learnt for binpacking, not for jobshop"),
        (lambda rule: rule["features"].reverse(), "feature 1 is next_starved, but"),
        (lambda rule: (rule["features"].pop(), rule["rules"][0].pop()), "has 15 features"),
        (lambda rule: rule["rules"][0].pop(), "each rule needs 16 weights"),
        (lambda rule: rule.update(version=2), "upgrade"),
        (lambda rule: rule.update(format="certune-model"), "no rule that"),
        (lambda rule: rule.update(temperature=-1), "temperature"),
    ],
)
def test_a_rule_that_does_not_fit_is_refused(tmp_path, home, change, cause):
    rule = json.loads((home / "shop.json").read_text())
    change(rule)
    model = write(tmp_path / "rule.json", json.dumps(rule))
    assert cause in refusal("solve", "jobshop", "shops", "--model", model)


def test_a_stored_rule_still_opens():
    answer = result(
        "solve",
        "jobshop",
        SAMPLES / "jobshop/pairs.txt",
        "--model",
        ROOT / "tests/stored/rule-1.json",
    )
    assert math.isfinite(answer["mean"])
    assert "{4.511}" in text("export", ROOT / "tests/stored/rule-1.json")


def test_families_without_features_or_without_theta():
    assert "names no features" in refusal("learn", "savings", SAMPLES / "savings", status=2)
    assert "has no θ" in refusal("tune", DELIVERIES, "trips", status=2)


def test_any_program(tmp_path):
    """Its cost is least where b is twice a, and it gets the weights in both ways."""
    cost = 'BEGIN { split(w, p, ","); print 1 + (atan2(b, p[1]) - atan2(2, 1)) ^ 2 }'
    write(tmp_path / "cost.awk", cost)
    command = f"awk -v w={{weights}} -v b={{b}} -v file={{instance}} -f {tmp_path}/cost.awk"
    job = ["learn", "exec", "trips", "--features", "a=1, b", "--command"]
    answer = result(*job, command, "--runs", 640)
    ((a, b),) = answer["rules"]
    assert b / a == pytest.approx(2, rel=0.15)
    assert answer["verdict"]["status"] == "proved"
    assert "last line must be its value" in refusal(*job, "echo hello {instance} {weights}")
