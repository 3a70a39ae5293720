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
    flags = [word for key, value in options.items() for word in (f"--{key}", value)]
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
    options = {"over": "n=1:4:1", "runs": 400 if large else 4, "record": ":memory:"}
    _, words, _ = case("", "race", graphs, **options)
    target = "true {n} {instance}"
    call = partial(certune.race, target, None, graphs, **options)
    yield "race, a program", [*words, "--command", target], call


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
