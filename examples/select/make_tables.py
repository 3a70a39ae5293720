"""Writes runs.csv, features.csv and new-features.csv for three made-up solvers."""

import csv
import random

CUTOFF = 600
draw = random.Random(1)


def instance(name: str) -> dict[str, object]:
    size, density = draw.randint(100, 5000), round(draw.random(), 3)
    return {"instance": name, "size": size, "density": density, "symmetry": draw.randint(0, 9)}


def run(solver: str, row: dict[str, object]) -> dict[str, object]:
    size, density = float(str(row["size"])), float(str(row["density"]))
    effort = {"sparse": 3 * density, "dense": 3 - 3 * density, "steady": 1.7}[solver]
    seconds = min(round(size / 500 * 10 ** draw.gauss(effort, 0.3), 2), CUTOFF)
    return {"instance": row["instance"], "solver": solver, "seconds": seconds}


def write(path: str, rows: list[dict[str, object]]) -> None:
    with open(path, "w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


past = [instance(f"past-{number}") for number in range(400)]
write("features.csv", past)
write("runs.csv", [run(solver, row) for row in past for solver in ("sparse", "dense", "steady")])
write("new-features.csv", [instance(f"new-{number}") for number in range(5)])
