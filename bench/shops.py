"""Job shops for the benchmarks: the public sets, a checker of schedules, and the compiled rule."""

import csv
import ctypes
import functools
import itertools
from pathlib import Path
from typing import Any

import numpy as np
from harness import BUILD, CACHE, DATA, certune, generated

Shop = list[list[tuple[int, int]]]
FOLDER = (DATA or Path()) / "jobshop"
OPTIMA = FOLDER / "best-known.csv"


def read_shop(path: Path) -> Shop:
    """For each job, its operations' machines and lengths."""
    rows = [line.split() for line in path.read_text().splitlines() if not line.startswith("#")]
    rows = [list(map(int, row)) for row in rows if row]
    return [list(zip(row[::2], row[1::2], strict=True)) for row in rows[1 : rows[0][0] + 1]]


@functools.cache
def best_known() -> dict[str, float]:
    with OPTIMA.open() as file:
        return {row[0]: float(row[-1]) for row in list(csv.reader(file))[1:]}


def makespan(shop: Shop, orders: list[list[int]]) -> int:
    """Of the earliest schedule in which each machine takes its jobs in that order."""
    first = min(map(min, orders))
    queues = [[job - first for job in reversed(order)] for order in orders]
    steps, job_free, machine_free = [0] * len(shop), [0] * len(shop), [0] * len(queues)
    while any(queues):
        ready = [
            m
            for m, queue in enumerate(queues)
            if queue and shop[queue[-1]][steps[queue[-1]]][0] == m
        ]
        assert ready, "the orders cannot be kept"
        for machine in ready:
            job = queues[machine].pop()
            end = max(job_free[job], machine_free[machine]) + shop[job][steps[job]][1]
            job_free[job] = machine_free[machine] = end
            steps[job] += 1
    assert steps == [len(job) for job in shop]
    return max(job_free)


def checked_gap(path: Path, *flags: object) -> float:
    """The mean gap of `solve`, in %, from schedules that have been checked."""
    gaps = []
    for solved in certune("solve", "jobshop", path, *flags)["instances"]:
        file = Path(solved["name"])
        assert makespan(read_shop(file), solved["solution"]) == solved["value"]
        gaps.append(100 * (solved["value"] / best_known()[file.stem] - 1))
    return sum(gaps) / len(gaps)


def training_shops(count: int = 1000) -> Path:
    return generated("jobshop", count, 40)


def learnt_rule(*flags: object) -> Path:
    model = CACHE / "-".join(map(str, ["shop-rule", *flags]))
    certune("learn", "jobshop", training_shops(), "--model", model, *flags)
    return model


class CompiledRule:
    """The very code that `learn` runs, on the shops under a path."""

    def __init__(self, path: Path) -> None:
        self.library = ctypes.CDLL(str(BUILD / "bench/librule_call.so"))
        self.library.load.restype = ctypes.POINTER(ctypes.c_size_t)
        listed = self.library.load(b"jobshop", bytes(path))
        self.shops = np.array(list(itertools.takewhile(bool, listed)), np.uintp)

    def __call__(self, weights: Any, indices: Any = slice(None)) -> Any:
        shops, weights = np.ascontiguousarray(self.shops[indices]), np.array(weights, float)
        values = np.empty(len(shops))
        self.library.run_rule(
            shops.ctypes, ctypes.c_size_t(len(shops)), weights.ctypes, values.ctypes
        )
        return values
