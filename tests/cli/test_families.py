import csv
import itertools
import math
import subprocess

import pytest
from support import (
    BUILD,
    DATA,
    ROOT,
    SHARED,
    every_saving,
    needs_data,
    refusal,
    result,
    text,
    write,
)

FAMILIES = ["mwis", "mwis-adaptive", "knapsack", "setcover", "tardiness", "savings"]
ROUTES = """NAME : three
TYPE: CVRP
DIMENSION : 4
EDGE_WEIGHT_TYPE : {kind}
CAPACITY:10
{distances}
DEMAND_SECTION
1 0
2 5
4 5
3 5
DEPOT_SECTION
1
-1
EOF
"""
POINTS = ROUTES.format(kind="EUC_2D", distances="NODE_COORD_SECTION\n1 0 0\n2 3 4\n3 6 8\n4 0 -1")


def matrix(form, numbers):
    distances = f"EDGE_WEIGHT_FORMAT : {form}\nEDGE_WEIGHT_SECTION\n{numbers}"
    return ROUTES.format(kind="EXPLICIT", distances=distances)


# The family, the file, flags, and the value and solution at the instance's own best θ.
FILES = [
    ("knapsack", "3 10\n9 10\n5 5\n5 5\n0 1 1\n", [], 10, [2, 3]),
    ("knapsack", "\n3\n10\n\n9 10\n5 5\n5 5\n", [], 10, [2, 3]),
    ("knapsack", "3\n0 9 10\n1 5 5\n2 5 5\n10\n", [], 10, [1, 2]),
    (
        "knapsack",
        "one\nn 3\nc 10\nz 10\ntime 0.00\n1,9,10,0\n2,5,5,1\n3,5,5,1\n-----\n",
        [],
        10,
        [2, 3],
    ),
    (
        "knapsack",
        "Kit\nCapacity;0,3\nItem;Weight(kg);Profit\nA;0,3;9\n;;\nB;0,1;5\nÉ;0,2;5\n",
        [],
        10,
        ["B", "É"],
    ),
    ("knapsack", "value,size\n9,10\n5,5\n5,5\n", ["--capacity", 10], 10, [2, 3]),
    ("setcover", "2 3\n5 2\n2 2 1 2 2\n1 3\n", [], 4, [2, 3]),
    ("setcover", "2 3\n5 2 1 2\n2 1 1\n2 2 2 2\n", ["--format", "rail"], 4, [2, 3]),
    ("tardiness", "4 2 1\n1 3\n2 2 3\n9\n", ["--jobs", 3], 4, [2, 1, 3]),
    ("tardiness", "Job,Due,Weight,Duration\nx,2,1,4\ny,3,3,2\nz,9,2,1\n", [], 4, ["y", "x", "z"]),
    ("tardiness", "p,w,d\n0.1,1,0.1\n0.2,1,0.3\n", [], 0, [1, 2]),
    ("savings", POINTS, [], 22, [[1, 2], [3]]),
    ("savings", matrix("LOWER_ROW", "5 10 5\n1 6 11"), [], 22, [[1, 2], [3]]),
    ("savings", matrix("UPPER_DIAG_ROW", "0 5 10 1 0 5 6 0 11 0"), [], 22, [[1, 2], [3]]),
    (
        "savings",
        matrix("FULL_MATRIX", "0 5 10 1 5 0 5 6 10 5 0 11 1 6 11 0"),
        [],
        22,
        [[1, 2], [3]],
    ),
    ("savings", "DISTANCE : 21\nSERVICE_TIME : 1\n" + POINTS, [], 32, [[1, 3], [2]]),
    (
        "savings",
        "name,x,y,demand\nD,0,0,0\na,3,4,5\nb,6,8,5\n",
        ["--capacity", 10],
        20,
        [["a", "b"]],
    ),
]


@every_saving
@pytest.mark.parametrize("case", FILES, ids=lambda case: case[0])
def test_formats(tmp_path, case, save):
    family, content, flags, value, solution = case
    (found,) = result("solve", family, write(tmp_path / "a", save(content)), *flags)["instances"]
    assert (found["value"], found["solution"]) == (value, solution)


@pytest.mark.parametrize(
    ("family", "content", "message"),
    [
        ("knapsack", "3 10\n9 10\n5 5\n", "a:3: the file ends after 2 of its 3 items"),
        ("knapsack", "1 10\n9 10\n5 5\n", "a:3: more lines than"),
        ("knapsack", "1 10\n9 -1\n", "a:2: the item's size must be finite and not negative"),
        ("knapsack", "value,size\n1,2\n", "give one with --capacity"),
        ("knapsack", "value,size\n1,2\n1,5,2\n", "a:3: more cells than"),
        ("knapsack", 'value,size\n"1,234",2\n', "a:2: '1,234' could have a decimal mark"),
        ("knapsack", "name,value,size\na,1,2\nTotal,1,2\n", "a:3: this looks like a row of totals"),
        ("knapsack", "good,big\n1,2\n", "the columns 'value' and 'size'"),
        ("setcover", "2 2\n1 1\n1 1\n", "is it cut off?"),
        ("setcover", "1 2\n1 1\n1 3\n", "a:3: a set must be from 1 to 2"),
        ("tardiness", "1 2 3\n4 5 6\n", "with --jobs"),
        ("tardiness", "p,w,d\n1,,2\n", "a:2: a job's weight is missing"),
        ("savings", POINTS.replace("4 5", "4 11"), "no route can serve node 4"),
        ("savings", POINTS.replace("EUC_2D", "GEO"), "a:4: expected EUC_2D"),
        ("savings", POINTS.split("DEMAND")[0], "no DEMAND_SECTION"),
        ("savings", POINTS.replace("EOF", "TIME_WINDOW_SECTION"), "key 'TIME_WINDOW_SECTION'"),
        ("savings", POINTS.replace(": 4", ": 1000000000"), "DIMENSION must be from 1 to 10001"),
        ("savings", matrix("FULL_MATRIX", "0 5 10 1 4 0 5 6 10 5 0 11 1 6 11 0"), "back differ"),
    ],
)
def test_damage_is_named(tmp_path, family, content, message):
    assert message in refusal("solve", family, write(tmp_path / "a", content))


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    for family in FAMILIES:
        text("generate", family, folder / family, "--count", 12, "--size", 40)
    return folder


@pytest.mark.parametrize("family", FAMILIES)
def test_every_command_on_every_family(generated, family):
    answer = result("tune", family, generated / family, "--max-size", 40, "--threads", 1)
    assert result("tune", family, generated / family, "--max-size", 40, "--threads", 3) == answer
    for name in ("default", "best", "recommended"):
        solved = result("solve", family, generated / family, "--theta", answer[name]["theta"])
        assert solved["mean"] == answer[name]["mean"]
    proved = family in ("mwis", "knapsack", "savings")
    assert (answer["certificate"]["worst_case_regret"] is not None) == proved
    plan = result("plan", family, generated / family, "--size", 40)
    assert (plan["instances"] is not None) == proved
    assert plan["pilot"]["instances_needed"] > 0


def numbers(name):
    with open(name) as file:
        return [int(word) for word in file.read().replace(",", " ").split() if word.isdigit()]


def independent_set_weight(name, chosen):
    with open(name) as file:
        rows = [[int(word) for word in line.split()] for line in file]
    for v, (_, *neighbours) in enumerate(rows[1:], 1):
        assert (v in chosen) != bool(set(neighbours) & set(chosen))
    return sum(rows[v][0] for v in chosen)


def packing_value(name, chosen):
    _, capacity, *items = numbers(name)
    assert sum(items[2 * i - 1] for i in set(chosen)) <= capacity
    return sum(items[2 * i - 2] for i in set(chosen))


def cover_cost(name, chosen):
    stream = iter(numbers(name))
    elements, sets = next(stream), next(stream)
    costs = list(itertools.islice(stream, sets))
    for _ in range(elements):
        assert set(itertools.islice(stream, next(stream))) & set(chosen)
    return sum(costs[i - 1] for i in chosen)


def schedule_cost(name, order):
    cells = numbers(name)
    assert sorted(order) == cells[::4]
    ends = itertools.accumulate(cells[4 * j - 3] for j in order)
    return sum(
        cells[4 * j - 2] * max(t - cells[4 * j - 1], 0) for j, t in zip(order, ends, strict=True)
    )


def routes_length(name, routes):
    count, capacity, *rest = numbers(name)
    points = list(zip(rest[1 : 3 * count : 3], rest[2 : 3 * count : 3], strict=True))
    demands = rest[3 * count + 1 :: 2]
    assert sorted(itertools.chain(*routes)) == list(range(1, count))
    assert all(sum(demands[i] for i in route) <= capacity for route in routes)
    legs = [leg for route in routes for leg in itertools.pairwise([0, *route, 0])]
    return sum(round(math.dist(points[i], points[j])) for i, j in legs)


CHECKS = [independent_set_weight] * 2 + [packing_value, cover_cost, schedule_cost, routes_length]


@pytest.mark.parametrize(("family", "check"), list(zip(FAMILIES, CHECKS, strict=True)))
@pytest.mark.parametrize("flags", [[], ["--theta", 0.37], ["--theta", 1]])
def test_solutions_are_feasible_and_cost_what_is_said(generated, family, check, flags):
    for found in result("solve", family, generated / family, *flags)["instances"]:
        assert check(found["name"], found["solution"]) == found["value"]


def test_the_knapsack_scale_is_the_linear_bound():
    answer = result("tune", "knapsack", "-", "--score", "share", stdin=b"3 10\n9 6\n8 8\n1 4\n")
    assert answer["best"]["mean"] == pytest.approx(10 / 13)


def test_routes_are_written_as_sol_files_and_replace_none(tmp_path):
    path = write(tmp_path / "three.vrp", POINTS)
    published = write(tmp_path / "three.sol", "Route #1: 1 2\nCost 20\n")
    text("solve", "savings", path, "--solutions", tmp_path)
    assert (tmp_path / "three-2.sol").read_text() == "Route #1: 1 2\nRoute #2: 3\nCost 22\n"
    assert published.read_text().endswith("Cost 20\n")
    known = result("tune", "savings", tmp_path, "--optima", tmp_path)["estimate"]["optima"]
    assert known["mean"]["optimum"] == 20


def test_other_knobs_go_on_a_grid(generated):
    folder, over = generated / "savings", ["--over", "mu=0:0.9:0.3"]
    answer = result("tune", "savings", folder, *over, "--test", folder)
    alone = {mu: result("tune", "savings", folder, "--mu", mu) for mu in (0, 0.3, 0.6, 0.9)}
    best = min(alone, key=lambda mu: alone[mu]["best"]["mean"])
    assert answer["best"] == {**alone[best]["best"], "options": {"mu": best}}
    assert answer["default"]["mean"] == alone[0]["default"]["mean"]
    assert answer["test"]["recommended"]["mean"] == answer["recommended"]["mean"]
    assert (
        answer["estimate"]["own_best"]["mean"] == result("solve", "savings", folder, *over)["mean"]
    )
    assert "not a knob" in refusal("tune", "savings", folder, "--over", "capacity=1:2:1", status=2)
    assert "limit" in refusal("tune", "savings", folder, "--over", "mu=0:1:1e-9", status=2)


def test_delta_is_shared_among_the_settings(generated):
    def regret(*flags):
        return result("tune", "savings", generated / "savings", *flags)["certificate"]["best"][
            "regret"
        ]

    assert regret("--over", "mu=0:1e-9:1e-10") > regret("--mu", 1e-10)


def test_a_tight_budget_falls_back_on_a_grid(tmp_path):
    text("generate", "mwis-adaptive", tmp_path, "--count", 40, "--size", 6000)
    answer = result("tune", "mwis-adaptive", tmp_path, "--budget", 3, "--threads", 2)
    assert (answer["exact"], answer["limit"]) == (False, "time")
    for name in ("best", "recommended"):
        assert answer[name]["theta"] in answer["grid"]
    assert 1 in answer["grid"]
    assert answer["instances"] > 5
    assert answer["certificate"]["best"]["regret"] > 0
    if answer["instances"] == 40:
        solved = result("solve", "mwis-adaptive", tmp_path, "--theta", answer["best"]["theta"])
        assert solved["mean"] == answer["best"]["mean"]


def test_a_users_own_family():
    example = ROOT / "examples/bookings.txt"
    assert len((ROOT / "examples/bookings.c").read_text().splitlines()) < 60
    answer = result("tune", BUILD / "tests/libbookings.so", example)
    assert (answer["family"], answer["instances"]) == ("bookings", 3)
    assert answer["best"]["mean"] == pytest.approx((10 + 10 + 20) / 3)
    shown = subprocess.check_output([BUILD / "tests/tune_from_c", example], text=True)
    narrow = result("tune", BUILD / "tests/libbookings.so", example, "--range", "0.9:1.1")
    assert shown.splitlines() == [
        *(
            f"best from {one['best']['from']:g}, mean {one['best']['mean']:g}, not proved"
            for one in (answer, narrow)
        ),
        "the race goes to the widest search",
    ]
    assert "no family" in refusal("tune", "./missing.so", example, status=2)


def test_a_users_family_reads_tables_as_the_built_in_ones_do(tmp_path):
    family, example = BUILD / "tests/libprojects.so", ROOT / "examples/projects.csv"
    solved = result("solve", family, example)
    assert (solved["mean"], solved["instances"][0]["solution"]) == (11, ["boiler", "roof"])
    assert "owner" in solved["notes"][0]
    saved = example.read_text().replace(",", ";").replace(".", ",")
    assert result("solve", family, write(tmp_path / "a.csv", saved))["mean"] == 11
    for content, cause in (
        ("budget,1\ncost,benefit,deadline\n1,2,3\n", "'deadline' looks like a constraint"),
        ("cost,benefit\n1,2\n", "states no capacity"),
        ("a,b\n1,2\n", "a table with the columns 'benefit', 'cost'"),
    ):
        assert cause in refusal("solve", family, write(tmp_path / "b.csv", content))


@needs_data
def test_expected_means():
    rows = csv.DictReader(
        (SHARED / "expected/families.tsv").read_text().splitlines(), delimiter="\t"
    )
    for row in rows:
        paths = sorted(DATA.glob(row["instances"]))
        jobs = ["--jobs", paths[0].stem[2:]] if row["family"] == "tardiness" else []
        answer = result("solve", row["family"], *paths, *jobs, "--theta", row["theta"])
        assert len(answer["instances"]) == int(row["count"])
        assert answer["mean"] == pytest.approx(float(row["mean"]), rel=1e-11), row


@needs_data
@pytest.mark.parametrize(
    ("family", "path", "count"),
    [("knapsack", "knapsack", 1175), ("setcover", "setcover", 25), ("savings", "cvrp", 154),
     ("savings", "formats/vrplib", 7)],
)  # fmt: skip
def test_every_real_file_is_read(family, path, count):
    assert len(result("solve", family, DATA / path, "--theta", 1)["instances"]) == count


MATRIX_FORMS = {
    "LOWER_ROW": lambda i, j: j < i,
    "UPPER_ROW": lambda i, j: j > i,
    "LOWER_DIAG_ROW": lambda i, j: j <= i,
    "UPPER_DIAG_ROW": lambda i, j: j >= i,
    "FULL_MATRIX": lambda i, j: True,
}


@pytest.mark.parametrize("form", MATRIX_FORMS)
def test_each_form_of_a_distance_matrix(tmp_path, form):
    """On a line, with a vehicle for each pair: 0-1-3-0 and 0-7-15-0."""
    places = [0, 1, 3, 7, 15]
    pairs = [(i, j) for i in range(5) for j in range(5) if MATRIX_FORMS[form](i, j)]
    path = write(
        tmp_path / "line.vrp",
        f"DIMENSION: 5\nCAPACITY: 2\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {form}\n"
        f"EDGE_WEIGHT_SECTION\n{' '.join(str(abs(places[i] - places[j])) for i, j in pairs)}\n"
        "DEMAND_SECTION\n1 0\n2 1\n3 1\n4 1\n5 1\n",
    )
    assert result("solve", "savings", path, "--theta", 1)["mean"] == 6 + 30
