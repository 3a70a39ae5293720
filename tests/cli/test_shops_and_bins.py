"""The job shop and bin packing, against checkers and plain versions that share no code with them."""

import math
import random
from fractions import Fraction

import pytest
from support import DATA, SAMPLES, every_saving, needs_data, refusal, result, text, write


def read_shop(path):
    rows = [line.split() for line in path.read_text().splitlines() if line and line[0] != "#"]
    jobs = [list(map(int, row)) for row in rows[1 : 1 + int(rows[0][0])]]
    return [list(zip(job[::2], job[1::2], strict=True)) for job in jobs]


def makespan_of(jobs, orders):
    """Plays the machines' orders. Fails if they deadlock, or leave out or add an operation."""
    queues = [list(order) for order in orders]
    routes = [list(job) for job in jobs]
    ready, free = [0] * len(jobs), [0] * len(queues)
    while any(queues):
        left = sum(map(len, queues))
        for machine, queue in enumerate(queues):
            while queue and routes[queue[0] - 1][0][0] == machine:
                job = queue.pop(0) - 1
                ready[job] = free[machine] = max(ready[job], free[machine]) + routes[job].pop(0)[1]
        assert sum(map(len, queues)) < left
    assert not any(routes)
    return max(ready)


def plain_dispatch(jobs, theta):
    mean = sum(length for job in jobs for _, length in job) / sum(map(len, jobs))
    routes, ready, free = dict(enumerate(map(list, jobs))), [0] * len(jobs), {}
    while routes:
        starts = {job: max(ready[job], free.get(route[0][0], 0)) for job, route in routes.items()}
        end, first = min((starts[job] + route[0][1], job) for job, route in routes.items())
        machine = routes[first][0][0]
        _, job = min(
            (theta * starts[j] / mean - math.log(max(sum(p for _, p in route) / mean, 0.001)), j)
            for j, route in routes.items()
            if route[0][0] == machine and (starts[j] < end or j == first)
        )
        ready[job] = free[machine] = starts[job] + routes[job].pop(0)[1]
        if not routes[job]:
            del routes[job]
    return max(ready)


def plain_packing(sizes, capacity, theta):
    """Each bin's items. Sizes and the capacity are whole."""
    last = min(capacity, 200)
    rooms, bins = [], []
    for place, size in enumerate(sizes, 1):
        if place & (place - 1) == 0:
            seen = [-(-s * last // capacity) for s in sizes[:place]]
        offers = {}
        for room, index in sorted((room, i) for i, room in enumerate(rooms) if room >= size):
            offers.setdefault(room * last // capacity, (room - size, index))
        _, _, index = min(
            (
                left
                * (1 + theta * (sum(s > left * last // capacity for s in seen) / len(seen)) ** 16),
                left,
                index,
            )
            for left, index in [*offers.values(), (capacity - size, len(rooms))]
        )
        if index == len(rooms):
            rooms.append(capacity)
            bins.append([])
        rooms[index] -= size
        bins[index].append(place)
    return bins


def check_packing(sizes, capacity, solved):
    assert sorted(item for b in solved["solution"] for item in b) == list(range(1, len(sizes) + 1))
    assert all(sum(sizes[item - 1] for item in b) <= capacity for b in solved["solution"])
    assert solved["value"] == len(solved["solution"])


def lines(*rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


@pytest.fixture
def odd_shops(tmp_path):
    """With repeated machines, equal lengths and lengths of 0."""
    draw = random.Random(1)
    for number in range(40):
        count, machines, most = draw.randint(1, 9), draw.randint(2, 6), draw.choice([3, 99])
        jobs = [
            [n for _ in range(machines) for n in (draw.randrange(machines), draw.randint(0, most))]
            for _ in range(count)
        ]
        jobs[0][:2] = machines - 1, 1
        write(tmp_path / f"{number:02}.txt", lines((count, machines), *jobs))
    return tmp_path


@pytest.mark.parametrize("theta", [0.37, 1, 6.1])
def test_dispatching_matches_the_plain_rule(odd_shops, theta):
    solved = result("solve", "jobshop", odd_shops, "--theta", theta)["instances"]
    for path, own in zip(sorted(odd_shops.iterdir()), solved, strict=True):
        jobs = read_shop(path)
        assert own["value"] == makespan_of(jobs, own["solution"]) == plain_dispatch(jobs, theta)


@pytest.mark.parametrize("family", ["jobshop", "binpacking"])
def test_the_curve_is_that_of_single_runs(tmp_path, family):
    text("generate", family, tmp_path / "in", "--count", 4, "--size", 25)
    text("tune", family, tmp_path / "in", "--curve", tmp_path / "curve.csv")
    pieces = [row.split(",") for row in (tmp_path / "curve.csv").read_text().splitlines()[1:]]
    assert len(pieces) > 3
    for start, _, mean in pieces[:: len(pieces) // 12 + 1]:
        assert result("solve", family, tmp_path / "in", "--theta", start)["mean"] == float(mean)


@needs_data
def test_public_shops_get_true_schedules_and_their_known_gap():
    paths = sorted((DATA / "jobshop/taillard").iterdir())
    best = dict(row.split(",") for row in (DATA / "jobshop/best-known.csv").read_text().split())
    gaps = []
    for path, own in zip(
        paths, result("solve", "jobshop", *paths, "--theta", 1)["instances"], strict=True
    ):
        assert own["value"] == makespan_of(read_shop(path), own["solution"])
        gaps.append(own["value"] / int(best[path.name]) - 1)
    assert sum(gaps) / 80 == pytest.approx(0.196, abs=0.001)


@pytest.mark.parametrize("capacity", [7, 150, 200, 201, 1000, 10**12])
@pytest.mark.parametrize("theta", [0, 9.7])
def test_packing_matches_the_plain_rule(tmp_path, capacity, theta):
    draw = random.Random(capacity)
    sizes = [draw.randint(capacity // 7, capacity * 5 // 7) for _ in range(250)] + [capacity]
    path = write(tmp_path / "in.txt", lines([len(sizes)], [capacity], sizes))
    (solved,) = result("solve", "binpacking", path, "--theta", theta)["instances"]
    check_packing(sizes, capacity, solved)
    assert solved["solution"] == plain_packing(sizes, capacity, theta)


def test_real_sizes_never_overfill_a_bin(tmp_path):
    draw = random.Random(2)
    sizes = [0, *(draw.random() * 2 / 3 for _ in range(300)), 0]
    path = write(tmp_path / "in.csv", lines(["size"], *([size] for size in sizes)))
    (solved,) = result("solve", "binpacking", path, "--capacity", 1)["instances"]
    check_packing(list(map(Fraction, sizes)), 1, solved)
    assert solved["value"] <= 1.1 * sum(sizes)


SHOP = [[1, 3, 2], [2, 1, 3]]
READINGS = [
    ("jobshop", "pairs.txt", [SHOP]),
    ("jobshop", "taillard.txt", [SHOP]),
    ("jobshop", "collection.txt", [[[1, 2], [2, 1]], [[1], [1]]]),
    ("jobshop", "table.csv", [[["plate", "shaft", "gear"], ["shaft", "gear", "plate"]]]),
    ("binpacking", "orlib.txt", [[[1, 3], [2, 4]], [[1, 2, 3]]]),
    ("binpacking", "plain.txt", [[[1, 3, 5], [2, 4]]]),
    ("binpacking", "table.csv", [[["box", "tin"], ["crate", "sack"]]]),
]


@every_saving
def test_each_layout_is_read(tmp_path, save):
    for family, name, solutions in READINGS:
        path = write(tmp_path / name, save((SAMPLES / family / name).read_text()))
        assert [own["solution"] for own in result("solve", family, path)["instances"]] == solutions


@pytest.mark.parametrize(
    "content",
    [
        "3 2\n1 3 2 2\n2 4 1 1\n1 2 2 3\n",
        "3 2\n3 2\n4 1\n2 3\n1 2\n2 1\n1 2\n",
        "job,machine,duration\n1,1,3\n1,2,2\n2,2,4\n2,1,1\n3,1,2\n3,2,3\n",
        "Machine;Job;Op;Time\n2;1;20;2\n2;2;10;4\n1;3;10;2\n1;1;10;3\n1;2;20;1\n2;3;20;3\n",
    ],
)
def test_other_ways_to_write_one_shop(tmp_path, content):
    solved = result("solve", "jobshop", write(tmp_path / "shop", content))
    assert solved["instances"][0]["solution"] == SHOP


@pytest.mark.parametrize(
    ("family", "content", "cause"),
    [
        ("jobshop", "2 2\n0 3 1 2\n", "cut off"),
        ("jobshop", "2 2\n0 3 1 2\n1 4 0\n", ":3: expected an operation's length"),
        ("jobshop", "1 2\n0 3 1 2\n1 4 0 1\n", "more lines than the header's 1 jobs"),
        ("jobshop", "1 2\n0 3 2 2\n", "both machine 0 and machine 2"),
        ("jobshop", "1 2\n0 3 1 -2\n", "not negative"),
        ("jobshop", "1 2 1.5\n1 2 1 3 2 4\n", "flexible job shop"),
        ("jobshop", "job,machine,duration,release\na,m,1,5\n", "'release' looks like a constraint"),
        ("jobshop", "job,machine,duration\na,m,1\n,n,2\n", ":3: expected a job"),
        ("jobshop", "job,step,machine,duration\na,1,m,1\na,1,n,2\n", "job 'a' has step 1 twice"),
        ("binpacking", "3\n10\n4\n5\n", "cut off"),
        ("binpacking", "2\n10\n4 2\n5 1\n", "more than the header's 2 sizes"),
        ("binpacking", "2\n10\n4\n11\n", ":4: an item's size must be from 0 to 10"),
        ("binpacking", "2\n u1\n 10 1 1\n4\n", "ends after 1 of its 2 instances"),
        ("binpacking", "2\n u1\n 10 1 1\n4\n5\n", "more sizes than its header says"),
        ("binpacking", "size\n4\n", "--capacity"),
        ("binpacking", "capacity,3\nsize\n4\n", "item 1 has size 4, above the capacity of 3"),
        ("binpacking", "size,weight,capacity\n4,2,9\n", "'weight' looks like a constraint"),
        ("binpacking", "size,quantity,capacity\n4,2,9\n", "'quantity' looks like a constraint"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(tmp_path, family, content, cause):
    assert cause in refusal("solve", family, write(tmp_path / "in.txt", content))


@pytest.mark.parametrize(
    ("row", "kinds"), [("b,saw", []), ("A,saw", ["jobs"]), ("a,saw.", ["machines"])]
)
def test_names_that_nearly_agree_are_noted(tmp_path, row, kinds):
    path = write(tmp_path / "in.csv", f"job,machine,duration\na,saw,1\n{row},2\n")
    notes = " ".join(result("solve", "jobshop", path)["notes"])
    assert [kind for kind in ("jobs", "machines") if f"{kind} whose names" in notes] == kinds
