"""Every command and family, tiny and large, through the command, C and Python"""

import random
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import certune
import shapes
from harness import CACHE, CERTUNE, generated, least_seconds, program, report

# Sizes and a seed that no other benchmark has.
LARGE = {"mwis": 7000, "mwis-adaptive": 400, "knapsack": 2500, "setcover": 3000}
LARGE |= {"tardiness": 250, "savings": 120}
SEED = 77

Case = tuple[str, list[object], Callable[[], object]]


def case(name: str, command: str, *operands: object, **options: object) -> Case:
    flags = [
        word for key, value in options.items() for word in (f"--{key}".replace("_", "-"), value)
    ]
    call = partial(getattr(certune, command.replace(" ", "_")), *operands, **options)
    return name, [*command.split(), *operands, *flags], call


def shop(rows: int) -> Path:
    draw, path = random.Random(SEED), CACHE / f"shop-{rows}.csv"
    table: list[list[object]] = [["sold", "town", *"abcdefgh"]]
    for _ in range(rows):
        numbers = [round(draw.gauss(50, 20), 3) for _ in range(8)]
        sold = "yes" if draw.gauss(numbers[0], 20) > numbers[1] else "no"
        table.append([sold, f"town {draw.randrange(30)}", *numbers])
    path.write_text(shapes.lines(table, ","))
    return path


def deliveries(rows: int) -> Path:
    """Four classes, with customers that recur and a weight for each row."""
    draw, path = random.Random(SEED), CACHE / f"deliveries-{rows}.csv"
    table: list[list[object]] = [["way", "customer", "parcels", *"abcdefgh"]]
    for _ in range(rows):
        numbers = [round(draw.gauss(0, 1), 3) for _ in range(8)]
        way = max(range(4), key=lambda k: draw.gauss(numbers[k] - numbers[k + 1], 1))
        table.append([f"way {way}", f"c{draw.randrange(rows // 3)}", draw.uniform(1, 5), *numbers])
    path.write_text(shapes.lines(table, ","))
    return path


def solver_tables(count: int) -> tuple[Path, Path]:
    """The times of five solvers, each of which likes one of twelve features."""
    draw = random.Random(SEED)
    features = [[round(draw.random(), 3) for _ in range(12)] for _ in range(count)]
    times = [[round(draw.lognormvariate(4 * x, 0.5), 3) for x in row[:5]] for row in features]
    paths = CACHE / f"solvers-{count}.csv", CACHE / f"solver-features-{count}.csv"
    for path, rows in zip(paths, (times, features), strict=True):
        header = ["instance", *(f"c{k}" for k in range(len(rows[0])))]
        path.write_text(shapes.lines([header, *([i, *row] for i, row in enumerate(rows))], ","))
    return paths


def learning_cases(large: bool) -> Iterator[Case]:
    for family, size in ("jobshop", 12), ("binpacking", 700):
        folder = generated(family, *((150, size) if large else (5, 5)), seed=SEED)
        rule, runs = CACHE / f"interfaces-{family}.json", 3000 if large else 64
        yield case(f"learn {family}", "learn", family, folder, runs=runs, model=rule)
        yield case(f"solve {family}, by that rule", "solve", family, folder, model=rule)
    times, features = solver_tables(1500 if large else 20)
    selector = CACHE / "interfaces-selector.json"
    yield case("select", "select", table=times, features=features, model=selector)
    yield case("predict, by that selector", "predict", selector, features)
    rows = deliveries(40_000 if large else 100)
    options = {"target": "way", "group": "customer", "weight_column": "parcels"}
    yield case("fit, multinomial", "fit", rows, **options)
    yield case("fit, with L1", "fit", rows, **options, penalty="l1")


def on_program(name: str, graphs: Path, target: str, **options: object) -> Case:
    _, words, _ = case("", "race", graphs, record=":memory:", **options)
    call = partial(certune.race, target, None, graphs, record=":memory:", **options)
    return name, [*words, "--command", target], call


def cases(large: bool) -> Iterator[Case]:
    for family, size in LARGE.items():
        folder = generated(family, *((40, size) if large else (5, 20)), seed=SEED)
        yield case(f"tune {family}", "tune", family, folder)
        yield case(f"solve {family}", "solve", family, folder)
    count, size = (4000, 150) if large else (5, 20)
    graphs, saved = generated("mwis", count, size, seed=SEED), CACHE / f"interfaces-{count}.certune"
    certune.tune("mwis", graphs, save=saved)
    yield case("merge", "merge", saved)
    yield case("plan", "plan", "mwis", graphs)
    yield case("generate", "generate", "mwis", CACHE / "made", count=count // 5, size=size)
    rows, model = shop(300_000 if large else 100), CACHE / "shop.json"
    certune.fit(rows, target="sold", model=model)
    yield case("fit", "fit", rows, target="sold")
    yield case("plan fit", "plan fit", rows, target="sold")
    yield case("predict", "predict", model, rows)
    costs = CACHE / "interfaces.csv"
    costs.write_text(shapes.many_instances(100_000 if large else 20))
    yield case("race, a table", "race", table=costs)
    runs = 400 if large else 4
    yield on_program("race, a program", graphs, "true {n} {instance}", over="n=1:4:1", runs=runs)
    space = CACHE / "interfaces-space.txt"
    space.write_text("".join(f'{name} "" r (0, 1)\n' for name in "abcde"))
    target = "printf '%s%.0s%.0s%.0s%.0s%.0s' {switches} {instance}"
    yield on_program("search", graphs, target, parameters=space, measure="output", runs=runs)
    yield from learning_cases(large)


def main() -> None:
    (empty,) = least_seconds(["true"], repeats=50)
    for large in False, True:
        for name, words, call in cases(large):
            (command,) = least_seconds([CERTUNE, *words, "--quiet"], repeats=3 if large else 20)
            in_c = program("job_call", *words)
            in_python = min(timeit.repeat(call, number=1, repeat=3 if large else 20))
            name = f"{name} (C: {1e3 * in_c:.3g} ms)"
            if large:
                report(f"large {name}: command / C", command / in_c)
                report(f"large {name}: Python / C", in_python / in_c)
            else:
                report(
                    f"tiny {name}: ms above an empty process", 1e3 * (command - empty), at_most=10
                )
                report(f"tiny {name}: ms in Python", 1e3 * in_python, at_most=10)
